package bracket

import (
	"slices"

	"linklings/link"
)

// Reinstate undoes Drop and Disqualify. A match that the entrant lost by being
// put out is opened again, unless play has gone on from it: in a knockout, a
// battle has been decided in a match that follows; otherwise, the round is over.
func (b *Bracket) Reinstate(id string) {
	seed := b.seedOf(id)
	if seed == 0 {
		return
	}
	b.Entrants[seed-1] = Entrant{ID: id}
	for i := range b.Matches {
		m := &b.Matches[i]
		forfeited := m.State == Done && m.Has(id) && m.Winner != id && (m.How == link.Kicked || m.How == link.Dropped)
		if !forfeited || b.goneOnFrom(m) {
			continue
		}
		if last := len(m.Games) - 1; last >= 0 && m.Games[last].How == link.Kicked {
			m.Games = slices.Clip(m.Games[:last])
		}
		m.State, m.Winner, m.How = Pending, "", ""
		b.wipeAfter(m.ID)
	}
}

func (b *Bracket) goneOnFrom(m *Match) bool {
	if !m.Knockout() {
		return b.Format == Marathon || b.CutMade() || m.Round != b.Round
	}
	return slices.ContainsFunc(b.following(m.ID), func(later *Match) bool { return len(later.Games) > 0 })
}

// following lists the matches whose players depend on a match's result.
func (b *Bracket) following(id int) (matches []*Match) {
	feeds := map[int]bool{id: true}
	for i := id; i < len(b.Matches); i++ {
		if later := &b.Matches[i]; feeds[later.FromA.Match] || feeds[later.FromB.Match] {
			feeds[later.ID], matches = true, append(matches, later)
		}
	}
	return matches
}

// wipeAfter has all that followed from a match's old result wait to be played again.
func (b *Bracket) wipeAfter(id int) {
	for _, later := range b.following(id) {
		later.State, later.Games, later.Winner, later.How = Pending, nil, "", ""
	}
	b.seat()
}

// reopen makes live the matches that Reinstate has put back into the round in play.
func (b *Bracket) reopen() (opened []Match) {
	for i := range b.Matches {
		m := &b.Matches[i]
		if m.State != Pending || m.Round != b.Round {
			continue
		}
		b.open(m)
		if m.State == Live {
			opened = append(opened, *m)
		}
	}
	return opened
}
