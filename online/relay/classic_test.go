package relay

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"linklings/battle"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// classicRoom has Ann and Bob in a battle or trade, with nothing unread.
func (r *rig) classicRoom(intent protocol.Intent) (ann, bob *peer, start protocol.MatchStart) {
	r.t.Helper()
	ann, bob = r.classic("Ann"), r.classic("Bob")
	ann.send(protocol.RoomCreate{Intent: intent, Profile: classicProfile()}, protocol.RoomReady{Party: classicParty(10)})
	bob.send(protocol.RoomJoin{Code: expect[protocol.RoomState](ann).Code, Profile: classicProfile()}, protocol.RoomReady{Party: classicParty(20)})
	expect[protocol.MatchStart](ann)
	return ann, bob, expect[protocol.MatchStart](bob)
}

func (r *rig) classicSpectator(code string) *peer {
	sam := r.classic("Sam")
	sam.send(protocol.RoomJoin{Code: code, As: protocol.Spectator, Profile: classicProfile()})
	return sam
}

func inner(seq int, kind string) protocol.RoomMsg {
	return protocol.RoomMsg{Seq: seq, Msg: []byte(`{"type":"` + kind + `"}`)}
}

func (p *peer) result() string {
	p.t.Helper()
	result := expect[protocol.RoomResult](p)
	return strings.TrimSpace(result.Winner + " " + result.How.RelayWord())
}

func TestEveryWayOfDecidingAClassicMatch(t *testing.T) {
	t.Parallel()
	type match struct {
		ann, bob *peer
		report   func(p *peer, result string)
	}
	cases := map[string]struct {
		play func(m match)
		// wait is for the timer that decides, if one does.
		wait time.Duration
		want string
	}{
		"agreed":      {func(m match) { m.report(m.ann, "lose"); m.report(m.bob, "win") }, 0, "Bob agreed"},
		"two draws":   {func(m match) { m.report(m.ann, "draw"); m.report(m.bob, "draw") }, 0, "agreed"},
		"lone report": {func(m match) { m.report(m.bob, "win") }, 30 * time.Second, "Bob reported"},
		"earliest":    {func(m match) { m.report(m.bob, "win"); m.report(m.bob, "lose"); m.report(m.ann, "win") }, 0, "Bob disputed"},
		"gone player": {func(m match) { m.report(m.bob, "win"); m.bob.drop(); m.report(m.ann, "win") }, 0, "Ann disputed"},
		"forfeit":     {func(m match) { m.report(m.bob, "win"); m.bob.send(protocol.Forfeit{}) }, 0, "Ann forfeit"},
		"inner":       {func(m match) { m.ann.send(inner(1, "forfeit")) }, 0, "Bob forfeit"},
		"leaving":     {func(m match) { m.bob.send(protocol.RoomLeave{}) }, 0, "Ann forfeit"},
		"stall":       {func(m match) { m.bob.send(inner(1, "action")) }, 5 * time.Minute, "Bob timeout"},
		"disconnect":  {func(m match) { m.bob.drop() }, 2 * time.Minute, "Ann disconnect"},
		"closed":      {func(m match) { m.ann.send(protocol.RoomClose{}) }, 0, "Bob closed"},
		"stale": {func(m match) {
			m.bob.send(protocol.RoomReport{Match: "OLD", Result: "win"}, protocol.Forfeit{Match: "OLD"})
			m.ann.send(protocol.RoomReport{Match: "OLD", Result: "lose"})
			m.ann.send(protocol.Forfeit{})
		}, 0, "Bob forfeit"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			run := withRelay
			if c.wait > 0 {
				run = onFakeClock
			}
			run(t, Limits{}, func(r *rig) {
				ann, bob, start := r.classicRoom(protocol.Battle)
				c.play(match{ann, bob, func(p *peer, result string) {
					p.send(protocol.RoomReport{Match: start.Match, Result: result})
				}})
				time.Sleep(c.wait)
				equal(r.t, "the result", ann.result(), c.want)
				disputed := strings.HasSuffix(c.want, "disputed")
				equal(r.t, "kept as a dispute", r.lastRecord().Disputed, disputed)
				equal(r.t, "logged as a dispute", strings.Contains(r.log(), "host_report=win"), disputed)
			})
		})
	}
}

func TestARelaysDecisionStopsRunningBattles(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob, start := r.classicRoom(protocol.Battle)
		sam := r.classicSpectator(start.Code)
		equal(r.t, "what a late spectator gets", sam.heard(), "room_state match_start_spectate room_replay")
		bob.send(inner(1, "action"))
		expect[protocol.RoomMsg](ann)
		equal(r.t, "the side that Sam is told", expect[protocol.RoomMsg](sam).Side, protocol.Guest)
		time.Sleep(5 * time.Minute)
		for p, want := range map[*peer]string{ann: "bye", bob: "forfeit", sam: "bye"} {
			equal(r.t, "the last word", typeOf(expect[protocol.RoomMsg](p).Msg), want)
			equal(r.t, "what follows", p.heard(), "room_result room_state")
		}
	})
}

func TestCountersRunOnIntoARematchAndOldWordsDoNot(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob, start := r.classicRoom(protocol.Battle)
		ann.send(inner(1, "action"), inner(1, "hash"), inner(2, "pick"), inner(3, "room_result"), inner(4, "bye"))
		equal(r.t, "what Bob gets", bob.heard(), "room_msg")
		bob.send(inner(1, "bye"), protocol.RoomReport{Match: start.Match, Result: "win"})
		r.settle()
		ann.send(protocol.RoomReport{Match: start.Match, Result: "lose"}, inner(5, "bye"))
		equal(r.t, "what Ann gets after her bye", ann.heard(), "room_deadline room_result room_state")

		ann.resume(protocol.Resume{})
		equal(r.t, "yourSeq with a discarded message", *expect[protocol.RoomReplay](ann).YourSeq, 5)
		ann.send(protocol.RoomReady{Party: classicParty(10)})
		bob.send(protocol.RoomReady{Party: classicParty(20)})
		equal(r.t, "the rematch", expect[protocol.MatchStart](bob).Match, start.Code+"-m2")
		ann.send(inner(7, "hash"), inner(6, "action"))
		got := expect[protocol.RoomMsg](bob)
		equal(r.t, "the first message", fmt.Sprint(got.Seq > 1, got.ClientSeq, got.Side == ""), "true 6 true")
	})
}

func TestOnlyTheRelaysOwnByeReachesABattle(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		hashes, reports [2]string
		// bob and sam are the inner messages that each gets after the hashes.
		bob, sam string
	}{
		"played out":   {[2]string{"1", "1"}, [2]string{"win", "lose"}, "", ""},
		"drawn":        {[2]string{"1", "1"}, [2]string{"draw", "draw"}, "", ""},
		"desynced":     {[2]string{"1", "2"}, [2]string{"draw", "draw"}, "", "bye"},
		"given up":     {[2]string{"1", "1"}, [2]string{"draw", ""}, "bye", "bye"},
		"not reported": {[2]string{"1", "1"}, [2]string{"lose", ""}, "forfeit", ""},
	} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, Limits{}, func(r *rig) {
				ann, bob, start := r.classicRoom(protocol.Battle)
				sam := r.classicSpectator(start.Code)
				players := []*peer{ann, bob}
				for side, p := range players {
					p.raw(`{"type":"room_msg","seq":1,"msg":{"type":"hash","turn":1,"value":%q}}`, c.hashes[side])
				}
				for _, p := range []*peer{ann, bob, sam} {
					p.heard()
				}
				for side, p := range players {
					if c.reports[side] != "" {
						p.send(inner(2, "bye"), protocol.RoomReport{Match: start.Match, Result: c.reports[side]})
					}
				}
				time.Sleep(time.Minute)
				for p, want := range map[*peer]string{ann: "", bob: c.bob, sam: c.sam} {
					got := ""
					for _, line := range p.take() {
						if m, err := wire.Decode[protocol.RoomMsg](line); err == nil {
							got += typeOf(m.Msg)
						}
					}
					equal(r.t, "what "+p.welcome.You.Name+" gets", got, want)
				}
			})
		})
	}
}

func TestATradersByeIsPassedOn(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob, _ := r.classicRoom(protocol.Trade)
		ann.send(inner(1, "bye"))
		equal(r.t, "what Bob gets", typeOf(expect[protocol.RoomMsg](bob).Msg), "bye")
	})
}

func TestTheWinnerReadsTheForfeitBeforeTheRoomCloses(t *testing.T) {
	t.Parallel()
	for name, first := range map[string][]wire.Message{
		"closing":       nil,
		"after a bye":   {inner(1, "bye")},
		"after forfeit": {inner(1, "forfeit")},
	} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, Limits{}, func(r *rig) {
				ann, bob, start := r.classicRoom(protocol.Battle)
				ann.send(append(first, protocol.RoomClose{}, protocol.RoomLeave{})...)
				equal(r.t, "the last word", typeOf(expect[protocol.RoomMsg](bob).Msg), "forfeit")
				equal(r.t, "the winner", expect[protocol.RoomResult](bob).WinnerID, bob.id)
				r.classic("Cyd").refused(protocol.RoomJoin{Code: start.Code, Profile: classicProfile()}, protocol.Full)
				time.Sleep(1800 * time.Millisecond)
				equal(r.t, "closed early", bob.hasHad("room_closed"), false)
				time.Sleep(200 * time.Millisecond)
				equal(r.t, "why the room closed", expect[protocol.RoomClosed](bob).Reason, protocol.Closed)
				equal(r.t, "rooms", r.census().Rooms, 0)
			})
		})
	}
}

func TestAWinnerWhoWasAwayStillReadsTheForfeitFirst(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob, _ := r.classicRoom(protocol.Battle)
		bob.drop()
		ann.send(protocol.RoomClose{})
		time.Sleep(time.Minute)
		r.crash()
		bob.resume(protocol.Resume{})
		time.Sleep(1800 * time.Millisecond)
		equal(r.t, "what Bob has at first", bob.heard(), "room_msg room_result room_replay")
		time.Sleep(200 * time.Millisecond)
		equal(r.t, "what Bob has then", bob.heard(), "room_closed")
	})
}

func TestOnlyAClassicClientIsReadLeniently(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		const query = `{"type":"lobby_query","page":"1.9"}`
		ann, ours := r.classic("Ann"), r.player("Bob")
		expect[protocol.LobbyList](ann)
		ann.raw(query)
		expect[protocol.LobbyList](ann)
		ours.raw(query)
		equal(r.t, "our client's query", expect[protocol.Refusal](ours.peer).Reason, protocol.BadRequest)

		again := r.dial()
		again.raw(`{"type":"resume","session":%q,"ack":"1.9"}`, ours.welcome.Session)
		equal(r.t, "our client's resume", expect[protocol.Refusal](again).Reason, protocol.BadRequest)
		again.raw(`{"type":"resume","session":%q,"ack":"1.9"}`, ann.welcome.Session)
		equal(r.t, "a classic resume", expect[protocol.Welcome](again).Resumed, true)
	})
}

func TestTheClassicLogIsBounded(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ messages, padding int }{"by count": {512, 0}, "by size": {8, 31 << 10}} {
		t.Run(name, func(t *testing.T) {
			withRelay(t, Limits{}, func(r *rig) {
				ann, bob, start := r.classicRoom(protocol.Battle)
				say := func(seq int) {
					ann.raw(`{"type":"room_msg","seq":%d,"msg":{"type":"hash","pad":"%s"}}`, seq, strings.Repeat("x", c.padding))
				}
				for seq := range c.messages {
					say(seq + 1)
				}
				r.settle()
				sam, replayed := r.classicSpectator(start.Code), 0
				for replayed < c.messages {
					part := expect[protocol.RoomReplay](sam)
					equal(r.t, "where a part starts", part.From, replayed)
					replayed += len(part.Msgs)
				}
				sam.drop()
				for seq := range 100 {
					say(c.messages + 1 + seq)
				}
				r.crash()
				equal(r.t, "a late spectator", expect[protocol.Refusal](r.classicSpectator(start.Code)).Reason, protocol.SpectateLate)
				sam.resume(protocol.Resume{Ack: 2})
				equal(r.t, "one who fell behind", expect[protocol.RoomClosed](sam).Reason, protocol.Backlog)
				bob.resume(protocol.Resume{Ack: c.messages + 99})
				equal(r.t, "what a player is sent", expect[protocol.RoomReplay](bob).Msgs[0].Seq, c.messages+100)
			})
		})
	}
}

func TestAClassicClientIsToldWhatItMissed(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob, start := r.classicRoom(protocol.Battle)
		bob.drop()
		equal(r.t, "Bob online", latest[protocol.RoomState](ann).Players[1].Online, false)
		bob.resume(protocol.Resume{})
		equal(r.t, "after a start that may be lost", bob.heard(), "room_state match_start room_replay")

		bob.drop()
		ann.send(protocol.Forfeit{Match: start.Match})
		r.crash()
		bob.resume(protocol.Resume{})
		equal(r.t, "after a result", bob.heard(), "room_state room_msg room_result room_replay")

		bob.drop()
		ann.resume(protocol.Resume{})
		ann.send(protocol.RoomKick{ID: bob.id})
		r.crash()
		bob.resume(protocol.Resume{})
		equal(r.t, "after a kick", expect[protocol.RoomClosed](bob), protocol.RoomClosed{Reason: protocol.Kicked, Code: start.Code})

		bob.send(protocol.RoomCreate{Profile: classicProfile()}, protocol.RoomLeave{})
		r.crash()
		bob.resume(protocol.Resume{})
		equal(r.t, "after moving on", bob.heard(), "")
	})
}

func TestAClosingThatSurelyArrivedIsNotSentAgain(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob, _ := r.classicRoom(protocol.Battle)
		ann.send(protocol.Forfeit{})
		time.Sleep(time.Minute)
		bob.drop()
		ann.send(protocol.RoomClose{})
		time.Sleep(time.Minute) // in which Ann answers pings
		r.crash()
		for p, want := range map[*peer]string{ann: "", bob: "room_closed"} {
			p.resume(protocol.Resume{})
			equal(r.t, "what "+p.welcome.You.Name+" is told", p.heard(), want)
		}
	})
}

// Whoever has the first seat says room_close before room_leave.
func TestAHostWhoDoesNotOwnTheRoomLeavesWithoutARefusal(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		org, ann := r.classic("Org"), r.classic("Ann")
		org.send(protocol.RoomCreate{Profile: classicProfile(), Playing: new(false)})
		ann.send(protocol.RoomJoin{Code: expect[protocol.RoomState](org).Code, Profile: classicProfile()}, protocol.RoomClose{}, protocol.RoomLeave{})
		equal(r.t, "what Ann gets", ann.heard(), "room_state")
		equal(r.t, "seats taken", len(latest[protocol.RoomState](org).Players), 0)
	})
}

func TestProfilesAreComparedInOrderForEveryone(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob := r.classic("Ann"), r.classic("Bob")
		ann.send(protocol.RoomCreate{Profile: classicProfile()})
		code := expect[protocol.RoomState](ann).Code
		theirs := classicProfile()
		for _, difference := range []struct {
			field string
			text  *string
		}{
			{"cart.hash", &theirs.Cart.Hash}, {"kind", &theirs.Kind}, {"rulesetId", &theirs.Ruleset}, {"fingerprint", &theirs.Fingerprint},
			{"engineVersion", &theirs.EngineVersion}, {"version", &theirs.Edition}, {"engine", new(string)},
		} {
			if *difference.text = "other"; difference.field == "engine" {
				theirs.Engine = 2
			}
			for _, as := range []protocol.Role{protocol.Player, protocol.Spectator} {
				refused := bob.refused(protocol.RoomJoin{Code: strings.ToLower(code), As: as, Profile: theirs}, protocol.ProfileMismatch)
				equal(r.t, "the field", refused.Field, difference.field)
			}
		}
		bob.refused(protocol.RoomJoin{Code: code}, protocol.BadProfile)
		ours := r.player("Cyd").refused(protocol.RoomJoin{Code: code, Profile: classicProfile()}, protocol.ProfileMismatch)
		equal(r.t, "the field for the other kind of client", ours.Field, "features")
	})
}

func TestClassicRoomsRefuse(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob, cyd := r.classic("Ann"), r.classic("Bob"), r.classic("Cyd")
		profile := classicProfile()
		profile.Rule = battle.Rule{PartySize: 1, MinLevel: 10, MaxLevel: 20}
		ann.send(protocol.RoomCreate{Profile: profile, MaxSpectators: new(0)})
		code := expect[protocol.RoomState](ann).Code
		bob.send(protocol.RoomJoin{Code: code, Profile: profile})
		for party, want := range map[string]protocol.Reason{
			`[{"level":9}]`: protocol.PartyIneligible, `[{"level":"21"}]`: protocol.PartyIneligible,
			`[{"level":10},{"level":10}]`: protocol.PartyIneligible, `"six"`: protocol.BadParty, `[3]`: protocol.BadParty,
		} {
			bob.refused(protocol.RoomReady{Party: []byte(party)}, want)
		}
		bob.send(protocol.RoomReady{Party: []byte(`[{"level":20.0}]`)})
		equal(r.t, "the stage", latest[protocol.RoomState](ann).Stage, protocol.Ready)
		bob.send(protocol.RoomReady{Party: []byte(`[]`)})
		equal(r.t, "the stage after an empty party", latest[protocol.RoomState](ann).Stage, protocol.Waiting)

		for request, want := range map[wire.Message]protocol.Reason{
			protocol.RoomJoin{Code: code, Profile: profile}:                         protocol.Full,
			protocol.RoomJoin{Code: code, Profile: profile, As: protocol.Spectator}: protocol.SpectatorsFull,
			protocol.RoomJoin{Code: "222222", Profile: profile}:                     protocol.NotFound,
			protocol.RoomCreate{}: protocol.BadProfile,
		} {
			cyd.refused(request, want)
		}
		cyd.refused(protocol.TourJoin{Code: code, Profile: profile}, protocol.TourNotFound)
		bob.refused(protocol.RoomCreate{Profile: profile}, protocol.AlreadyInRoom)
		bob.refused(protocol.RoomClose{}, protocol.NotCreator)
		cyd.send(protocol.RoomLeave{}, protocol.RoomClose{}, protocol.TourLeave{}, inner(1, "action"))
		equal(r.t, "answers to habits", cyd.heard(), "")

		ann.send(protocol.RoomLeave{})
		equal(r.t, "the owner", latest[protocol.RoomState](bob).Owner, bob.id)
		equal(r.t, "what the leaver gets", ann.heard(), "")

		profile.Rule.ForceLevel = 50
		cyd.send(protocol.RoomCreate{Profile: profile}, protocol.RoomReady{Party: classicParty(99)})
		equal(r.t, "the stage when bounds are waived", latest[protocol.RoomState](cyd).Stage, protocol.Ready)
	})
}

func TestAnIdleRoomClosesAndItsCodeExpires(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann := r.classic("Ann")
		ann.send(protocol.RoomCreate{Profile: classicProfile()})
		code := expect[protocol.RoomState](ann).Code
		time.Sleep(10*time.Minute - time.Second)
		equal(r.t, "what Ann has a second early", ann.heard(), "")
		time.Sleep(time.Second)
		equal(r.t, "why the room closed", latest[protocol.RoomClosed](ann).Reason, protocol.Idle)
		ann.refused(protocol.RoomJoin{Code: code, Profile: classicProfile()}, protocol.Expired)
	})
}

func TestATradersDepartureIsToldLate(t *testing.T) {
	for leaving, want := range map[wire.Message]string{protocol.RoomLeave{}: "room_state", protocol.RoomClose{}: "room_closed"} {
		onFakeClock(t, Limits{}, func(r *rig) {
			ann, bob, _ := r.classicRoom(protocol.Trade)
			ann.send(protocol.RoomReady{Party: classicParty(10)}, inner(1, "records"), inner(2, "pick"), inner(3, "confirm"), leaving)
			time.Sleep(1800 * time.Millisecond)
			equal(r.t, "what Bob has at first", bob.heard(), "room_msg room_msg room_msg")
			time.Sleep(200 * time.Millisecond)
			equal(r.t, "what Bob has then", bob.heard(), want)
		})
	}
}

func TestATraderWhoWasAwayStillGetsTheLastConfirm(t *testing.T) {
	for leaving, want := range map[wire.Message]string{protocol.RoomLeave{}: "room_state", protocol.RoomClose{}: "room_closed"} {
		onFakeClock(t, Limits{}, func(r *rig) {
			ann, bob, _ := r.classicRoom(protocol.Trade)
			bob.send(inner(1, "confirm"))
			bob.drop()
			ann.send(inner(1, "confirm"), leaving, protocol.RoomCreate{Profile: classicProfile()})
			time.Sleep(time.Minute)
			r.crash()
			bob.resume(protocol.Resume{})
			replay := expect[protocol.RoomReplay](bob)
			equal(r.t, "messages replayed and yourSeq", fmt.Sprint(len(replay.Msgs), *replay.YourSeq), "1 1")
			equal(r.t, "the message, which is Ann's", replay.Msgs[0].Seq, 2)
			time.Sleep(1800 * time.Millisecond)
			equal(r.t, "what Bob has at first", bob.heard(), "")
			time.Sleep(200 * time.Millisecond)
			equal(r.t, "what Bob has then", bob.heard(), want)
			ann.resume(protocol.Resume{})
			equal(r.t, "where Ann is", expect[protocol.RoomState](ann).Intent, protocol.Battle)
		})
	}
}
