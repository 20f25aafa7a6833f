package bracket

import "math/bits"

// halvings is how many rounds reduce n entrants to one.
func halvings(n int) int { return bits.Len(uint(n - 1)) }

// seedOrder gives each seat of a knockout for n its seed, from 0, so that the best meet last.
func seedOrder(n int) []int {
	order := []int{0}
	for range halvings(n) {
		var next []int
		for _, seed := range order {
			next = append(next, seed, 2*len(order)-1-seed)
		}
		order = next
	}
	return order
}

// seeded puts ids in their seats. The best seeds get the byes, which are "".
func seeded(ids []string) []string {
	order := seedOrder(len(ids))
	seats := make([]string, len(order))
	for i, seed := range order {
		if seed < len(ids) {
			seats[i] = ids[seed]
		}
	}
	return seats
}

// add appends a match, no earlier than the round after those that feed it.
func (b *Bracket) add(m Match) int {
	m.ID, m.State, m.Round = len(b.Matches)+1, Pending, max(m.Round, 1)
	for _, from := range []Source{m.FromA, m.FromB} {
		if from.Match > 0 {
			m.Round = max(m.Round, b.Matches[from.Match-1].Round+1)
		}
	}
	b.Matches = append(b.Matches, m)
	b.Rounds = max(b.Rounds, m.Round)
	return m.ID
}

// layWinners builds a knockout tree and returns its matches stage by stage.
func (b *Bracket) layWinners(seats []string) [][]int {
	var first []int
	for i := 0; i < len(seats); i += 2 {
		m := Match{Round: b.Round + 1, Section: Winners, Stage: 1, A: seats[i]}
		if i+1 < len(seats) {
			m.B = seats[i+1]
		}
		first = append(first, b.add(m))
	}
	stages := [][]int{first}
	for last := first; len(last) > 1; {
		last = b.halve(Winners, len(stages)+1, sources(last, false))
		stages = append(stages, last)
	}
	return stages
}

func sources(matches []int, loser bool) []Source {
	from := make([]Source, len(matches))
	for i, id := range matches {
		from[i] = Source{Match: id, Loser: loser}
	}
	return from
}

// halve pairs neighbours.
func (b *Bracket) halve(section Section, stage int, from []Source) []int {
	var matches []int
	for i := 0; i < len(from); i += 2 {
		m := Match{Section: section, Stage: stage, FromA: from[i]}
		if i+1 < len(from) {
			m.FromB = from[i+1]
		}
		matches = append(matches, b.add(m))
	}
	return matches
}

// layLosers adds the second-chance bracket and the grand finals.
func (b *Bracket) layLosers(winners [][]int) {
	alive := sources(winners[0], true)
	stage := 0
	for i, beaten := range winners[1:] {
		alive = sources(b.halve(Losers, stage+1, alive), false)
		stage += 2
		for j := range alive {
			// Newcomers enter from alternate ends, which puts off rematches.
			k := j
			if i%2 == 0 {
				k = len(beaten) - 1 - j
			}
			alive[j] = Source{Match: b.add(Match{Section: Losers, Stage: stage, FromA: Source{beaten[k], true}, FromB: alive[j]})}
		}
	}
	final := b.add(Match{Section: Final, Stage: 1, FromA: Source{Match: winners[len(winners)-1][0]}, FromB: alive[0]})
	b.add(Match{Section: Final, Stage: 2, FromA: Source{final, true}, FromB: Source{Match: final}})
}

// layCircle schedules everyone against everyone: one seat stays while the
// others turn around it.
func (b *Bracket) layCircle(ids []string) {
	seats := make([]string, len(ids)+len(ids)%2)
	copy(seats, ids)
	n := len(seats)
	for round := 1; round < n; round++ {
		for i := range n / 2 {
			m := Match{Round: round, A: seats[i], B: seats[n-1-i]}
			if m.A == "" {
				m.A, m.B = m.B, ""
			}
			b.add(m)
		}
		last := seats[n-1]
		copy(seats[2:], seats[1:n-1])
		seats[1] = last
	}
}
