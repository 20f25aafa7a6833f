package bracket

import (
	"slices"

	"linklings/link"
)

// State is how far a match has got.
type State string

// The states of a match.
const (
	Pending State = "pending"
	Live    State = "live"
	Done    State = "done"
	// Bye is a match with one entrant, who is its Winner, or with none.
	Bye State = "bye"
	// Skipped is a second grand final that was not needed, or a marathon's match
	// that was withdrawn.
	Skipped State = "skipped"
)

// Section is a part of a knockout bracket.
type Section string

// The sections. Single elimination and a top cut have only Winners.
const (
	Winners Section = "winners"
	Losers  Section = "losers"
	// Final holds the grand final at stage 1, and at stage 2 the one that
	// follows if the unbeaten finalist loses it.
	Final Section = "final"
)

// maxReplays is how many drawn games a knockout match plays again. A further
// draw counts for the better seed.
const maxReplays = 2

// Source says where a seat's occupant comes from. Match is 0 if they were
// seated there directly.
type Source struct {
	Match int  `json:"match,omitempty"`
	Loser bool `json:"loser,omitempty"`
}

// Battle is one battle of a match.
type Battle struct {
	Winner string      `json:"winner,omitempty"` // "" for a draw
	How    link.Ending `json:"how"`
	Replay string      `json:"replay,omitempty"` // the code to fetch it by
}

// Match is a series of games between two entrants.
type Match struct {
	ID      int     `json:"id"`
	Round   int     `json:"round"`
	Section Section `json:"section,omitempty"`
	// Stage counts the columns of its section from 1.
	Stage int    `json:"stage,omitempty"`
	FromA Source `json:"fromA,omitzero"`
	FromB Source `json:"fromB,omitzero"`
	// A and B are "" for a seat that is empty, or not yet decided.
	A     string   `json:"a,omitempty"`
	B     string   `json:"b,omitempty"`
	State State    `json:"state"`
	Games []Battle `json:"games,omitempty"`
	// Winner is "" in a done match that was Drawn, or that both forfeited.
	Winner string      `json:"winner,omitempty"`
	Drawn  bool        `json:"drawn,omitempty"`
	How    link.Ending `json:"how,omitempty"`
}

// Knockout reports whether the match must have a winner, who goes on.
func (m Match) Knockout() bool { return m.Section != "" }

// Has reports whether an entrant has a seat in the match.
func (m Match) Has(id string) bool { return id != "" && (m.A == id || m.B == id) }

// Opponent is whoever sits opposite id.
func (m Match) Opponent(id string) string {
	if id == m.A {
		return m.B
	}
	return m.A
}

// Wins counts the games that id has won. Wins("") counts the draws.
func (m Match) Wins(id string) int {
	n := 0
	for _, g := range m.Games {
		if g.Winner == id {
			n++
		}
	}
	return n
}

// Equal reports whether nothing differs, so that only changed matches need be sent.
func (m Match) Equal(o Match) bool {
	return m.ID == o.ID && m.A == o.A && m.B == o.B && m.State == o.State &&
		m.Winner == o.Winner && m.Drawn == o.Drawn && m.How == o.How && slices.Equal(m.Games, o.Games)
}

func (m Match) settled() bool { return m.State != Pending && m.State != Live }

func (m Match) loser() string {
	if m.State != Done || m.Winner == "" {
		return ""
	}
	return m.Opponent(m.Winner)
}
