package relay

import (
	"net/http"
	"net/url"
	"testing"
	"time"

	"linklings/battle"
	"linklings/online/protocol"
)

func TestTheOperatorHandsATournamentOverForGood(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{}, "Ann", "Bob")
		ann, bob := players[0], players[1]
		path := "/rooms/" + ann.codes.Code + "/organiser"
		equal(r.t, "the status for a stranger", r.post(path, url.Values{"target": {"nobody"}}).Code, http.StatusNotFound)
		equal(r.t, "the status", r.post(path, url.Values{"target": {bob.id}}).Code, http.StatusSeeOther)
		followAll(ann, bob)
		r.crash()
		ann.comeBack()
		bob.comeBack()
		equal(r.t, "the codes handed over", bob.codes, ann.codes)
		ann.refused(protocol.TourClose{}, protocol.NotCreator)
	})
}

func TestAnOrganisersChangesSurviveACrash(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{}, "Ann", "Bob", "Cyd")
		ann, bob, cyd := players[0], players[1], players[2]
		edit := ann.tour.Terms()
		edit.Note, edit.Rule.BannedSpecies = "No favourites", battle.Ban(bob.team[0].Species)
		ann.send(protocol.TourAppoint{ID: bob.id})
		ann.send(protocol.TourKick{ID: cyd.id, Ban: true})
		ann.send(edit)
		followAll(players...)
		r.crash()
		bob.comeBack()
		equal(r.t, "the terms", bob.tour.Terms(), edit)
		equal(r.t, "Bob needs a team", bob.tour.Players[1].NeedsTeam, true)
		bob.refused(protocol.TourTeam{Party: bob.party()}, protocol.PartyIneligible)
		bob.send(protocol.TourReadmit{ID: cyd.id})
		followAll(bob)
		cyd.comeBack()
		cyd.send(protocol.TourJoin{Code: bob.codes.Watch, As: protocol.Spectator, Profile: r.profile()})
		followAll(cyd, bob)
		equal(r.t, "those watching", bob.tour.Watching, 1)
	})
}

func TestTheCreatorTakesOverAgainAfterALongAbsence(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{}, "Ann", "Bob")
		ann, bob := players[0], players[1]
		ann.drop()
		for range 30 {
			time.Sleep(10 * time.Second)
			followAll(bob)
		}
		equal(r.t, "the stand-in", bob.tour.Organiser, bob.id)
		ann.comeBack()
		equal(r.t, "the organiser", ann.tour.Organiser, ann.id)
	})
}
