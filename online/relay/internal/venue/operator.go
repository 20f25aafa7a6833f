package venue

import (
	"time"

	"linklings/link"
	"linklings/online/bracket"
	"linklings/online/protocol"
)

// Summary is a venue as its relay's operator sees it.
type Summary struct {
	Code     string
	Dialect  string
	Public   bool
	Created  time.Time
	Disputes int
	Entry    protocol.Entry
	// Members and Matches are filled in by Inspect alone.
	Members []Attendee
	Matches []Fixture
}

// Attendee is a member, as the operator sees them.
type Attendee struct {
	protocol.Person
	Playing, Online, Gone, Held, Program bool
	// These are for tournaments.
	Organiser, CoOrganiser, MayOrganise bool
}

// Fixture is a match of a bracket, with names for ids.
type Fixture struct {
	Round        int
	Section      bracket.Section
	A, B, Winner string
	State        bracket.State
	How          link.Ending
}

// Summary leaves out the members and the bracket.
func (v *Venue) Summary() Summary {
	entry, _ := v.entry()
	return Summary{Code: v.Code, Dialect: v.DialectName, Public: v.Public, Created: v.Created, Disputes: v.Disputes, Entry: entry}
}

// Inspect gives the whole summary.
func (v *Venue) Inspect() Summary {
	s := v.Summary()
	for _, m := range v.Members {
		a := Attendee{Person: m.Person, Playing: m.Playing, Online: m.Online(), Gone: m.Gone, Held: m.Held, Program: m.Program}
		if v.Tournament != nil {
			a.Organiser, a.CoOrganiser, a.MayOrganise = m.ID == v.Owner, m.CoOrganiser, m.mayOrganise()
		}
		s.Members = append(s.Members, a)
	}
	if v.Tournament != nil && v.Tournament.Bracket != nil {
		for _, m := range v.Tournament.Bracket.Matches {
			s.Matches = append(s.Matches, Fixture{m.Round, m.Section, v.nameOf(m.A), v.nameOf(m.B), v.nameOf(m.Winner), m.State, m.How})
		}
	}
	return s
}

func (v *Venue) nameOf(id string) string {
	if m := v.byID[id]; m != nil {
		return m.Name
	}
	return ""
}
