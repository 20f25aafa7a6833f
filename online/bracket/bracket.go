// Package bracket decides who plays whom in a tournament, and who has won it.
// It has no clock, I/O or randomness: the caller seeds the entrants, opens
// each round and reports each game. A Bracket is plain data that is stored
// and sent as JSON.
package bracket

import (
	"errors"
	"fmt"
	"slices"
)

// Format is a way of pairing entrants.
type Format string

// The formats.
const (
	Single     Format = "single"
	Double     Format = "double"
	RoundRobin Format = "roundrobin"
	Swiss      Format = "swiss"
	// Marathon, which players know as an arena, lasts a fixed time. Entrants come
	// and go, and are paired again as each match ends.
	Marathon Format = "arena"
	// Classic is the knockout of protocol v2 clients: neighbours meet, the odd
	// one out has a bye, and a draw advances A.
	Classic Format = "classic"
)

// Formats lists the formats in rounds that an organiser may choose.
func Formats() []Format { return []Format{Single, Double, RoundRobin, Swiss} }

// Offered reports whether an organiser may choose the format.
func (f Format) Offered() bool { return f == Marathon || slices.Contains(Formats(), f) }

// Knockout reports whether losing puts an entrant out. The other formats rank
// by points.
func (f Format) Knockout() bool { return f != RoundRobin && f != Swiss && f != Marathon }

// MaxEntrants is the largest field that the format takes.
func (f Format) MaxEntrants() int {
	switch f {
	case RoundRobin:
		return 16
	case Marathon:
		return 128
	}
	return 256
}

// MaxMatches is the most that a bracket holds. Only a marathon can reach it.
const MaxMatches = 2048

// version is the version of a Bracket's stored form.
const version = 1

// Refusals. A refused call changes nothing.
var (
	errSettings  = errors.New("unknown format, or not best of 1, 3 or 5")
	errTooFew    = errors.New("fewer than two entrants")
	errTooMany   = errors.New("too many entrants for the format")
	errDuplicate = errors.New("entrant is unnamed or already entered")
	errClosed    = errors.New("too late to enter")
	errNoMatch   = errors.New("no such match")
	ErrState     = errors.New("match is not in a state for that")
	errNotSeated = errors.New("winner does not play in that match")
)

// Entrant is one competitor. Its place in Bracket.Entrants is its seed.
type Entrant struct {
	ID string `json:"id"`
	// Dropped is 0 while in the tournament, else 1 for the first to leave, 2
	// for the second, and so on.
	Dropped int `json:"dropped,omitempty"`
	// Disqualified is set for one whom the organiser banned.
	Disqualified bool `json:"disqualified,omitempty"`
}

// Bracket is a whole tournament. Read its fields; change it by its methods.
type Bracket struct {
	Version  int       `json:"version"`
	Format   Format    `json:"format"`
	BestOf   int       `json:"bestOf"`
	Entrants []Entrant `json:"entrants"`
	// Round is the earliest round in play, or else the last that was: 0 before the first.
	Round int `json:"round"`
	// Rounds is the most rounds that there can be. Those of a top cut count once it is made.
	Rounds int `json:"rounds"`
	// Cut is how many go on from the Swiss rounds to a knockout, or 0.
	Cut int `json:"cut,omitempty"`
	// Closed is set when a marathon starts no more matches.
	Closed bool `json:"closed,omitempty"`
	// Matches holds the match with ID n at index n-1. Swiss adds a round at a
	// time, and a marathon a match; the other formats lay them all out at the start.
	Matches []Match `json:"matches"`
}

// New lays out a tournament for ids, best seed first. Shuffle them for random
// seeding. No match is live yet. A marathon may start with nobody.
func New(format Format, bestOf int, ids []string) (*Bracket, error) {
	switch {
	case format != Classic && !format.Offered(), bestOf != 1 && bestOf != 3 && bestOf != 5:
		return nil, errSettings
	case len(ids) < 2 && format != Marathon:
		return nil, errTooFew
	}
	b := &Bracket{Version: version, Format: format, BestOf: bestOf, Entrants: []Entrant{}}
	for _, id := range ids {
		if err := b.admit(id); err != nil {
			return nil, err
		}
	}
	switch format {
	case Single:
		b.layWinners(seeded(ids))
	case Classic:
		b.layWinners(ids)
	case Double:
		b.layLosers(b.layWinners(seeded(ids)))
	case RoundRobin:
		b.layCircle(ids)
	case Swiss:
		b.Rounds = halvings(len(ids))
	case Marathon:
		b.Round, b.Rounds = 1, 1
	}
	b.seat()
	return b, nil
}

func (b *Bracket) admit(id string) error {
	switch {
	case id == "" || b.seedOf(id) != 0:
		return errDuplicate
	case len(b.Entrants) >= b.Format.MaxEntrants():
		return errTooMany
	}
	b.Entrants = append(b.Entrants, Entrant{ID: id})
	return nil
}

// Clone returns a copy that shares nothing with b.
func (b *Bracket) Clone() *Bracket {
	c := *b
	c.Entrants = slices.Clone(b.Entrants)
	c.Matches = slices.Clone(b.Matches)
	for i := range c.Matches {
		c.Matches[i].Games = slices.Clone(c.Matches[i].Games)
	}
	return &c
}

// seedOf is 1 for the best seed, and 0 for a stranger.
func (b *Bracket) seedOf(id string) int {
	return 1 + slices.IndexFunc(b.Entrants, func(e Entrant) bool { return e.ID == id })
}

func (b *Bracket) dropped(id string) int {
	if seed := b.seedOf(id); seed > 0 {
		return b.Entrants[seed-1].Dropped
	}
	return 0
}

// Match finds a match by its ID.
func (b *Bracket) Match(id int) (Match, bool) {
	if id < 1 || id > len(b.Matches) {
		return Match{}, false
	}
	return b.Matches[id-1], true
}

// Live lists the matches being played. Nobody is in two of them.
func (b *Bracket) Live() []Match {
	var live []Match
	for _, m := range b.Matches {
		if m.State == Live {
			live = append(live, m)
		}
	}
	return live
}

// Next is the match that an entrant is playing, or else their next known one.
func (b *Bracket) Next(id string) (Match, bool) {
	for _, state := range []State{Live, Pending} {
		for _, m := range b.Matches {
			if m.State == state && m.Has(id) {
				return m, true
			}
		}
	}
	return Match{}, false
}

// Over reports whether nothing is left to play.
func (b *Bracket) Over() bool {
	if b.CanEnter() || b.Cut > 0 && !b.CutMade() {
		return false
	}
	return !slices.ContainsFunc(b.Matches, func(m Match) bool { return !m.settled() })
}

// Champion is the winner's id once the tournament is over, else "". A marathon
// in which no match was decided has none.
func (b *Bracket) Champion() string {
	if !b.Over() || len(b.Entrants) == 0 {
		return ""
	}
	if b.Format == Marathon && !slices.ContainsFunc(b.Matches, func(m Match) bool { return m.State == Done }) {
		return ""
	}
	return b.Standings()[0].ID
}

// Out reports whether an entrant has left or been knocked out.
func (b *Bracket) Out(id string) bool {
	return b.dropped(id) > 0 || b.knockedOut()[id] > 0
}

// Check refuses a bracket from outside whose shape New could not have made.
func (b *Bracket) Check() error {
	const maxRounds, maxGames = 32, 5 + maxReplays
	if b.Version != version || len(b.Entrants) > b.Format.MaxEntrants() || len(b.Matches) > MaxMatches || b.Rounds > maxRounds {
		return errors.New("bracket is of another version, or too large")
	}
	if b.Cut != 0 && (b.Format != Swiss || !slices.Contains(Cuts(), b.Cut)) || b.Closed && b.Format != Marathon {
		return errors.New("bracket has what its format does not")
	}
	for i, m := range b.Matches {
		from := []int{m.FromA.Match, m.FromB.Match}
		if m.ID != i+1 || slices.Min(from) < 0 || slices.Max(from) > i || len(m.Games) > maxGames ||
			m.Round < 1 || m.Round > b.Rounds || m.Stage < 0 || m.Stage > m.Round {
			return fmt.Errorf("match %d is out of place", i+1)
		}
	}
	return nil
}
