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

// pairMarathon gives the matches that it starts. Bots only fill in, and meet
// each other only when no person is taking part: they are too quick to score against.
func (t *tournament) pairMarathon() []bracket.Match {
	b := t.Bracket
	var people, bots []string
	takingPart := 0
	for _, e := range b.Entrants {
		m := t.Venue.Member(e.ID)
		if e.Dropped > 0 || m.Gone {
			continue
		}
		available := m.Online() && !m.Resting
		if !m.Bot && (available || m.Seated()) {
			takingPart++
		}
		switch {
		case m.Seated() || !available:
		case m.Bot:
			bots = append(bots, m.ID)
		default:
			people = append(people, m.ID)
		}
	}
	othersAtPlay := takingPart > len(people)
	if !slices.ContainsFunc(b.Entrants, func(e bracket.Entrant) bool { return !t.Venue.Member(e.ID).Bot }) {
		people, bots = bots, nil
	}
	if left := b.PairWaiting(people); !t.waitsOn(left, othersAtPlay) {
		t.makeDo(left, bots)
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
