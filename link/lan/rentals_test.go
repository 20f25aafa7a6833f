package lan

import (
	"testing"

	"linklings/battle"
)

func rentalOf(game Content, id string, seed int) battle.Rental {
	rental := battle.Rental{ID: id}
	for _, c := range game.Rules.RandomTeam(seed, 2, 50) {
		rental.Members = append(rental.Members, battle.RentalMember{Species: c.Species, Moves: []string{c.Moves[0].ID}})
	}
	return rental
}

func TestUsualTermsHoldBothToRentalsThatBothHave(t *testing.T) {
	hosts, guests := gameOf(t, 1), gameOf(t, 1)
	hosts.Rentals = []battle.Rental{rentalOf(hosts, "changed", 1), rentalOf(hosts, "same", 2)}
	guests.Rentals = []battle.Rental{rentalOf(hosts, "changed", 3), rentalOf(hosts, "same", 2)}
	host, guest := pair(t, player("Ann", hosts), player("Bo", guests), direct)
	game, terms := host.status().Peer.UsualTerms()
	if !terms.Rentals || len(game.Rentals) != 1 || game.Rentals[0].ID != "same" {
		t.Fatalf("%+v with %+v", terms, game.Rentals)
	}
	rented := randomTeam(game, terms)
	agree(host, guest, terms, [2][]battle.Creature{rented, rented})[0].Match.Forfeit()
	host.reach(Linked)

	host.Propose(terms, Stake{Party: rented})
	guest.reach(Proposed)
	guest.actor.Do(func() {
		guest.send(accept{2, guest.seal(Stake{Party: []battle.Creature{rented[0], rented[0]}})})
		guest.send(guest.deal.team)
	})
	host.hear("link.terms.not_rented")
}
