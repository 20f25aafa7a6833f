package relay

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

func (p *player) result() string {
	p.t.Helper()
	followAll(p)
	if len(p.results) == 0 {
		return "none"
	}
	last := p.results[len(p.results)-1]
	return strings.TrimSpace(last.Winner + " " + last.How.RelayWord())
}

func (p *player) fetch(code string) (replay battle.Replay) {
	p.t.Helper()
	p.send(protocol.ReplayFetch{Code: code})
	unpacker, err := gzip.NewReader(bytes.NewReader(expect[protocol.ReplayPart](p.peer).Data))
	must(p.t, err)
	must(p.t, json.NewDecoder(unpacker).Decode(&replay))
	return replay
}

func TestTheRefereeDecidesAndItsReplayVerifies(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{Sheets: battle.SheetsOpen})
		playUntil(ann.finished(1), ann, bob)
		result, record := ann.results[0], r.lastRecord()
		equal(r.t, "how", result.How, link.Played)
		if record.Disputed || record.Winner != result.WinnerID || record.Sides[0].Profile != r.profile() {
			r.t.Fatalf("the record is %+v", record)
		}

		cyd := r.player("Cyd")
		cyd.refused(protocol.ReplayFetch{Code: "NOSUCHCODE"}, protocol.NotFound)
		replay := cyd.fetch(" " + strings.ToLower(result.Replay))
		must(r.t, replay.Verify(r.rules))
		equal(r.t, "the replay has the events that Ann saw", reflect.DeepEqual(eventsOf(replay), ann.events), true)
		side, _ := replay.Result.Winner()
		equal(r.t, "the replay's winner", replay.Names[side], result.Winner)

		ann.send(protocol.RoomReady{Party: ann.party()})
		bob.send(protocol.RoomReady{Party: bob.party()}, protocol.BattleOrder{Match: result.Match, Order: []int{9}}, protocol.Forfeit{Match: result.Match})
		playUntil(ann.atStep(2), ann, bob)
		equal(r.t, "results after stale messages in the rematch", len(ann.results), 1)
	})
}

func eventsOf(replay battle.Replay) []battle.Event {
	events := replay.Opening
	for _, step := range replay.Steps {
		events = append(events, step.Events...)
	}
	return events
}

func TestACheatChangesNothing(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		sam := r.player("Sam")
		sam.send(protocol.RoomJoin{Code: ann.room.Code, As: protocol.Spectator, Profile: r.profile()})
		bob.refused(protocol.BattleOrder{Match: bob.match, Order: []int{0, 0}}, protocol.BadRequest)
		playUntil(bob.atStep(1), ann, bob, sam)
		ann.act()
		bob.refused(protocol.BattleChoice{Match: bob.match, Step: 1, Choice: battle.SwitchTo(5)}, protocol.BadRequest)
		bob.send(protocol.BattleChoice{Match: bob.match, Step: 2, Choice: battle.UseMove(0)}, protocol.BattleOrder{Match: bob.match, Order: []int{1, 0}},
			protocol.RoomReport{Match: bob.match, Result: protocol.Win}, protocol.RoomMsg{Seq: 1, Match: bob.match, Msg: []byte(`{"type":"forfeit"}`)})
		sam.send(protocol.BattleChoice{Match: bob.match, Step: 1, Choice: battle.UseMove(0)})
		equal(r.t, "what Ann heard", ann.heard(), "")
		bob.send(protocol.RoomLeave{})
		equal(r.t, "the result", ann.result(), "Ann forfeit")
		equal(r.t, "it is disputed", r.lastRecord().Disputed, false)
	})
}

func TestAGameThatPlaysInLockstepIsToldToUpdate(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		old := r.dial()
		old.send(protocol.Hello{Name: "Old", EngineVersion: battle.EngineVersion, Features: []string{"refereed"}})
		equal(r.t, "the version that it shows", expect[protocol.UpgradeRequired](old).EngineVersion, "1.1.0 or later")
		old.awaitHangUp()
	})
}

func TestALosingOwnerCannotVoidTheGame(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		ann.refused(protocol.RoomKick{ID: bob.id}, protocol.WrongStage)
		ann.send(protocol.RoomClose{})
		equal(r.t, "the result", bob.result(), "Bob closed")
	})
}

func TestAnIllegalTeamIsRefusedByName(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann := r.player("Ann")
		ann.send(protocol.RoomCreate{Profile: r.profile()})
		ann.team[1].Moves[0].ID = "wish_upon_a_star"
		if refused := ann.refused(protocol.RoomReady{Party: ann.party()}, protocol.PartyIneligible); refused.Key == "" || refused.Request != "room_ready" {
			r.t.Fatalf("the refusal is %+v", refused)
		}
		ann.refused(protocol.RoomReady{Party: []byte(`[7]`)}, protocol.BadParty)
	})
}

func TestTheClockRunsOnOrdersAndChoices(t *testing.T) {
	for step := range 2 {
		onFakeClock(t, Limits{}, func(r *rig) {
			ann, bob := r.duel(protocol.Settings{Clock: 10})
			playUntil(bob.atStep(step), ann, bob)
			ann.act()
			allowed := time.Duration(ann.clock.Sides[1].StepMS+ann.clock.Sides[1].ReserveMS) * time.Millisecond
			time.Sleep(allowed - time.Second)
			equal(r.t, "the result a second early", ann.result(), "none")
			time.Sleep(time.Second)
			equal(r.t, "the result", ann.result(), "Ann timeout")
		})
	}
}

func TestTheTimeLimitGoesByShareOfHP(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{TimeLimit: 60})
		playUntil(func() bool { return ann.atStep(2)() && bob.owes() }, ann, bob)
		time.Sleep(time.Until(time.UnixMilli(int64(ann.clock.Ends) + 1)))
		followAll(ann)
		equal(r.t, "how", ann.results[0].How, link.Limit)
		replay := ann.fetch(ann.results[0].Replay)
		must(r.t, replay.Verify(r.rules)) // which holds the result to the share of HP
		winners := map[battle.Result]string{battle.Side0Wins: "Ann", battle.Side1Wins: "Bob"}
		equal(r.t, "the winner", ann.results[0].Winner, winners[replay.Result])
	})
}

// Field case F10.
func TestAnOpponentWhoDropsCostsOnlyThemselvesTime(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		playUntil(ann.atStep(2), ann, bob)
		bob.act()
		before := ann.clock.Sides[0]
		for absence := range 2 {
			bob.drop()
			followAll(ann)
			if told := ann.clock.Sides[1]; !told.Away || ann.room.Players[1].Online || (told.ReserveMS+500)/1000 != 120-50*absence {
				r.t.Fatalf("Ann is told %+v", told)
			}
			time.Sleep(50 * time.Second)
			bob.comeBack()
		}
		followAll(ann)
		if after := ann.clock.Sides[0]; after.ReserveMS != before.ReserveMS || before.StepMS-after.StepMS > 1000 {
			r.t.Fatalf("Ann's time went from %+v to %+v", before, after)
		}
		playUntil(ann.atStep(3), ann, bob)
		bob.drop()
		time.Sleep(19 * time.Second)
		equal(r.t, "the result with a second of reserve left", ann.result(), "none")
		time.Sleep(time.Second)
		equal(r.t, "the result", ann.result(), "Ann disconnect")
	})
}

// Field case F12.
func TestAPendingChoiceReachesNobodyAndCanBeChanged(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		playUntil(ann.atStep(1), ann, bob)
		ann.choose(battle.UseMove(0))
		ann.choose(battle.SwitchTo(1))
		equal(r.t, "what Bob hears", bob.heard(), "")
		sam := r.player("Sam")
		sam.send(protocol.RoomJoin{Code: ann.room.Code, As: protocol.Spectator, Profile: r.profile()})
		followAll(sam)
		equal(r.t, "the step that Sam has caught up to", sam.step, 1)
		equal(r.t, "he is told of a choice", sam.hasHad("switch"), false)
		bob.act()
		followAll(ann)
		equal(r.t, "Ann's creature in play", ann.view.Sides[0].Active, 1)
	})
}

func TestClocksWaitAfterARestart(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		bob.drop()
		time.Sleep(30 * time.Second)
		bob.comeBack()
		playUntil(ann.atStep(3), ann, bob)
		r.outage(time.Hour)

		ann.comeBack()
		equal(r.t, "the step", ann.step, 3)
		equal(r.t, "Bob's reserve, in seconds", (ann.clock.Sides[1].ReserveMS+500)/1000, 90)
		time.Sleep(2*time.Minute + 89*time.Second)
		equal(r.t, "the result within the wait and the reserve", ann.result(), "none")
		time.Sleep(time.Second)
		equal(r.t, "the result", ann.result(), "Ann disconnect")
	})
}

func TestARelaunchedGameIsToldTheWholeBattleAndItsChoice(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		playUntil(func() bool { return bob.atStep(2)() && ann.owes() }, ann, bob)
		bob.act()
		r.settle()
		bob.resume(protocol.Resume{Match: "STALE", Ack: 1})
		equal(r.t, "the start", expect[protocol.MatchStart](bob.peer).Match, ann.match)
		told := expect[protocol.BattleStep](bob.peer)
		equal(r.t, "the step", told.Step, bob.step)
		equal(r.t, "it has all the events", reflect.DeepEqual(told.Events, bob.events), true)
		equal(r.t, "the choice", *told.Chosen, bob.answer.(protocol.BattleChoice).Choice)
	})
}

func TestABotPlaysInARoomAndEmotesArePresets(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann := r.player("Ann")
		ann.send(protocol.RoomCreate{Profile: r.profile()}, protocol.AddBot{Name: "Tin", Party: ann.party(), Strength: protocol.Master}, protocol.RoomEmote{Emote: "hello", From: "someone"})
		equal(r.t, "who spoke", expect[protocol.RoomEmote](ann.peer).From, ann.id)
		ann.refused(protocol.AddBot{Party: ann.party(), Strength: "perfect"}, protocol.BadRequest)
		ann.refused(protocol.RoomEmote{Emote: "free chat"}, protocol.BadRequest)
		ann.send(protocol.RoomReady{Party: ann.party()})
		playUntil(ann.finished(1), ann)
		equal(r.t, "how", ann.results[0].How, link.Played)
		equal(r.t, "the bot's mark", ann.room.Players[1].Bot, true)
	})
}

func TestABotsThinkingDelaysNobodysStep(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		thought := make(chan struct{})
		defer close(thought)
		must(r.t, r.inside().venues.Act(ann.id, venue.InVenue, func(c venue.Caller) error {
			c.Venue().StartJob(venue.Job{Work: func() { <-thought }, Then: func() {}})
			return nil
		}))
		playUntil(ann.finished(1), ann, bob)
	})
}

func TestTheLeaderCannotWaitOutTheTimeLimit(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{TimeLimit: 60})
		playUntil(bob.atStep(1), ann, bob)
		ann.act()
		time.Sleep(90 * time.Second)
		equal(r.t, "the result while Bob holds back", ann.result(), "none")
		playUntil(ann.finished(1), ann, bob)
		equal(r.t, "how", ann.results[0].How, link.Limit)
		replay := ann.fetch(ann.results[0].Replay)
		equal(r.t, "steps played", len(replay.Steps), 1)
		must(r.t, replay.Verify(r.rules))
	})
}

func TestAReplayDoesNotGiveAwayTheRoomsCode(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		bob.send(protocol.Forfeit{Match: bob.match})
		followAll(ann)
		text, err := json.Marshal(ann.fetch(ann.results[0].Replay))
		must(r.t, err)
		equal(r.t, "the code is in it", strings.Contains(string(text), ann.room.Code), false)
	})
}
