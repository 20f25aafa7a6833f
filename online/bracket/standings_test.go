package bracket

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func ranking(b *Bracket) (ids []string) {
	for _, s := range b.Standings() {
		ids = append(ids, s.ID)
	}
	return ids
}

// leadUntilTheLastRound has p1 win every match, and leaves the last round's others live.
func leadUntilTheLastRound(t *testing.T, b *Bracket) {
	for b.NextRound(); b.Round < b.Rounds; b.NextRound() {
		for _, m := range b.Live() {
			report(t, b, m.ID, min(m.A, m.B))
		}
	}
	last, _ := b.Next("p1")
	report(t, b, last.ID, "p1")
}

func TestALeaderWhoLeavesAfterHerLastMatchIsChampion(t *testing.T) {
	for _, f := range []Format{Swiss, RoundRobin} {
		b := start(t, f, 1, 4)
		leadUntilTheLastRound(t, b)
		b.Drop("p1")
		other := b.Live()[0]
		report(t, b, other.ID, other.A)
		if b.Champion() != "p1" {
			t.Errorf("%s: the standings are %+v", f, b.Standings())
		}
	}
}

func TestABannedLeaderIsLast(t *testing.T) {
	for _, f := range []Format{Swiss, RoundRobin} {
		b := start(t, f, 1, 4)
		leadUntilTheLastRound(t, b)
		b.Disqualify("p1")
		if ranking(b)[3] != "p1" {
			t.Errorf("%s: the standings are %+v", f, b.Standings())
		}
	}
}

func TestLeavingWithNothingLeftToPlayMovesNobody(t *testing.T) {
	for _, f := range []Format{Swiss, RoundRobin} {
		for seed := range uint64(200) {
			rng := rand.New(rand.NewPCG(seed, 1))
			stay := start(t, f, 1, 3+rng.IntN(10))
			leave := stay.Clone()
			for !stay.Over() {
				leave.NextRound()
				for _, m := range stay.NextRound() {
					winner := []string{m.A, m.B, ""}[rng.IntN(3)]
					report(t, stay, m.ID, winner)
					report(t, leave, m.ID, winner)
					if leave.Round == leave.Rounds {
						leave.Drop(m.A)
					}
				}
			}
			if !slices.Equal(ranking(stay), ranking(leave)) {
				t.Fatalf("%s, seed %d: %v became %v", f, seed, ranking(stay), ranking(leave))
			}
		}
	}
}

func TestPointsStandWhoeverLeaves(t *testing.T) {
	for _, f := range []Format{Swiss, RoundRobin} {
		for seed := range uint64(200) {
			rng := rand.New(rand.NewPCG(seed, 2))
			b := start(t, f, 1, 3+rng.IntN(10))
			run(t, b, rng, true)
			if table := b.Standings(); !slices.IsSortedFunc(table, func(x, y Standing) int { return y.Points - x.Points }) {
				t.Fatalf("%s, seed %d: the standings are %+v", f, seed, table)
			}
		}
	}
}

func TestALatecomerPlaysAndIsGivenNoBye(t *testing.T) {
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 3))
		b := start(t, Swiss, 1, 4+rng.IntN(28))
		for late := 0; !b.Over(); {
			for _, m := range b.NextRound() {
				report(t, b, m.ID, []string{m.A, m.B}[rng.IntN(2)])
			}
			for n := rng.IntN(3); n > 0 && b.CanEnter(); n-- {
				late++
				if err := b.Enter(fmt.Sprint("late", late)); err != nil {
					t.Fatal(err)
				}
			}
		}
		for _, m := range b.Matches {
			if m.State == Bye && m.A[0] == 'l' {
				t.Fatalf("seed %d: %s has the bye of round %d", seed, m.A, m.Round)
			}
		}
	}
}
