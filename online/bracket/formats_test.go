package bracket

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"linklings/link"
)

func TestAKnockoutMatchOpensOnceBothItsPlayersAreKnown(t *testing.T) {
	b := start(t, Single, 1, 8)
	first := b.OpenReady()
	report(t, b, first[0].ID, first[0].A)
	if opened := b.OpenReady(); opened != nil {
		t.Fatalf("with one player known, %+v opened", opened)
	}
	report(t, b, first[1].ID, first[1].A)
	if opened := b.OpenReady(); len(opened) != 1 || opened[0].A != "p1" || opened[0].B != "p4" || len(b.Live()) != 3 || b.Round != 1 {
		t.Fatalf("%+v opened in round %d", opened, b.Round)
	}
	if opened := start(t, Single, 1, 5).OpenReady(); len(opened) != 2 || opened[1].A != "p2" || opened[1].B != "p3" {
		t.Fatalf("two who had byes should meet at once, but %+v opened", opened)
	}
}

// playOut lets the better name win every match, but for the upsets.
func playOut(t *testing.T, b *Bracket, until func() bool, upset func(Match) bool) {
	t.Helper()
	for b.OpenReady(); !until(); b.OpenReady() {
		m := b.Live()[0]
		winner := min(m.A, m.B)
		if upset(m) {
			winner = m.Opponent(winner)
		}
		report(t, b, m.ID, winner)
	}
}

func never(Match) bool { return false }

func ranked(b *Bracket) (ids []string) {
	for _, s := range b.Standings() {
		ids = append(ids, s.ID)
	}
	return ids
}

func TestATopCutIsSeededByTheStandingsAndDecidesTheChampion(t *testing.T) {
	b := start(t, Swiss, 1, 8)
	b.PlanSwiss(4, 4)
	playOut(t, b, b.CutMade, never)
	swiss, semis := ranked(b), b.Live()
	if b.SwissRounds() != 4 || b.Rounds != 6 || b.CanEnter() || len(semis) != 2 ||
		semis[0].A != swiss[0] || semis[0].B != swiss[3] || semis[1].A != swiss[1] || semis[1].B != swiss[2] {
		t.Fatalf("after %d of %d rounds the standings are %v, and the cut %+v", b.SwissRounds(), b.Rounds, swiss, semis)
	}
	if !b.Out(swiss[4]) || b.Out(swiss[3]) {
		t.Fatal("the cut should put out the fifth, and not the fourth")
	}
	b.Drop(swiss[4])
	playOut(t, b, b.Over, func(m Match) bool { return m.Has(swiss[3]) && swiss[3] == max(m.A, m.B) })
	if final := ranked(b); b.Champion() != swiss[3] || final[2] != swiss[0] || !slices.Equal(final[4:], swiss[4:]) {
		t.Fatalf("from %v the standings became %v", swiss, final)
	}
}

func TestDrawsInATopCutGoToWhoeverPlacedHigher(t *testing.T) {
	b := start(t, Swiss, 1, 2)
	b.PlanSwiss(1, 8)
	playOut(t, b, b.CutMade, func(Match) bool { return true })
	for range maxReplays + 1 {
		report(t, b, 2, "")
	}
	if b.Champion() != "p2" || b.Matches[1].How != link.BySeed {
		t.Fatalf("the final is %+v", b.Matches[1])
	}
}

func TestSwissOfAnyPlanEndsWithOneChampion(t *testing.T) {
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 9))
		n, rounds, cut := 2+int(seed)%30, 1+rng.IntN(MaxSwissRounds), append(Cuts(), 0)[rng.IntN(6)]
		if seed == 0 {
			n, rounds, cut = 256, MaxSwissRounds, 32
		}
		t.Run(fmt.Sprintf("%d entrants/%d rounds/cut %d/seed %d", n, rounds, cut, seed), func(t *testing.T) {
			b := start(t, Swiss, 1, n)
			b.PlanSwiss(rounds, cut)
			run(t, b, rng, seed%2 == 1)
			checkFinished(t, b)
			if got := b.SwissRounds(); got > rounds || got < rounds && seed%2 == 0 && n >= 2*rounds {
				t.Fatalf("there were %d rounds", got)
			}
		})
	}
}

func TestAMarathonPrefersNewOpponents(t *testing.T) {
	b := start(t, Marathon, 1, 4)
	if left := b.PairWaiting(field(4)); len(left) > 0 || len(b.Live()) != 2 {
		t.Fatalf("%v were left, and %+v are live", left, b.Live())
	}
	report(t, b, 1, "p1")
	if left := b.PairWaiting(field(2)); len(left) != 2 {
		t.Fatalf("two who had just met were paired: %+v", b.Live())
	}
	report(t, b, 2, "p3")
	if left := b.PairWaiting(field(4)); len(left) > 0 || !b.Matches[2].Has("p1") || !b.Matches[2].Has("p3") {
		t.Fatalf("the winners should meet, but %v were left of %+v", left, b.Matches)
	}
}

func TestAMarathonKeepsThePointsOfWhoeverComesBack(t *testing.T) {
	b := start(t, Marathon, 1, 2)
	b.Pair("p1", "p2")
	report(t, b, 1, "p2")
	b.Drop("p2")
	b.Return("p2", "again")
	b.Pair("p1", "again")
	b.Close()
	if b.Over() || b.Out("again") || b.CanEnter() {
		t.Fatalf("closed with a match in play: %+v", b)
	}
	report(t, b, 2, "again")
	if best := b.Standings()[0]; b.Champion() != "again" || best.Points != 6 || best.GamesWon != 2 {
		t.Fatalf("the leader is %+v", best)
	}
}

func TestOnlyMatchesThatArePlayedFillAMarathon(t *testing.T) {
	b := start(t, Marathon, 1, 2)
	for range 5 {
		b.Pair("p1", "p2")
		b.Unpair(b.Live()[0].ID)
	}
	if len(b.Matches) != 1 {
		t.Fatalf("five withdrawn calls left %d matches", len(b.Matches))
	}
	for b.CanEnter() {
		b.Pair("p1", "p2")
		report(t, b, len(b.Matches), "p1")
	}
	if len(b.Matches) != MaxMatches || b.Champion() != "p1" || b.Check() != nil {
		t.Fatalf("it closed at %d matches: %v", len(b.Matches), b.Check())
	}
}
