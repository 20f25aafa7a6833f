package relay

import (
	"fmt"
	"testing"
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

func testLadder() protocol.Ladder { return protocol.Ladder{Edition: "test", Queue: protocol.OwnTeams} }

// named is a player who has claimed their name.
func (r *rig) named(name string) *player {
	r.t.Helper()
	return r.playerOf(r.account(name))
}

func (r *rig) playerOf(account protocol.Account) *player {
	r.t.Helper()
	return &player{peer: r.owner(account, "{}"), team: r.rules.RandomTeam(int(account.Name[0]), 2, 50), step: -1}
}

// meet starts a battle in a new room, which is rated if it has a queue.
func (r *rig) meet(host, guest *player, queue protocol.Queue, public bool) {
	r.t.Helper()
	host.send(protocol.RoomCreate{Profile: r.profile(), Public: &public})
	followAll(host)
	guest.send(protocol.RoomJoin{Code: host.room.Code, Profile: r.profile()}, protocol.RoomReady{Party: guest.party()})
	host.send(protocol.RoomReady{Party: host.party()})
	followAll(host, guest)
	r.markAsQueued(host.room.Code, queue)
}

// markAsQueued comes once a room's battle has begun, since a queue's room admits nobody.
func (r *rig) markAsQueued(code string, queue protocol.Queue) {
	r.inside().venues.Visit(code, func(v *venue.Venue) {
		v.Queue = queue
		v.Changed()
	})
}

// beat has a rated game end with the loser walking out.
func (r *rig) beat(winner, loser *player) {
	r.t.Helper()
	r.meet(winner, loser, protocol.OwnTeams, false)
	part(loser, winner)
}

func part(players ...*player) {
	for _, p := range players {
		p.send(protocol.RoomLeave{})
	}
	followAll(players...)
}

// rated words a player's standing on the test's ladder.
func (p *player) rated() string {
	p.t.Helper()
	s, err := p.r.inside().store.Standing(p.welcome.You.Account, testLadder())
	must(p.t, err)
	return fmt.Sprintf("%d %d-%d-%d", store.Round(s.Value), s.Wins, s.Losses, s.Draws)
}

const unrated = "1500 0-0-0"

// fillCareers puts a row in each table of ratings and history.
func (r *rig) fillCareers() {
	r.beat(r.named("Rated"), r.named("Rival"))
	r.final(true, r.named("First"), r.named("Second"))()
	must(r.t, operator{r.inside().Relay}.EndSeason(1))
}

func TestLeavingIsALossThatIsRatedOnce(t *testing.T) {
	for how, leave := range map[string]func(*player){
		"forfeiting":   func(p *player) { p.send(protocol.Forfeit{Match: p.match}, protocol.Forfeit{Match: p.match}) },
		"walking out":  func(p *player) { p.send(protocol.RoomLeave{}) },
		"a new hello":  func(p *player) { p.send(refereedHello("Other")) },
		"staying away": func(p *player) { p.r.cut(p.peer); time.Sleep(10 * time.Minute) },
	} {
		t.Run(how, func(t *testing.T) {
			onFakeClock(t, Limits{}, func(r *rig) {
				ann, bob := r.named("Ann"), r.named("Bob")
				r.meet(ann, bob, protocol.OwnTeams, false)
				r.crash()
				ann.comeBack()
				bob.comeBack()
				leave(ann)
				r.crash()
				equal(r.t, "the ratings", ann.rated()+", "+bob.rated(), "1338 0-1-0, 1662 1-0-0")
			})
		})
	}
}

func TestOnlyAQueuesGamesBetweenTwoNamesAreRated(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		account := r.account("Ann")
		ann, bob := r.playerOf(account), r.named("Bob")
		r.beat(ann, r.player("Guest"))
		equal(r.t, "after a guest", ann.rated(), unrated)
		r.beat(ann, r.playerOf(account))
		equal(r.t, "after her own second device", ann.rated(), unrated)

		r.meet(ann, bob, "", true)
		part(bob, ann)
		equal(r.t, "after a room of her own", ann.rated(), unrated)

		r.meet(ann, bob, protocol.OwnTeams, false)
		r.inside().venues.Close(ann.room.Code)
		followAll(ann, bob)
		equal(r.t, "after a game that was called off", ann.rated(), unrated)

		ann.send(protocol.RoomCreate{Profile: r.profile()})
		ann.send(protocol.AddBot{Party: bob.party()}, protocol.RoomReady{Party: ann.party()})
		followAll(ann)
		r.markAsQueued(ann.room.Code, protocol.OwnTeams)
		part(ann)
		equal(r.t, "results", len(ann.results), 5)
		equal(r.t, "after a bot", ann.rated(), unrated)
	})
}

func TestTwoNamesHaveOnlyAFewRatedGames(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.named("Ann"), r.named("Bob")
		for range 3 {
			r.beat(ann, bob)
		}
		farmed := ann.rated()
		equal(r.t, "her record", farmed[5:], "3-0-0")
		r.beat(ann, bob)
		r.beat(bob, ann)
		equal(r.t, "after more games that day", ann.rated(), farmed)
		r.beat(ann, r.named("Cyd"))
		equal(r.t, "after someone else", ann.rated()[5:], "4-0-0")
	})
}
