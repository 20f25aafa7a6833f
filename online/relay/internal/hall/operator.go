package hall

import (
	"cmp"
	"slices"
	"time"

	"linklings/online/bracket"
	"linklings/online/protocol"
)

// Summary is a hall as its relay's operator sees it.
type Summary struct {
	Code     string
	Dialect  Dialect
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
	Playing, Online, Gone bool
}

// Fixture is a match of a bracket, with names for ids.
type Fixture struct {
	Round        int
	Section      bracket.Section
	A, B, Winner string
	State        bracket.State
	How          string
}

func (h *Hall) summary() Summary {
	entry, _ := h.entry()
	return Summary{Code: h.Code, Dialect: h.Dialect, Public: h.Public, Created: h.Created, Disputes: h.Disputes, Entry: entry}
}

// Survey gives up to most halls after skipping some, tournaments first and then
// the newest.
func (w *World) Survey(skip, most int) []Summary {
	halls := w.all()
	rank := func(h *Hall) int {
		if h.Tour != nil {
			return 0
		}
		return 1
	}
	slices.SortFunc(halls, func(a, b *Hall) int {
		return cmp.Or(rank(a)-rank(b), b.Created.Compare(a.Created), cmp.Compare(a.Code, b.Code))
	})
	var found []Summary
	for _, h := range halls[min(skip, len(halls)):min(skip+most, len(halls))] {
		_ = h.do(func() error {
			found = append(found, h.summary())
			return nil
		})
	}
	return found
}

// Inspect gives all about one hall.
func (w *World) Inspect(code string) (s Summary, found bool) {
	h, _, err := w.find(code, protocol.NotFound)
	if err != nil {
		return s, false
	}
	_ = h.do(func() error {
		s, found = h.summary(), true
		for _, m := range h.Members {
			s.Members = append(s.Members, Attendee{m.Person, m.Playing, m.online(), m.Gone})
		}
		if h.Tour != nil && h.Tour.Bracket != nil {
			for _, m := range h.Tour.Bracket.Matches {
				s.Matches = append(s.Matches, Fixture{m.Round, m.Section, h.nameOf(m.A), h.nameOf(m.B), h.nameOf(m.Winner), m.State, m.How})
			}
		}
		return nil
	})
	return s, found
}

// Close closes a hall, calling off its games.
func (w *World) Close(code string) {
	if h, _, err := w.find(code, protocol.NotFound); err == nil {
		_ = h.do(func() error {
			h.callOff()
			h.close(protocol.Closed)
			return nil
		})
	}
}
