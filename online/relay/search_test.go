package relay

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/online/protocol"
)

// queue has players search for a battle with random teams.
func queue(players ...*player) {
	for _, p := range players {
		p.send(protocol.QueueJoin{Profile: p.r.profile()})
	}
	followAll(players...)
}

// queueWithTeam has players search with a team that the standard rule admits.
func queueWithTeam(players ...*player) {
	for _, p := range players {
		p.team = p.r.rules.Dealer(nil).Team(len(p.welcome.You.Name))
		p.send(protocol.QueueJoin{Profile: p.r.profile(), Queue: protocol.OwnTeams, Party: p.party()})
	}
	followAll(players...)
}

func wait(length time.Duration, players ...*player) {
	time.Sleep(length)
	followAll(players...)
}

// ownSide is what a player is shown of their own team.
func (p *player) ownSide() string { return fmt.Sprintf("%+v", p.view.Sides[p.side].Party) }

// fillQueues leaves a search and a quick room's battle to be stored.
func (r *rig) fillQueues() {
	queue(r.player("Quin"), r.player("Rae"))
	queueWithTeam(r.player("Sol"))
}

func TestTwoWhoQueueAreDealtTeamsAndRated(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.named("Ann"), r.named("Bob")
		queue(ann)
		equal(r.t, "Ann's search", ann.search, protocol.QueueState{Queue: protocol.RandomTeams, Edition: "test", Since: ann.search.Since, Rating: 1500})
		queue(bob)
		followAll(ann)
		for _, p := range []*player{ann, bob} {
			equal(r.t, "the search", p.search, protocol.QueueState{})
			equal(r.t, "the room", fmt.Sprint(p.room.Stage, " ", p.room.Queue, " ", p.room.Owner, p.room.Settings.Sheets), "battling random preview")
			equal(r.t, "the team's size", len(p.view.Sides[p.side].Party), battle.MaxParty)
		}
		first := ann.ownSide()
		playUntil(ann.finished(1), ann, bob)
		equal(r.t, "the ending", ann.results[0].How, link.Played)

		ann.send(protocol.RoomReady{Party: ann.party()}) // which is passed over
		bob.send(protocol.RoomReady{})
		followAll(ann, bob)
		if len(ann.view.Sides[ann.side].Party) != battle.MaxParty || ann.step != 0 || ann.ownSide() == first {
			r.t.Fatalf("the rematch is at step %d, with %s", ann.step, ann.ownSide())
		}
		part(bob, ann)
		standing, err := r.inside().store.Standing(ann.welcome.You.Account, protocol.Ladder{Edition: "test", Queue: protocol.RandomTeams})
		must(r.t, err)
		equal(r.t, "Ann's rated games", standing.Wins+standing.Losses+standing.Draws, 2)
		equal(r.t, "rooms", r.census().Rooms, 0)
	})
}

func TestTheSearchWidensWithTheWait(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.named("Ann"), r.named("Bob")
		r.beat(ann, bob)
		queueWithTeam(ann, bob)
		equal(r.t, "the gap", ann.search.Rating-bob.search.Rating, 324)
		wait(8*time.Second, ann, bob)
		equal(r.t, "waiting, with a reach of 300", ann.search.Waiting() && bob.search.Waiting(), true)
		wait(2*time.Second, ann, bob)
		equal(r.t, "the rule", ann.room.Rule, ann.welcome.Queues.StandardRule)
		lead := ann.view.Sides[ann.side].Party[0]
		equal(r.t, "Ann's lead", fmt.Sprint(lead.Species, lead.Level), fmt.Sprint(ann.team[0].Species, 50))
	})
}

func TestWhoIsNotPaired(t *testing.T) {
	for name, first := range map[string]func(ann *player){
		"in the other queue": func(ann *player) { queueWithTeam(ann) },
		"no longer queueing": func(ann *player) { queue(ann); ann.send(protocol.QueueLeave{}) },
		"away":               func(ann *player) { queue(ann); ann.drop() },
		"gone to a room": func(ann *player) {
			queue(ann)
			ann.send(protocol.RoomCreate{Profile: ann.r.profile()}, protocol.RoomLeave{})
		},
	} {
		onFakeClock(t, Limits{}, func(r *rig) {
			first(r.player("Ann"))
			bob := r.player("Bob")
			queue(bob)
			wait(40*time.Second, bob)
			equal(r.t, "Bob waiting, with Ann "+name, bob.search.Waiting(), true)
		})
	}
	onFakeClock(t, Limits{}, func(r *rig) {
		account := r.account("Ann")
		desk, phone := r.playerOf(account), r.playerOf(account)
		queue(desk, phone)
		equal(r.t, "one person's two devices waiting", desk.search.Waiting() && phone.search.Waiting(), true)
	})
}

func TestABotIsOfferedAfterFifteenSecondsAndTheSearchGoesOn(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.player("Ann"), r.player("Bob")
		queue(ann)
		wait(protocol.BotOfferAfter-time.Second/4, ann)
		equal(r.t, "the offer, early", ann.search.Bot, "")
		ann.refused(protocol.QueueBot{}, protocol.WrongStage)
		wait(time.Second/4, ann)
		equal(r.t, "the offer", ann.search.Bot, protocol.Skilled)
		time.Sleep(10 * time.Minute)
		equal(r.t, "what a long wait is sent", ann.heard(), "")
		queue(bob)
		followAll(ann)
		equal(r.t, "Ann's battle", ann.match != "" && ann.match == bob.match, true)
	})
}

func TestSomeoneWithABotIsToldOfAPersonAndMaySwitch(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.named("Ann"), r.named("Bob")
		r.beat(ann, bob)
		rating := ann.rated()
		queueWithTeam(ann)
		wait(protocol.BotOfferAfter, ann)
		equal(r.t, "the offer at 1662", ann.search.Bot, protocol.Master)
		ann.send(protocol.QueueBot{Name: "Master bot"})
		followAll(ann)
		equal(r.t, "the opponent", fmt.Sprint(ann.room.Players[1].Name, " ", ann.room.Players[1].Bot), "Master bot true")
		ann.refused(protocol.QueueBot{}, protocol.WrongStage)

		r.crash()
		ann.comeBack()
		bob.comeBack()
		queueWithTeam(bob)
		wait(time.Second, ann, bob)
		equal(r.t, "told, and left to play", ann.search.WithBot && ann.search.Rival && bob.search.Waiting(), true)
		queueWithTeam(ann)
		followAll(bob)
		equal(r.t, "Ann's battle", ann.match, bob.match)
		equal(r.t, "her rating, after leaving a bot", ann.rated(), rating)
		equal(r.t, "rooms", r.census().Rooms, 1)
	})
}

func TestABotsBattleIsPlayedOutAndLeavingItEndsTheSearch(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann := r.player("Ann")
		queue(ann)
		wait(protocol.BotOfferAfter, ann)
		ann.send(protocol.QueueBot{})
		playUntil(ann.finished(1), ann)
		ann.send(protocol.RoomReady{})
		playUntil(ann.atStep(1), ann)
		part(ann)
		wait(pairEvery, ann)
		equal(r.t, "the search", ann.search, protocol.QueueState{})
		equal(r.t, "bots", r.inside().venues.Shared.Bots.Load(), 0)
	})
}

func TestASearchAndADealtBattleSurviveAKill(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.player("Ann"), r.player("Bob")
		queue(ann)
		wait(10*time.Second+time.Second/2, ann)
		r.outage(time.Hour)
		ann.search = protocol.QueueState{}
		ann.comeBack()
		bob.comeBack()
		equal(r.t, "still waiting, with no offer", ann.search.Waiting() && ann.search.Bot == "", true)
		wait(6*time.Second, ann)
		equal(r.t, "the offer, counting the wait before", ann.search.Bot, protocol.Skilled)

		queue(bob)
		playUntil(ann.atStep(1), ann, bob)
		view := ann.view
		r.crash()
		ann.match = "" // as after a relaunch
		ann.comeBack()
		bob.comeBack()
		equal(r.t, "the same battle, and no search", reflect.DeepEqual(ann.view, view) && !ann.search.Waiting(), true)
		part(ann, bob)
		wait(pairEvery, ann, bob)
		equal(r.t, "rooms", r.census().Rooms, 0)
	})
}

func TestADealtTeamIsHiddenFromTheFoeAndFromWatchers(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob, fan := r.player("Ann"), r.player("Bob"), r.player("Fan")
		queue(ann, bob)
		fan.send(protocol.LobbyQuery{})
		entry := latest[protocol.LobbyList](fan.peer).Entries[0]
		equal(r.t, "the lobby's entry", fmt.Sprint(entry.Queue, " ", entry.Open), "random false")
		fan.send(protocol.RoomJoin{Code: entry.Code, As: protocol.Spectator, Profile: r.profile()})
		playUntil(ann.atStep(1), ann, bob, fan)
		knows := func(p *player, move string) bool { return strings.Contains(p.history(), `"`+move+`"`) }
		shown := 0
		for _, move := range r.rules.Dataset().Moves {
			inTeam := func(p *player) bool { return strings.Contains(p.ownSide(), "ID:"+move.ID+" ") }
			if knows(fan, move.ID) || knows(bob, move.ID) != inTeam(bob) || knows(ann, move.ID) != inTeam(ann) {
				r.t.Errorf("%s was given away", move.ID)
			}
			if knows(ann, move.ID) {
				shown++
			}
		}
		equal(r.t, "Ann was shown her own moves, and no seed", shown > 0 && !strings.Contains(ann.history(), "seed\":"), true)
		part(ann, bob)
		followAll(fan)
		equal(r.t, "the watcher's room, once both have left", fan.room.Code, "")
	})
}

func TestWhatAQueueRefuses(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob, cyd := r.player("Ann"), r.player("Bob"), r.player("Cyd")
		other, modded := r.profile(), r.profile()
		other.Edition, modded.Fingerprint = "other", "f00d"
		equal(r.t, "the field", ann.refused(protocol.QueueJoin{Profile: other}, protocol.ProfileMismatch).Field, "version")
		equal(r.t, "the field", ann.refused(protocol.QueueJoin{Profile: modded}, protocol.ProfileMismatch).Field, "fingerprint")
		ann.refused(protocol.QueueJoin{Profile: r.profile(), Queue: "doubles"}, protocol.BadRequest)
		ann.refused(protocol.QueueJoin{Profile: r.profile(), Queue: protocol.OwnTeams}, protocol.PartyIneligible)
		ann.refused(protocol.QueueJoin{Profile: r.profile(), Queue: protocol.OwnTeams, Party: ann.party()}, protocol.PartyIneligible) // of two
		queue(ann)
		ann.refused(protocol.Advertise{Profile: r.profile()}, protocol.WrongStage)
		queue(bob)
		for _, p := range []*player{ann, bob} {
			p.refused(protocol.QueueJoin{Profile: r.profile()}, protocol.AlreadyInRoom)
			p.refused(protocol.RoomClose{}, protocol.NotCreator)
			p.refused(protocol.RoomKick{ID: ann.id}, protocol.NotCreator)
		}
		ann.send(protocol.RoomLeave{})
		cyd.refused(protocol.RoomJoin{Code: bob.room.Code, Profile: r.profile()}, protocol.Full)
		bob.refused(protocol.AddBot{Party: bob.party()}, protocol.NotCreator)
		bob.refused(protocol.RoomReady{}, protocol.WrongStage)
		cyd.send(protocol.RoomCreate{Profile: r.profile()})
		cyd.refused(protocol.QueueJoin{Profile: r.profile()}, protocol.AlreadyInRoom)
	})
}

func TestAPairWaitsForARoomOnAFullRelay(t *testing.T) {
	onFakeClock(t, Limits{Rooms: 1}, func(r *rig) {
		ann, bob, cyd := r.player("Ann"), r.player("Bob"), r.player("Cyd")
		cyd.send(protocol.RoomCreate{Profile: r.profile()})
		queue(ann, bob)
		wait(protocol.BotOfferAfter, ann, bob)
		ann.refused(protocol.QueueBot{}, protocol.RelayFull)
		cyd.send(protocol.RoomClose{})
		wait(pairEvery, ann, bob)
		equal(r.t, "the stage", ann.room.Stage, protocol.Battling)
	})
}

func TestTheQueuePassesOverSomeoneWhoIsBlocked(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, pest, cyd := r.named("Ann"), r.guest("Pest", "one"), r.named("Cyd")
		ann.send(protocol.Ignore{ID: pest.id, Block: true})
		disguised := r.guest("Disguise", "one")
		queue(ann, disguised)
		wait(time.Minute, ann, disguised)
		equal(r.t, "her room", ann.room.Code, "")
		queue(cyd)
		equal(r.t, "the stage of a third player's room", cyd.room.Stage, protocol.Battling)
	})
}
