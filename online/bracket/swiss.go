package bracket

import (
	"cmp"
	"slices"
	"strings"
)

// CanEnter reports whether a latecomer would still get a match: only in Swiss or a marathon.
func (b *Bracket) CanEnter() bool {
	if b.Format == Marathon {
		return !b.Closed
	}
	return b.Format == Swiss && b.Round < b.Rounds && !b.CutMade()
}

// Enter adds a latecomer with no points, who plays from the next round. The
// number of rounds stays as it was announced.
func (b *Bracket) Enter(id string) error {
	if !b.CanEnter() {
		return errClosed
	}
	return b.admit(id)
}

// meetings holds both orders of every pair that has been matched.
type meetings map[[2]string]bool

// pairSwiss adds a round in which neighbours in the standings meet, and nobody
// meets twice. If drops have left no such round, the rounds end early.
func (b *Bracket) pairSwiss() {
	met, paired := meetings{}, map[string]int{}
	for _, m := range b.Matches {
		met[[2]string{m.A, m.B}], met[[2]string{m.B, m.A}] = true, true
		if m.State != Bye {
			paired[m.A]++
			paired[m.B]++
		}
	}
	field, deadEnds := b.remaining(), map[string]bool{}
	// The bye goes to the lowest placed of those who have sat out least. A
	// latecomer has sat out the rounds before, so coming late earns no free win.
	resting := []string{""}
	if len(field)%2 == 1 {
		resting = slices.Clone(field)
		slices.Reverse(resting)
		slices.SortStableFunc(resting, func(x, y string) int { return cmp.Compare(paired[y], paired[x]) })
	}
	for _, bye := range resting {
		playing := slices.DeleteFunc(slices.Clone(field), func(id string) bool { return id == bye })
		if b.Round == 0 {
			playing = folded(playing)
		}
		pairs, ok := met.pair(playing, deadEnds)
		if !ok || len(pairs) == 0 {
			continue
		}
		for _, p := range slices.Backward(pairs) {
			b.add(Match{Round: b.Round + 1, A: p[0], B: p[1]})
		}
		if bye != "" {
			b.add(Match{Round: b.Round + 1, A: bye})
		}
		return
	}
	b.Rounds = b.Round
}

// remaining gives those who have not left, best first.
func (b *Bracket) remaining() (ids []string) {
	for _, s := range b.Standings() {
		if !s.Dropped {
			ids = append(ids, s.ID)
		}
	}
	return ids
}

// folded interleaves the top half with the bottom, so that the best seeds do
// not open against each other.
func folded(ids []string) []string {
	var out []string
	for i, id := range ids[:len(ids)/2] {
		out = append(out, id, ids[len(ids)/2+i])
	}
	return out
}

// pair gives each entrant the nearest new opponent that leaves the rest
// pairable, last pair first. Nobody has met more than eleven others, so any
// 24 can be paired, and the search backtracks only among the last few. deadEnds
// keeps it from trying the same few twice.
func (met meetings) pair(ids []string, deadEnds map[string]bool) ([][2]string, bool) {
	if len(ids) == 0 {
		return nil, true
	}
	key := strings.Join(ids, "\n")
	if deadEnds[key] {
		return nil, false
	}
	for i := 1; i < len(ids); i++ {
		p := [2]string{ids[0], ids[i]}
		if met[p] {
			continue
		}
		if rest, ok := met.pair(slices.Concat(ids[1:i], ids[i+1:]), deadEnds); ok {
			return append(rest, p), true
		}
	}
	deadEnds[key] = true
	return nil, false
}
