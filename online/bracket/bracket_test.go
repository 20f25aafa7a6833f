package bracket

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"linklings/link"
)

func field(n int) []string {
	ids := make([]string, n)
	for i := range ids {
		ids[i] = fmt.Sprint("p", i+1)
	}
	return ids
}

func start(t *testing.T, f Format, bestOf, n int) *Bracket {
	t.Helper()
	b, err := New(f, bestOf, field(n))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func report(t *testing.T, b *Bracket, id int, winner string) Match {
	t.Helper()
	m, err := b.Report(id, Battle{Winner: winner, How: link.Played})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// run plays a tournament at random. If rough, people also drop, fail to show,
// enter late and have results corrected.
func run(t *testing.T, b *Bracket, rng *rand.Rand, rough bool) {
	t.Helper()
	corrections := 3
	for step := 0; !b.Over(); step++ {
		if step > 20000 {
			t.Fatal("it does not end")
		}
		if b.Format == Classic {
			b.NextRound()
		} else {
			b.OpenReady()
		}
		live, busy := b.Live(), map[string]bool{}
		for _, m := range live {
			if m.A == "" || m.B == "" || m.A == m.B || busy[m.A] || busy[m.B] || b.dropped(m.A)+b.dropped(m.B) > 0 {
				t.Fatalf("match %+v should not be live", m)
			}
			busy[m.A], busy[m.B] = true, true
		}
		for _, m := range live[:min(len(live), 1+rng.IntN(40))] {
			winner := []string{m.A, m.A, m.B, m.B, ""}[rng.IntN(5)]
			if rough && rng.IntN(15) == 0 {
				if err := b.Award(m.ID, winner, link.NoShow); err != nil {
					t.Fatal(err)
				}
				continue
			}
			report(t, b, m.ID, winner)
		}
		switch roll := rng.IntN(8); {
		case !rough:
		case roll < 2:
			b.Drop(b.Entrants[rng.IntN(len(b.Entrants))].ID)
		case roll == 2 && b.CanEnter() && len(b.Entrants) < 256:
			if err := b.Enter(fmt.Sprint("late", step)); err != nil {
				t.Fatal(err)
			}
		case roll == 3 && corrections > 0 && len(b.Matches) > 0:
			if m := b.Matches[rng.IntN(len(b.Matches))]; m.State == Done {
				corrections--
				if err := b.Correct(m.ID, m.B); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

func checkFinished(t *testing.T, b *Bracket) {
	t.Helper()
	table := b.Standings()
	if b.Champion() == "" || b.Champion() != table[0].ID || table[1].Rank == 1 {
		t.Fatalf("no single champion: %+v", table[:2])
	}
	met := meetings{}
	for _, m := range b.Matches {
		if !m.Knockout() && m.B != "" && met[[2]string{m.A, m.B}] {
			t.Fatalf("%s and %s meet twice", m.A, m.B)
		}
		met[[2]string{m.A, m.B}], met[[2]string{m.B, m.A}] = true, true
	}
	lives := map[Format]int{Single: 1, Classic: 1, Double: 2}[b.Format]
	for i, s := range table {
		switch {
		case lives > 0 && (i == 0) != (s.Losses < lives), lives > 0 && s.Losses > lives:
			t.Fatalf("place %d has the record %+v", i+1, s)
		case b.Format == RoundRobin && s.Wins+s.Draws+s.Losses != len(table)-1:
			t.Fatalf("%+v did not meet everyone", s)
		}
	}
	stored, _ := json.Marshal(b)
	var again Bracket
	if err := json.Unmarshal(stored, &again); err != nil || !reflect.DeepEqual(&again, b) || again.Check() != nil {
		t.Fatalf("storing changed it: %v, %v", err, again.Check())
	}
}

func TestEveryTournamentEndsWithOneChampion(t *testing.T) {
	for _, f := range append(Formats(), Classic) {
		for seed := range uint64(240) {
			rng := rand.New(rand.NewPCG(seed, 7))
			n := 2 + int(seed/2)%min(33, f.MaxEntrants()-1)
			if seed >= 228 {
				n = f.MaxEntrants() - rng.IntN(f.MaxEntrants()-1)*int(seed%3)/2
			}
			t.Run(fmt.Sprintf("%s/%d entrants/seed %d", f, n, seed), func(t *testing.T) {
				b := start(t, f, 1+2*rng.IntN(3), n)
				run(t, b, rng, seed%2 == 1)
				checkFinished(t, b)
			})
		}
	}
}

func TestEveryoneLeaving(t *testing.T) {
	for _, f := range Formats() {
		b := start(t, f, 3, 5)
		b.NextRound()
		for _, id := range field(4) {
			b.Drop(id)
		}
		if b.NextRound(); b.Champion() != "p5" {
			t.Errorf("%s: champion %q, want the one who stayed", f, b.Champion())
		}
	}
}

func TestBestSeedsGetByesAndMeetLast(t *testing.T) {
	b := start(t, Single, 1, 5)
	if live := b.NextRound(); len(live) != 1 || live[0].A != "p4" || live[0].B != "p5" {
		t.Fatalf("round 1 is %+v", live)
	}
	for !b.Over() {
		for _, m := range b.Live() {
			report(t, b, m.ID, min(m.A, m.B))
		}
		b.NextRound()
	}
	var ranks []int
	for _, s := range b.Standings() {
		ranks = append(ranks, s.Rank)
	}
	if final := b.Matches[6]; final.A != "p1" || final.B != "p2" || !slices.Equal(ranks, []int{1, 2, 3, 3, 5}) {
		t.Fatalf("final %+v, ranks %v", final, ranks)
	}
}

func TestDraws(t *testing.T) {
	b := start(t, Single, 1, 2)
	b.NextRound()
	for range maxReplays {
		if m := report(t, b, 1, ""); m.State != Live {
			t.Fatal("a drawn knockout game was not replayed")
		}
	}
	if m := report(t, b, 1, ""); m.Winner != "p1" || m.How != link.BySeed {
		t.Fatalf("past the limit: %+v", m)
	}
	b = start(t, RoundRobin, 3, 2)
	b.NextRound()
	report(t, b, 1, "p2")
	report(t, b, 1, "")
	if m := report(t, b, 1, "p1"); !m.Drawn || b.Standings()[0].Points != 1 {
		t.Fatalf("one game each and a draw: %+v", m)
	}
}

func TestCorrectionWipesWhatFollowed(t *testing.T) {
	b := start(t, Single, 1, 4)
	for _, m := range b.NextRound() {
		report(t, b, m.ID, m.A)
	}
	b.NextRound()
	err := b.Correct(1, "p4")
	if err != nil || len(b.Live()) > 0 || b.Matches[0].How != link.Corrected {
		t.Fatalf("%v, and the matches are %+v", err, b.Matches)
	}
	if live := b.NextRound(); len(live) != 1 || live[0].A != "p4" || live[0].B != "p2" || !b.Out("p1") {
		t.Fatalf("the final is now %+v", live)
	}
}

func TestRoundRobinTieGoesToTheirOwnMatch(t *testing.T) {
	b := start(t, RoundRobin, 1, 4)
	beats := map[string][]string{"p4": {"p3", "p2"}, "p3": {"p2", "p1"}, "p2": {"p1"}, "p1": {"p4"}}
	for !b.Over() {
		for _, m := range b.NextRound() {
			winner := m.B
			if slices.Contains(beats[m.A], m.B) {
				winner = m.A
			}
			report(t, b, m.ID, winner)
		}
	}
	if b.Champion() != "p4" {
		t.Fatalf("standings %+v", b.Standings())
	}
}

func TestRefusals(t *testing.T) {
	_, few := New(Single, 1, field(1))
	_, many := New(RoundRobin, 1, field(17))
	_, even := New(Swiss, 2, field(4))
	_, twice := New(Swiss, 1, []string{"a", "a"})
	b := start(t, Single, 1, 4)
	_, early := b.Report(1, Battle{})
	b.NextRound()
	_, stranger := b.Report(1, Battle{Winner: "p2"})
	got := []error{few, many, even, twice, early, stranger, b.Award(9, "", ""), b.Enter("late")}
	for i, want := range []error{errTooFew, errTooMany, errSettings, errDuplicate, ErrState, errNotSeated, errNoMatch, errClosed} {
		if !errors.Is(got[i], want) {
			t.Errorf("got %v, want %v", got[i], want)
		}
	}
}

func TestCSVHoldsNoFormula(t *testing.T) {
	b := start(t, Swiss, 1, 4)
	names := map[string]string{"p1": "=1+1", "p2": " @SUM(A1)", "p3": "a;-2", "p4": "Ann-Marie, jr"}
	var out strings.Builder
	if err := b.WriteCSV(&out, func(id string) string { return names[id] }); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"1,'=1+1,", `" '@SUM(A1)"`, "a;'-2", `"Ann-Marie, jr"`} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %s in\n%s", want, &out)
		}
	}
}
