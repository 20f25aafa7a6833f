package relay

import (
	"fmt"
	"net/http"
	"reflect"
	"testing"
	"time"

	"linklings/link"
	"linklings/online/bracket"
	"linklings/online/protocol"
)

func TestEveryFormatEndsWithOneChampionThatAllAgreeOn(t *testing.T) {
	t.Parallel()
	for _, format := range bracket.Formats() {
		t.Run(string(format), func(t *testing.T) {
			withRelay(t, Limits{}, func(r *rig) {
				players := r.tournament(protocol.Settings{Format: format}, "Ann", "Bob", "Cyd", "Dee")
				ann := players[0]
				ann.send(protocol.AddBot{Name: "Tin", Party: ann.party()})
				ann.send(protocol.TourStart{})
				playUntil(ann.crowned, players...)
				for _, p := range players {
					equal(r.t, "the champion", p.over.ChampionID, p.tour.Bracket.Champion())
					if !reflect.DeepEqual(p.tour.Bracket, ann.tour.Bracket) || p.tour.Stage != protocol.Finished || len(p.tour.Tables) > 0 {
						r.t.Fatalf("deltas gave %+v", p.tour)
					}
				}
				built := ann.tour
				ann.comeBack()
				if !reflect.DeepEqual(built.Bracket, ann.tour.Bracket) || !reflect.DeepEqual(built.Players, ann.tour.Players) {
					r.t.Fatalf("deltas gave\n%+v\nbut the state is\n%+v", built, ann.tour)
				}
			})
		})
	}
}

func TestTwoBotsPlayAtAPaceThatCanBeWatched(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann := r.player("Ann")
		bot := protocol.AddBot{Party: ann.party()}
		ann.send(protocol.TourCreate{Profile: r.profile(), Playing: new(false), Settings: protocol.Settings{BestOf: 3}}, bot, bot, protocol.TourStart{})
		time.Sleep(5 * time.Second)
		followAll(ann)
		equal(r.t, "the step after five seconds", ann.step, 3)
		playUntil(ann.crowned, ann)
		equal(r.t, "games watched", len(ann.results), len(ann.tour.Bracket.Matches[0].Games))
	})
}

func TestARoundsMatchesRunAtOnceAndTheIdleWatch(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{Format: bracket.Swiss}, "Ann", "Bob", "Cyd", "Dee", "Eve")
		start(players...)
		playUntil(players[0].atStep(2), players...)
		eve := players[4]
		equal(r.t, "matches in play", r.census().Matches, 2)
		equal(r.t, "the bye's side", eve.side, -1)
		first := eve.match
		for _, table := range eve.tour.Tables {
			eve.send(protocol.TourWatch{Match: table.Match})
			followAll(eve)
		}
		if eve.match == first || eve.step != 2 {
			r.t.Fatalf("after switching, Eve is at step %d of %s", eve.step, eve.match)
		}
		eve.send(protocol.TourWatch{Match: -1})
		followAll(eve)
		equal(r.t, "the room that Eve watches", eve.room.Code, "")
		players[0].refused(protocol.TourWatch{Match: eve.tour.Tables[1].Match}, protocol.WrongStage)
	})
}

func TestBestOfThreeIsPlayedAtOneTable(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{BestOf: 3}, "Ann", "Bob")
		start(players...)
		ann := players[0]
		for game, loser := range []*player{ann, players[1], ann} {
			playUntil(ann.atStep(0), players...)
			lead := game % 2
			ann.order(lead, 1-lead)
			playUntil(ann.atStep(1), players...)
			equal(r.t, "Ann's lead", ann.view.Sides[ann.side].Party[0].Species, ann.team[lead].Species)
			loser.send(protocol.Forfeit{Match: loser.match})
			playUntil(ann.finished(game+1), players...)
			equal(r.t, "the room", ann.results[game].Code, ann.results[0].Code)
		}
		equal(r.t, "the champion", ann.over.Champion, "Bob")
	})
}

// Field case F11.
func TestAnAbsentPlayerForfeitsAfterOneVisibleDeadline(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{NoShow: 200}, "Ann", "Bob", "Cyd")
		start(players...)
		ann, bob, cyd := players[0], players[1], players[2]
		playUntil(bob.atStep(1), players...)
		cyd.send(protocol.Forfeit{Match: cyd.match})
		bob.drop()
		playUntil(func() bool { return ann.room.Stage == protocol.Ready }, ann)
		equal(r.t, "Bob's seat", ann.room.Players[1], protocol.Seat{Person: bob.welcome.You.Person, Role: protocol.Guest})
		deadline := time.UnixMilli(int64(ann.room.Deadlines[0].At))
		equal(r.t, "the deadline in the bracket", ann.tour.Tables[0].NoShow, ann.room.Deadlines[0].At)

		time.Sleep(time.Until(deadline) - time.Second)
		followAll(ann)
		equal(r.t, "over before the deadline", ann.crowned(), false)
		time.Sleep(time.Second)
		followAll(ann)
		final := ann.tour.Bracket.Matches[len(ann.tour.Bracket.Matches)-1]
		equal(r.t, "the final", fmt.Sprint(ann.over.Champion, " ", final.How, " ", len(final.Games)), "Ann no_show 0")
	})
}

func TestCheckInLeavesOutThoseWhoDoNotAnswer(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{CheckIn: 60}, "Ann", "Bob", "Cyd")
		ann, bob, cyd := players[0], players[1], players[2]
		bob.refused(protocol.TourCheckIn{}, protocol.WrongStage)
		start(players...)
		time.Sleep(time.Minute)
		followAll(players...)
		equal(r.t, "the stage after nobody answered", ann.tour.Stage, protocol.Registering)

		start(players...)
		equal(r.t, "the stage", cyd.tour.Stage, protocol.CheckingIn)
		bob.team = cyd.team
		bob.send(protocol.TourTeam{Party: bob.party()}, protocol.TourCheckIn{})
		time.Sleep(time.Minute)
		playUntil(ann.atStep(1), players...)
		equal(r.t, "entrants", len(ann.tour.Players), 2)
		equal(r.t, "the spectator", ann.tour.Spectators[0].Name, "Cyd")
		equal(r.t, "Bob's lead", bob.view.Sides[bob.side].Party[0].Species, cyd.team[0].Species)
		bob.refused(protocol.TourTeam{Party: bob.party()}, protocol.TourStarted)
	})
}

func TestTheOrganiserControlsWhoGetsIn(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{}, "Ann", "Bob")
		ann, bob, cyd := players[0], players[1], r.player("Cyd")
		join := func(p *player, code string, as protocol.Role) protocol.TourJoin {
			return protocol.TourJoin{Code: code, As: as, Profile: r.profile(), Party: p.party()}
		}
		bob.refused(protocol.TourLock{Locked: true}, protocol.NotCreator)
		cyd.refused(join(cyd, ann.tour.Code, protocol.Spectator), protocol.TourNotFound)
		cyd.refused(join(cyd, ann.codes.Watch, protocol.Player), protocol.WatchOnly)
		cyd.send(protocol.CodeQuery{Code: ann.codes.Watch})
		if info := expect[protocol.CodeInfo](cyd.peer); !info.WatchOnly || info.Entry.Code != ann.codes.Watch || info.Entry.Profile != r.profile() {
			r.t.Fatalf("the watch code is described as %+v", info)
		}

		old := ann.codes
		ann.send(protocol.TourLock{Locked: true}, protocol.TourRecode{}, protocol.TourKick{ID: bob.id, Ban: true})
		followAll(ann)
		equal(r.t, "why Bob is out", expect[protocol.TourClosed](bob.peer).Reason, protocol.Banned)
		cyd.refused(join(cyd, old.Entry, protocol.Player), protocol.TourNotFound)
		cyd.refused(join(cyd, ann.codes.Entry, protocol.Player), protocol.Locked)
		r.player("bob").refused(join(bob, ann.codes.Entry, protocol.Spectator), protocol.Banned)
		ann.refused(protocol.TourStart{}, protocol.TooFewPlayers)

		cyd.send(join(cyd, ann.codes.Watch, protocol.Spectator))
		followAll(cyd)
		ann.send(protocol.TourHandOver{ID: cyd.id})
		followAll(ann, cyd)
		equal(r.t, "the codes handed over", cyd.codes, ann.codes)
		ann.refused(protocol.TourClose{}, protocol.NotCreator)
	})
}

func TestPausingAndCorrectingAResult(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{}, "Ann", "Bob", "Cyd")
		ann, bob, cyd := players[0], players[1], players[2]
		start(players...)
		ann.send(protocol.TourPause{Paused: true})
		playUntil(bob.atStep(1), players...)
		semi := ann.tour.Tables[0].Match
		cyd.send(protocol.Forfeit{Match: cyd.match})
		followAll(players...)
		equal(r.t, "tables while paused", len(ann.tour.Tables), 0)

		ann.send(protocol.TourPause{})
		playUntil(ann.atStep(2), players...)
		ann.send(protocol.TourCorrect{Match: semi, Winner: cyd.id})
		followAll(players...)
		equal(r.t, "the stopped final", bob.results[1].How, link.CalledOff)
		equal(r.t, "the mark", bob.tour.Bracket.Matches[semi-1].How, link.Corrected)
		equal(r.t, "Ann's opponent", ann.room.Players[1].Name, "Cyd")
		playUntil(ann.crowned, players...)
	})
}

func TestSomeoneTakesOverFromAVanishedOrganiser(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{}, "Ann", "Bob")
		ann, bob := players[0], players[1]
		ann.drop()
		time.Sleep(2 * time.Minute)
		followAll(bob)
		equal(r.t, "the organiser", bob.tour.Organiser, bob.id)
		equal(r.t, "Bob's codes", bob.codes, ann.codes)
		time.Sleep(time.Hour)
		equal(r.t, "where Ann is an hour later", ann.comeBack().Inside, bob.tour.Code)
	})
}

func TestSwissTakesLatecomers(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{Format: bracket.Swiss}, "Ann", "Bob", "Cyd")
		start(players...)
		dee := r.player("Dee")
		dee.send(protocol.TourJoin{Code: players[0].codes.Entry, Profile: r.profile(), Party: dee.party()})
		playUntil(dee.crowned, append(players, dee)...)
		matches := dee.tour.Bracket.Matches
		if !matches[len(matches)-1].Has(dee.id) && !matches[len(matches)-2].Has(dee.id) {
			r.t.Fatalf("Dee is not in the last round: %+v", matches)
		}
		dee.send(protocol.RoomCreate{Profile: r.profile()})
		equal(r.t, "what Dee moves on to", expect[protocol.RoomState](dee.peer).Intent, protocol.Battle)
	})
}

// forfeitNext has a player ready up with an opponent for a new game, and forfeit it.
func forfeitNext(loser, winner *player) {
	last := loser.match
	playUntil(func() bool { return loser.match != last && loser.owes() }, loser, winner)
	loser.send(protocol.Forfeit{Match: loser.match})
	followAll(loser, winner)
}

func TestALeaderWhoHasLeftIsChampionAcrossRestarts(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{Format: bracket.Swiss}, "Ann", "Bob", "Cyd", "Dee")
		ann, bob, cyd, dee := players[0], players[1], players[2], players[3]
		restart := func(staying ...*player) {
			followAll(staying...)
			r.kill()
			r.start()
			for _, p := range staying {
				equal(r.t, "where one is after a restart", p.comeBack().Inside, ann.tour.Code)
			}
		}
		start(players...)
		forfeitNext(cyd, ann)
		forfeitNext(dee, bob)
		forfeitNext(bob, ann)
		ann.send(protocol.TourLeave{})
		restart(bob, cyd, dee)
		forfeitNext(dee, cyd)
		equal(r.t, "the champion", cyd.over.Champion, "Ann")
		dee.send(protocol.TourLeave{})
		restart(bob, cyd)
		equal(r.t, "the champion after a restart", bob.tour.ChampionID, ann.id)
	})
}

func TestACorrectionDoesNotWaitForOneWhoLeftAfterTheEnd(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{}, "Ann", "Bob", "Cyd")
		ann, bob, cyd := players[0], players[1], players[2]
		start(players...)
		semi := ann.tour.Tables[0].Match
		forfeitNext(cyd, bob)
		forfeitNext(ann, bob)
		cyd.send(protocol.TourLeave{})
		followAll(ann)
		ann.send(protocol.TourCorrect{Match: semi, Winner: cyd.id})
		followAll(ann)
		equal(r.t, "the champion", ann.over.Champion, "Ann")
	})
}

func TestTheLargestBracketFitsTheWire(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann := r.tournament(protocol.Settings{Format: bracket.Double, BestOf: 5}, "Ann")[0]
		for i := range 255 {
			ann.send(protocol.AddBot{Name: fmt.Sprint("Sixteen wide ", i), Party: ann.party()})
		}
		followAll(ann)
		ann.refused(protocol.AddBot{Party: ann.party()}, protocol.TourFull)
		ann.send(protocol.TourPause{Paused: true}, protocol.TourStart{})
		followAll(ann)
		built := ann.tour
		ann.comeBack()
		if len(built.Bracket.Matches) != 511 || ann.tour.More || !reflect.DeepEqual(built.Bracket, ann.tour.Bracket) {
			r.t.Fatalf("%d matches by deltas, %d by state", len(built.Bracket.Matches), len(ann.tour.Bracket.Matches))
		}
	})
}

func TestATournamentSurvivesCrashesThroughout(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{BestOf: 3}, "Ann", "Bob", "Cyd")
		ann := players[0]
		ann.send(protocol.AddBot{Party: ann.party()})
		start(players...)
		for moves := 0; !ann.crowned(); moves++ {
			left := 1 + moves%7*7
			playUntil(func() bool { left--; return left < 0 || ann.crowned() }, players...)
			before := ann.tour.Bracket.Clone()
			players[moves%3].act() // which may or may not be played in time
			r.kill()
			r.start()
			for _, p := range players {
				p.comeBack()
			}
			for i, match := range before.Matches {
				for g, game := range match.Games {
					equal(r.t, "an announced game", ann.tour.Bracket.Matches[i].Games[g], game)
				}
			}
		}
		for _, match := range ann.tour.Bracket.Matches {
			equal(r.t, "how a match was decided", match.How, link.Played)
		}
	})
}

func TestARefusedJoinLeavesOneInTheFinishedTournament(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{}, "Cyd", "Dee")
		cyd := players[0]
		start(players...)
		players[1].send(protocol.TourLeave{})
		host, _ := r.duel(protocol.Settings{})
		cyd.refused(protocol.RoomJoin{Code: host.room.Code, Profile: r.profile()}, protocol.Full)
		equal(r.t, "where Cyd is", cyd.comeBack().Inside, cyd.tour.Code)
		cyd.send(protocol.RoomJoin{Code: host.room.Code, As: protocol.Spectator, Profile: r.profile()})
		followAll(cyd)
		equal(r.t, "where Cyd is once admitted", cyd.comeBack().Inside, host.room.Code)
	})
}

func TestAnAccountEntersATournamentOnce(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{Format: bracket.Swiss}, "Ann", "Bob", "Cyd", "Dee")
		account := r.account("Eve")
		first, second := r.owner(account, "{}"), r.owner(account, `{"displayName":"Evie"}`)
		join := protocol.TourJoin{Code: players[0].codes.Entry, Profile: r.profile(), Party: players[0].party()}
		first.send(join)
		second.refused(join, protocol.AlreadyEntered)
		start(players...)
		first.send(protocol.TourLeave{})
		second.refused(join, protocol.AlreadyEntered) // or a latecomer could shed a loss
		join.As = protocol.Spectator
		second.send(join)
		equal(r.t, "who watches", expect[protocol.TourState](second).Spectators[0].Name, "Evie")
	})
}

func TestAKickIsNotShownAsAForfeit(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{}, "Ann", "Bob")
		ann := players[0]
		start(players...)
		playUntil(ann.atStep(1), players...)
		ann.send(protocol.TourKick{ID: players[1].id})
		equal(r.t, "the result", ann.result(), "Ann kicked")
		equal(r.t, "the match", ann.tour.Bracket.Matches[0].How, link.Kicked)

		ann, bob := r.duel(protocol.Settings{})
		r.page(http.MethodPost, "/kick?target="+ann.id, dashboardPassword)
		equal(r.t, "the result of the operator's kick", bob.result(), "Bob kicked")
	})
}
