package relay

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/online/protocol"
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

func falseHash(line []byte) []byte {
	return regexp.MustCompile(`"bench":"[^"]*"`).ReplaceAll(line, []byte(`"bench":"00"`))
}

func TestTheRefereeDecidesAndAFalseReportIsOnlyRecorded(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		ann.send(protocol.RoomReport{Match: ann.match, Result: protocol.Win})
		playUntil(ann.atStep(2, link.OwesCommit), ann, bob)
		seen := ann.follower
		playUntil(ann.finished(1), ann, bob)
		bob.send(protocol.RoomReport{Match: bob.match, Result: protocol.Win})
		result, record := ann.results[0], r.lastRecord()
		equal(r.t, "how", result.How, link.Played)
		if !record.Disputed || record.Winner != result.WinnerID || record.Sides[1].Report != "win" || record.Sides[0].Profile != r.profile() {
			r.t.Fatalf("the record is %+v", record)
		}

		cyd := r.player("Cyd")
		cyd.refused(protocol.ReplayFetch{Code: "NOSUCHCODE"}, protocol.NotFound)
		replay := cyd.fetch(" " + strings.ToLower(result.Replay))
		must(r.t, replay.Verify(r.rules))
		equal(r.t, "the replay has the steps that Ann saw", reflect.DeepEqual(replay.Steps, seen.Replay().Steps), true)
		side, _ := replay.Result.Winner()
		equal(r.t, "the replay's winner", replay.Names[side], result.Winner)

		ann.send(protocol.RoomReady{Party: ann.party()})
		bob.send(protocol.RoomReady{Party: bob.party()}, protocol.RoomMsg{Seq: 1, Match: result.Match, Msg: []byte(`{"type":"forfeit"}`)}, protocol.Forfeit{Match: result.Match})
		playUntil(ann.atStep(2, link.OwesCommit), ann, bob)
		equal(r.t, "results after stale messages in the rematch", len(ann.results), 1)
	})
}

func TestACheatLosesOnlyItsOwnGame(t *testing.T) {
	t.Parallel()
	cheats := map[string]struct {
		at    link.Debt
		cheat func(bob *player)
		want  string
	}{
		"false reveal": {link.OwesReveal, func(bob *player) {
			bob.say(bob.follower.Speak(1, link.Secret{Choice: battle.UseMove(0), Nonce: link.NewNonce()}))
		}, "Ann illegal"},
		"illegal choice": {link.OwesCommit, func(bob *player) {
			bob.secrets[bob.follower.Step()] = link.Secret{Choice: battle.SwitchTo(5), Nonce: link.NewNonce()}
		}, "Ann illegal"},
		"false hash": {link.OwesHash, func(bob *player) { bob.say(falseHash(bob.honestLine())) }, "Ann desync"},
		"bye":        {link.OwesCommit, func(bob *player) { bob.say([]byte(`{"type":"bye"}`)) }, "Ann forfeit"},
		"leaving":    {link.OwesReveal, func(bob *player) { bob.send(protocol.RoomLeave{}); bob.follower = nil }, "Ann forfeit"},
	}
	for name, c := range cheats {
		t.Run(name, func(t *testing.T) {
			withRelay(t, Limits{}, func(r *rig) {
				ann, bob := r.duel(protocol.Settings{})
				playUntil(bob.atStep(2, c.at), ann, bob)
				c.cheat(bob)
				playUntil(ann.finished(1), ann, bob)
				equal(r.t, "the result", ann.result(), c.want)
			})
		})
	}
}

func TestALosingOwnerCannotVoidTheGame(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		ann.refused(protocol.RoomKick{ID: bob.id}, protocol.WrongStage)
		ann.send(protocol.RoomClose{})
		equal(r.t, "the result", bob.result(), "Bob closed")
	})
}

func TestPlayersWhoAgreeAgainstTheRefereePlayAgainOnce(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		for _, want := range []string{"replayed", "desync"} {
			playUntil(ann.atStep(2, link.OwesHash), ann, bob)
			lie := falseHash(ann.honestLine())
			ann.say(lie)
			bob.say(lie)
			followAll(bob)
			equal(r.t, "the result", ann.result(), want)
			equal(r.t, "the part", r.lastRecord().Part, "bench")
		}
		equal(r.t, "the stage", ann.room.Stage, protocol.Waiting)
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

func TestTheClockRunsOnEveryKindOfMessage(t *testing.T) {
	for name, debt := range map[string]link.Debt{"commit": link.OwesCommit, "reveal": link.OwesReveal, "hash": link.OwesHash} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, Limits{}, func(r *rig) {
				ann, bob := r.duel(protocol.Settings{Clock: 10})
				playUntil(bob.atStep(2, debt), ann, bob)
				for ann.act() {
					followAll(ann)
				}
				allowed := time.Duration(ann.clock.Sides[1].StepMS+ann.clock.Sides[1].ReserveMS) * time.Millisecond
				time.Sleep(allowed - time.Second)
				equal(r.t, "the result a second early", ann.result(), "none")
				time.Sleep(time.Second)
				equal(r.t, "the result", ann.result(), "Ann timeout")
			})
		})
	}
}

func TestTheTimeLimitGoesByShareOfHP(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{TimeLimit: 60})
		playUntil(ann.atStep(3, link.OwesCommit), ann, bob)
		state := ann.follower.Battle()
		leader, _ := state.ResultByHP().Winner()
		time.Sleep(time.Until(time.UnixMilli(int64(ann.clock.Ends) + 1)))
		equal(r.t, "the result", ann.result(), [2]string{"Ann", "Bob"}[leader]+" time_limit")
	})
}

// Field case F10.
func TestAnOpponentWhoDropsCostsOnlyThemselvesTime(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		playUntil(ann.atStep(2, link.OwesCommit), ann, bob)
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
		playUntil(ann.atStep(3, link.OwesCommit), ann, bob)
		bob.drop()
		time.Sleep(19 * time.Second)
		equal(r.t, "the result with a second of reserve left", ann.result(), "none")
		time.Sleep(time.Second)
		equal(r.t, "the result", ann.result(), "Ann disconnect")
	})
}

// Field case F12.
func TestAPendingChoiceReachesNobody(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		playUntil(ann.atStep(3, link.OwesCommit), ann, bob)
		sam := r.player("Sam")
		sam.send(protocol.RoomJoin{Code: ann.room.Code, As: protocol.Spectator, Profile: r.profile()})
		ann.act()
		secret := ann.secrets[3]
		early, _ := json.Marshal(map[string]any{"type": "action", "step": 3, "choice": secret.Choice, "nonce": secret.Nonce})
		ann.say(early)
		followAll(sam)
		equal(r.t, "the step that Sam has caught up to", sam.follower.Step(), 3)
		for _, p := range []*player{bob, sam} {
			equal(r.t, "the choice sent early", strings.Contains(p.history(), secret.Nonce.String()), false)
		}
		playUntil(ann.atStep(4, link.OwesCommit), ann, bob, sam)
		equal(r.t, "the choice sent once both are locked in", strings.Contains(sam.history(), secret.Nonce.String()), true)
	})
}

func TestClocksWaitAfterARestart(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		bob.drop()
		time.Sleep(30 * time.Second)
		bob.comeBack()
		playUntil(ann.atStep(3, link.OwesReveal), ann, bob)
		r.outage(time.Hour)

		ann.comeBack()
		equal(r.t, "the step", ann.clock.Step, 3)
		equal(r.t, "Bob's reserve, in seconds", (ann.clock.Sides[1].ReserveMS+500)/1000, 90)
		time.Sleep(2*time.Minute + 89*time.Second)
		equal(r.t, "the result within the wait and the reserve", ann.result(), "none")
		time.Sleep(time.Second)
		equal(r.t, "the result", ann.result(), "Ann disconnect")
	})
}

func TestARelaunchedGameGetsTheWholeLog(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		playUntil(bob.atStep(4, link.OwesCommit), ann, bob)
		said := len(bob.said)
		bob.resume(protocol.Resume{Match: "STALE", Ack: 1000})
		equal(r.t, "the start", expect[protocol.MatchStart](bob.peer).Match, ann.match)
		replay := expect[protocol.RoomReplay](bob.peer)
		equal(r.t, "messages replayed", len(replay.Msgs), 3*6)
		equal(r.t, "yourSeq", *replay.YourSeq, said)
	})
}

func TestABotPlaysInARoomAndEmotesArePresets(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann := r.player("Ann")
		ann.send(protocol.RoomCreate{Profile: r.profile()}, protocol.AddBot{Name: "Tin", Party: ann.party()}, protocol.RoomEmote{Emote: "hello", From: "someone"})
		equal(r.t, "who spoke", expect[protocol.RoomEmote](ann.peer).From, ann.id)
		ann.refused(protocol.RoomEmote{Emote: "free chat"}, protocol.BadRequest)
		ann.send(protocol.RoomReady{Party: ann.party()})
		playUntil(ann.finished(1), ann)
		equal(r.t, "how", ann.results[0].How, link.Played)
		equal(r.t, "the bot's mark", ann.room.Players[1].Bot, true)
	})
}

func TestTheLeaderCannotWaitOutTheTimeLimit(t *testing.T) {
	for name, debt := range map[string]link.Debt{"commit": link.OwesCommit, "reveal": link.OwesReveal} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, Limits{}, func(r *rig) {
				ann, bob := r.duel(protocol.Settings{TimeLimit: 60})
				playUntil(bob.atStep(2, debt), ann, bob)
				for ann.act() {
					followAll(ann)
				}
				time.Sleep(90 * time.Second)
				equal(r.t, "the result while Bob holds back", ann.result(), "none")
				playUntil(ann.finished(1), ann, bob)
				equal(r.t, "how", ann.results[0].How, link.Limit)
				replay := ann.fetch(ann.results[0].Replay)
				equal(r.t, "steps played", len(replay.Steps), 2)
				must(r.t, replay.Verify(r.rules))
			})
		})
	}
}

func TestACheatCannotSpoilTheOpponentsResume(t *testing.T) {
	t.Parallel()
	for depth, passed := range map[int]int{60: 1, 61: 0} {
		t.Run(fmt.Sprint(depth), func(t *testing.T) {
			withRelay(t, Limits{}, func(r *rig) {
				ann, bob := r.duel(protocol.Settings{})
				ann.drop()
				bob.say([]byte(`{"pad":` + strings.Repeat("[", depth) + strings.Repeat("]", depth) + "," + string(bob.honestLine()[1:])))
				r.settle()
				ann.resume(protocol.Resume{})
				equal(r.t, "messages in the replay", len(expect[protocol.RoomReplay](ann.peer).Msgs), passed)
			})
		})
	}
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
