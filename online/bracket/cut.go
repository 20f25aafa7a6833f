package bracket

// MaxSwissRounds is the most that an organiser may choose.
const MaxSwissRounds = 12

// Cuts lists the sizes that a top cut may have.
func Cuts() []int { return []int{2, 4, 8, 16, 32} }

// PlanSwiss chooses, before the first round, how many there are and how many of
// the best then play a single elimination. 0 leaves the usual rounds, and no cut.
func (b *Bracket) PlanSwiss(rounds, cut int) {
	if rounds > 0 {
		b.Rounds = rounds
	}
	b.Cut = cut
}

// CutMade reports whether a Swiss tournament has reached its top cut.
func (b *Bracket) CutMade() bool {
	return b.Format == Swiss && len(b.Matches) > 0 && b.Matches[len(b.Matches)-1].Knockout()
}

// SwissRounds is the number of rounds before any top cut.
func (b *Bracket) SwissRounds() int {
	for _, m := range b.Matches {
		if m.Knockout() {
			return m.Round - 1
		}
	}
	return b.Rounds
}

// makeCut seeds the knockout by the standings. It needs two who are still there.
func (b *Bracket) makeCut() {
	field := b.remaining()
	if len(field) < 2 {
		b.Cut = 0
		return
	}
	b.layWinners(seeded(field[:min(len(field), b.Cut)]))
}

// cutSeed is an entrant's place in the standings when the cut was made, from 1,
// or 0 if they are not in it.
func (b *Bracket) cutSeed(id string) int {
	var seats []string
	for _, m := range b.Matches {
		if m.Knockout() && m.Stage == 1 {
			seats = append(seats, m.A, m.B)
		}
	}
	for i, seat := range seats {
		if seat == id {
			return 1 + seedOrder(len(seats))[i]
		}
	}
	return 0
}

// missedCut lists those whose tournament ended with the Swiss rounds.
func (b *Bracket) missedCut() (ids []string) {
	if !b.CutMade() {
		return nil
	}
	made := map[string]bool{}
	for _, m := range b.Matches {
		if m.Knockout() {
			made[m.A], made[m.B] = true, true
		}
	}
	for _, e := range b.Entrants {
		if !made[e.ID] {
			ids = append(ids, e.ID)
		}
	}
	return ids
}
