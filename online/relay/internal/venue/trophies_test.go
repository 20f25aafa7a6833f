package venue_test

import (
	"strings"
	"testing"

	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

func TestTrophiesTakeThreePeople(t *testing.T) {
	for name, c := range map[string]struct {
		// Entrants are in the order of their seeds, and the better seed wins.
		entrants, want string
	}{
		"two names":                     {"Ann Bob", ""},
		"two names and two programs":    {"Ann Bob Robo Robot", ""},
		"two names and one's own guest": {"Ann Bob Second", ""},
		"two names and a guest":         {"Ann Bob Guest", "Ann Bob"},
		"second by beating a program":   {"Ann Bob Robo Cyd", "Ann"},
	} {
		t.Run(name, func(t *testing.T) {
			r, ids := refereedRig(t), strings.Fields(c.entrants)
			r.found(venue.NewTournament(r.shared, r, r.visitor("Org"), protocol.TourCreate{Profile: r.profile, Playing: new(false)}))
			for _, id := range ids {
				visitor, program := r.visitor(id), strings.HasPrefix(id, "Robo")
				switch {
				case id == "Second":
					visitor.Device = "Ann"
				case id != "Guest" && !program:
					visitor.Account, visitor.Device = id, id
				}
				r.must(r.enterAs(visitor, protocol.TourJoin{Program: program}))
			}
			r.must(organise(r, "Org", venue.Caller.Start, protocol.TourStart{Seeds: ids}))
			for i := len(ids) - 1; i > 0; i-- {
				r.lose(ids[i])
			}
			equal(r, "the champion", r.v.Tournament.Champion, "Ann")
			var winners []string
			for _, w := range r.v.Tournament.Winners {
				winners = append(winners, w.Account)
			}
			equal(r, "who has a trophy", strings.Join(winners, " "), c.want)
		})
	}
}
