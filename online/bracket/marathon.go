package bracket

import "slices"

// A marathon has no rounds. Its caller, who has the clock and knows who is
// present, pairs whoever is waiting and closes it when its time is up.

// PairWaiting starts matches between neighbours in the standings. It gives back
// those whom it could not: the odd one out, or two who have just met.
func (b *Bracket) PairWaiting(waiting []string) (left []string) {
	if len(waiting) < 2 {
		return waiting
	}
	var pairs [][2]string
	latest := b.latest()
	for _, s := range b.Standings() {
		if !slices.Contains(waiting, s.ID) {
			continue
		}
		i := slices.IndexFunc(left, func(id string) bool { return latest[id] == 0 || latest[id] != latest[s.ID] })
		if i < 0 {
			left = append(left, s.ID)
			continue
		}
		pairs = append(pairs, [2]string{left[i], s.ID})
		left = slices.Delete(left, i, i+1)
	}
	if last := len(pairs) - 1; len(left) == 2 && last >= 0 {
		pairs = append(pairs[:last], [2]string{pairs[last][0], left[0]}, [2]string{pairs[last][1], left[1]})
		left = nil
	}
	for _, p := range pairs {
		b.Pair(p[0], p[1])
	}
	return left
}

// latest gives the ID of each entrant's last match.
func (b *Bracket) latest() map[string]int {
	latest := map[string]int{}
	for _, m := range b.Matches {
		if m.State != Skipped {
			latest[m.A], latest[m.B] = m.ID, m.ID
		}
	}
	return latest
}

// Pair starts a match between two who have none, unless the marathon is closed.
// The last match that a bracket can hold closes it.
func (b *Bracket) Pair(x, y string) {
	if b.Closed {
		return
	}
	// A withdrawn match's place is used again, so that declining cannot fill the bracket.
	id := 0
	for _, m := range slices.Backward(b.Matches) {
		if m.Has(x) || m.Has(y) {
			break
		}
		if m.State == Skipped {
			id = m.ID
		}
	}
	if id == 0 {
		id = b.add(Match{})
	}
	b.Matches[id-1] = Match{ID: id, Round: 1, A: x, B: y, State: Live}
	b.Closed = len(b.Matches) >= MaxMatches
}

// Unpair withdraws a marathon's live match, as if it had never been called.
func (b *Bracket) Unpair(id int) {
	if m, err := b.find(id, Live, ""); err == nil && b.Format == Marathon {
		*m = Match{ID: id, Round: m.Round, State: Skipped}
	}
}

// Close ends a marathon's pairing. It is over once its live matches are.
func (b *Bracket) Close() { b.Closed = true }

// Return brings back to a marathon one who had left it, with their record. They
// may have another id by now.
func (b *Bracket) Return(former, id string) {
	b.Entrants[b.seedOf(former)-1] = Entrant{ID: id}
	rename := func(seats ...*string) {
		for _, seat := range seats {
			if *seat == former {
				*seat = id
			}
		}
	}
	for i := range b.Matches {
		m := &b.Matches[i]
		rename(&m.A, &m.B, &m.Winner)
		for g := range m.Games {
			rename(&m.Games[g].Winner)
		}
	}
}
