package bracket

import (
	"slices"

	"linklings/link"
)

// OpenReady opens every match that can be played now, and returns them. A
// knockout's can as soon as both its players are known; others wait for NextRound.
func (b *Bracket) OpenReady() (opened []Match) {
	if !b.Format.Knockout() && !b.CutMade() {
		opened = b.reopen()
		opened = append(opened, b.NextRound()...)
	}
	for i := range b.Matches {
		m := &b.Matches[i]
		b.seatMatch(m)
		if m.State != Pending || !m.Knockout() || !b.known(m.FromA) || !b.known(m.FromB) {
			continue
		}
		b.open(m)
		if m.State == Live {
			opened = append(opened, *m)
		}
	}
	if live := b.Live(); len(live) > 0 {
		b.Round = slices.MinFunc(live, func(x, y Match) int { return x.Round - y.Round }).Round
	}
	return opened
}

func (b *Bracket) known(from Source) bool {
	return from.Match == 0 || b.Matches[from.Match-1].settled()
}

// NextRound opens the next round and returns the matches that became live. It
// settles byes and walkovers, and passes over rounds that hold nothing else.
// It does nothing while a match is live; otherwise it returns none only when
// the tournament is over. A marathon has no rounds to open.
func (b *Bracket) NextRound() []Match {
	if len(b.Live()) > 0 || b.Format == Marathon {
		return nil
	}
	for !b.Over() {
		switch {
		case b.CanEnter():
			b.pairSwiss()
		case b.Cut > 0 && !b.CutMade():
			b.makeCut()
		}
		b.openEarliest()
		if live := b.Live(); len(live) > 0 {
			return live
		}
	}
	return nil
}

// openEarliest may go back to an earlier round, if a correction undid matches in it.
func (b *Bracket) openEarliest() {
	round := 0
	for _, m := range b.Matches {
		if m.State == Pending && (round == 0 || m.Round < round) {
			round = m.Round
		}
	}
	for i := range b.Matches {
		m := &b.Matches[i]
		if m.State == Pending && m.Round == round {
			b.open(m)
		}
	}
	b.seat()
}

// open makes a match live, unless it is a bye or a walkover.
func (b *Bracket) open(m *Match) {
	b.Round = m.Round
	if m.A == "" || m.B == "" {
		m.State, m.Winner = Bye, m.A+m.B
		return
	}
	m.State = Live
	b.walkOver(m)
}

// walkOver settles a live match that someone has dropped out of.
func (b *Bracket) walkOver(m *Match) {
	leftA, leftB := b.dropped(m.A), b.dropped(m.B)
	switch {
	case leftA == 0 && leftB == 0:
	case leftA > 0 && leftB > 0 && !m.Knockout():
		m.finish("", link.Dropped)
	case leftA == 0 || leftB > 0 && leftA > leftB:
		m.finish(m.A, link.Dropped)
	default:
		m.finish(m.B, link.Dropped)
	}
}

func (m *Match) finish(winner string, how link.Ending) {
	m.State, m.Winner, m.How, m.Drawn = Done, winner, how, false
}

// seat carries results forward into the matches that they feed.
func (b *Bracket) seat() {
	for i := range b.Matches {
		b.seatMatch(&b.Matches[i])
	}
}

func (b *Bracket) seatMatch(m *Match) {
	if m.State != Pending {
		return
	}
	if m.FromA.Match > 0 {
		m.A = b.occupant(m.FromA)
	}
	if m.FromB.Match > 0 {
		m.B = b.occupant(m.FromB)
	}
	if m.Section == Final && m.Stage == 2 {
		if first, _ := b.Match(m.ID - 1); first.State == Done && first.Winner == first.A {
			m.State, m.A, m.B = Skipped, "", ""
		}
	}
}

func (b *Bracket) occupant(from Source) string {
	if from.Loser {
		return b.Matches[from.Match-1].loser()
	}
	return b.Matches[from.Match-1].Winner
}

func (b *Bracket) betterSeed(m *Match) string {
	seedOf := b.seedOf
	if b.CutMade() {
		seedOf = b.cutSeed
	}
	if seedOf(m.A) < seedOf(m.B) {
		return m.A
	}
	return m.B
}

// find checks that a match is in a state, and that winner is "" or plays in it.
func (b *Bracket) find(id int, state State, winner string) (*Match, error) {
	m, ok := b.Match(id)
	switch {
	case !ok:
		return nil, errNoMatch
	case m.State != state:
		return nil, ErrState
	case winner != "" && !m.Has(winner):
		return nil, errNotSeated
	}
	return &b.Matches[id-1], nil
}

// Report records one game of a live match and returns the match. If that is
// still live, its players have another game to play.
func (b *Bracket) Report(id int, g Battle) (Match, error) {
	m, err := b.find(id, Live, g.Winner)
	if err != nil {
		return Match{}, err
	}
	switch {
	case g.Winner == "" && b.Format == Classic:
		g.Winner = m.A
	case g.Winner == "" && m.Knockout() && m.Wins("") >= maxReplays:
		g.Winner, g.How = b.betterSeed(m), link.BySeed
	}
	m.Games = append(slices.Clip(m.Games), g)
	lead := m.Wins(m.A) - m.Wins(m.B)
	left := b.BestOf - len(m.Games)
	if m.Knockout() {
		left += m.Wins("")
	}
	switch {
	case lead > left:
		m.finish(m.A, g.How)
	case -lead > left:
		m.finish(m.B, g.How)
	case left == 0:
		m.finish("", g.How)
		m.Drawn = true
	}
	b.seat()
	return *m, nil
}

// Award ends a live match at once, whatever its score, as for a no-show. With
// winner "" both forfeit: both lose, but a knockout advances the better seed.
func (b *Bracket) Award(id int, winner string, how link.Ending) error {
	m, err := b.find(id, Live, winner)
	if err != nil {
		return err
	}
	if winner == "" && m.Knockout() {
		winner = b.betterSeed(m)
	}
	m.finish(winner, how)
	b.seat()
	return nil
}

// Drop takes an entrant out for good. They lose their live match, and each later
// one as it comes. With nothing left to play, leaving changes nothing.
func (b *Bracket) Drop(id string) {
	seed := b.seedOf(id)
	if seed == 0 || b.finishedFor(id) || b.dropped(id) > 0 {
		return
	}
	order := 0
	for _, e := range b.Entrants {
		order = max(order, e.Dropped)
	}
	b.Entrants[seed-1].Dropped = order + 1
	if m, ok := b.Next(id); ok && m.State == Live {
		b.walkOver(&b.Matches[m.ID-1])
		b.seat()
	}
}

// finishedFor reports that an entrant can have no more matches. In a knockout a
// correction may bring anyone back.
func (b *Bracket) finishedFor(id string) bool {
	if b.Format.Knockout() || b.CanEnter() || b.Cut > 0 {
		return b.Over() || slices.Contains(b.missedCut(), id)
	}
	return !slices.ContainsFunc(b.Matches, func(m Match) bool { return m.Has(id) && !m.settled() && m.Opponent(id) != "" })
}

// Disqualify puts an entrant last in a format that ranks by points, unless it is
// over. It does not Drop them.
func (b *Bracket) Disqualify(id string) {
	if seed := b.seedOf(id); seed > 0 && !b.Over() {
		b.Entrants[seed-1].Disqualified = true
	}
}

// Correct replaces the result of a done match and marks it link.Corrected.
// Winner "" is a draw, which a knockout refuses. In a knockout, every match
// that followed from the old result is wiped, even a live one, and will be opened
// again. A Swiss round or a top cut that has been made stays as it is.
func (b *Bracket) Correct(id int, winner string) error {
	m, err := b.find(id, Done, winner)
	if err != nil {
		return err
	}
	if winner == "" && m.Knockout() {
		return errNotSeated
	}
	changed := m.Winner != winner
	m.finish(winner, link.Corrected)
	m.Drawn = winner == ""
	if changed {
		b.wipeAfter(id)
	}
	return nil
}
