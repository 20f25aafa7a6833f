package refereed

import (
	"math/rand/v2"
	"slices"
	"time"

	"linklings/online/bracket"
)

// patience is how long a marathon's player waits for someone new to come out of
// a battle, before getting a bot or the opponent whom they have just met.
const patience = 10 * time.Second

// leftOver is the one or two whom a marathon has nobody new for.
type leftOver struct {
	ids   []string
	until time.Time // the end of their patience, or zero once that has passed
}

// pairMarathon gives the matches that it starts. Bots only fill in, unless no
// person has entered: against each other they would score too quickly.
func (t *tournament) pairMarathon() []bracket.Match {
	b := t.Bracket
	hasPeople := slices.ContainsFunc(b.Entrants, func(e bracket.Entrant) bool { return !t.Venue.Member(e.ID).Bot })
	var free, fillers []string
	othersAtPlay := false
	for _, e := range b.Entrants {
		m := t.Venue.Member(e.ID)
		fillsIn := m.Bot && hasPeople
		switch {
		case m.Seated():
			othersAtPlay = othersAtPlay || !fillsIn
		case e.Dropped > 0 || m.Gone || m.Resting || !m.Online():
		case fillsIn:
			fillers = append(fillers, m.ID)
		default:
			free = append(free, m.ID)
		}
	}
	left := b.PairWaiting(free)
	if !t.waitsOn(left, othersAtPlay) {
		t.makeDo(left, fillers)
	}
	return slices.DeleteFunc(b.Live(), func(m bracket.Match) bool { return t.Venue.Member(m.A).Seated() })
}

// waitsOn reports whether those left over should wait a little longer.
func (t *tournament) waitsOn(left []string, othersAtPlay bool) bool {
	v := t.Venue
	slices.Sort(left)
	switch {
	case len(left) == 0 || !othersAtPlay:
		t.left = leftOver{}
	case !slices.Equal(left, t.left.ids):
		t.left = leftOver{left, v.Now().Add(patience)}
	case v.Reached(t.left.until):
		t.left.until = time.Time{}
	}
	return !t.left.until.IsZero()
}

// makeDo gives those left over a bot each, or else each other.
func (t *tournament) makeDo(left, bots []string) {
	switch {
	case len(bots) >= len(left):
		rand.Shuffle(len(bots), func(i, j int) { bots[i], bots[j] = bots[j], bots[i] })
		for i, id := range left {
			t.Bracket.Pair(id, bots[i])
		}
	case len(left) == 2:
		t.Bracket.Pair(left[0], left[1])
	default:
		return
	}
	t.left = leftOver{}
}
