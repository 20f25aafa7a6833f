package venue_test

import (
	"testing"
	"time"

	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// tournament is organised by the first entrant, and seeded in this order.
func (r *rig) tournament(settings protocol.Settings, ids ...string) {
	request := protocol.TourCreate{Profile: r.profile, Party: r.party, Settings: settings}
	r.found(venue.NewTournament(r.shared, r, r.visitor(ids[0]), request))
	for _, id := range ids[1:] {
		r.must(r.join(id, protocol.Player))
	}
	r.must(ask(r, ids[0], venue.Organiser, venue.Caller.Start, protocol.TourStart{Seeds: ids}))
}

// playOn plays one battle, which the name that sorts first wins, and waits for the next call.
func (r *rig) playOn() {
	r.t.Helper()
	table := r.v.Tables[0]
	if table.Match == nil {
		r.ready(table.Seats[:]...)
	}
	r.forfeit(max(table.Seats[0], table.Seats[1]))
	r.wait(venue.LongestPause)
}

func TestATournamentRunsToItsChampionThroughRestarts(t *testing.T) {
	inEachDialect(t, func(r *rig) {
		ids := []string{"Eve", "Bob", "Ann", "Dee", "Cyd"}
		r.tournament(protocol.Settings{}, ids...)
		r.refused(r.join("Fay", protocol.Player), protocol.TourStarted)
		for range len(ids) - 1 {
			equal(r, "the stage", r.v.Tournament.Stage, protocol.Running)
			r.must(r.restore(r.stored()))
			for _, id := range ids {
				r.resume(id)
			}
			r.playOn()
		}
		equal(r, "the champion", last[protocol.TourOver](r, "Eve").ChampionID, "Ann")
		equal(r, "the entry in the lobby", r.listing, protocol.Entry{})
	})
}

func TestAnOrganiserWhoLeavesLosesAndHandsOver(t *testing.T) {
	inEachDialect(t, func(r *rig) {
		r.tournament(protocol.Settings{}, "Ann", "Bob")
		r.must(ask(r, "Ann", venue.InTournament, venue.Caller.LeaveTour, protocol.TourLeave{}))
		equal(r, "the organiser", r.v.Owner, "Bob")
		equal(r, "the champion", last[protocol.TourOver](r, "Bob").ChampionID, "Bob")
	})
}

func TestABestOfThreeWaitsForBothPlayersBeforeEachBattle(t *testing.T) {
	r := refereedRig(t)
	r.tournament(protocol.Settings{BestOf: 3}, "Ann", "Bob")
	r.playOn()
	equal(r, "the table after one battle", last[protocol.RoomState](r, "Bob").Stage, protocol.Waiting)
	r.playOn()
	equal(r, "the champion after two", r.v.Tournament.Champion, "Ann")
}

func TestWhoeverIsNotReadyInTimeLoses(t *testing.T) {
	r := refereedRig(t)
	r.tournament(protocol.Settings{NoShow: 30}, "Ann", "Bob")
	r.ready("Bob")
	r.wait(29 * time.Second)
	equal(r, "the champion a second early", r.v.Tournament.Champion, "")
	r.wait(time.Second)
	equal(r, "the champion", r.v.Tournament.Champion, "Bob")
	equal(r, "the ending", r.v.Tournament.Bracket.Matches[0].How, link.NoShow)
}

func TestWhoeverMissesTheCheckInWatches(t *testing.T) {
	r := refereedRig(t)
	r.tournament(protocol.Settings{CheckIn: 60}, "Ann", "Bob", "Cyd")
	r.must(ask(r, "Cyd", venue.InTournament, venue.Caller.CheckIn, protocol.TourCheckIn{}))
	equal(r, "the stage", r.listing.Stage, protocol.CheckingIn)
	r.wait(time.Minute)
	equal(r, "the seats", r.v.Tables[0].Seats, [2]string{"Ann", "Cyd"})
	equal(r, "spectators", r.listing.Spectators, 1)
}

func TestAPauseHoldsBackTheNextRound(t *testing.T) {
	r := refereedRig(t)
	r.tournament(protocol.Settings{}, "Ann", "Bob", "Cyd")
	r.must(ask(r, "Ann", venue.Organiser, venue.Caller.Pause, protocol.TourPause{Paused: true}))
	r.playOn()
	equal(r, "tables while paused", len(r.v.Tables), 0)
	r.must(ask(r, "Ann", venue.Organiser, venue.Caller.Pause, protocol.TourPause{}))
	equal(r, "the final", r.v.Tables[0].Seats, [2]string{"Ann", "Bob"})
}
