package battle

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"
)

func readDataset(t testing.TB, path string) Dataset {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var d Dataset
	if err := json.Unmarshal(text, &d); err != nil {
		t.Fatal(err)
	}
	return d
}

func testDataset(t testing.TB, engine int) Dataset {
	return readDataset(t, fmt.Sprintf("testdata/engine%d.json", engine))
}

func compiled(t testing.TB, d Dataset) *Rules {
	t.Helper()
	r, err := Compile(d)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func testRules(t testing.TB, engine int) *Rules { return compiled(t, testDataset(t, engine)) }

func onBothEngines(t *testing.T, test func(t *testing.T, r *Rules)) {
	for engine := 1; engine <= 2; engine++ {
		t.Run(fmt.Sprint("engine", engine), func(t *testing.T) { test(t, testRules(t, engine)) })
	}
}

func started(t testing.TB, r *Rules, setup Setup) (*Battle, []Event) {
	t.Helper()
	b, opening, err := r.NewBattle(setup)
	if err != nil {
		t.Fatal(err)
	}
	return &b, opening
}

func randomSetup(r *Rules, seed int) Setup {
	return Setup{Seed: seed, Teams: [2][]Creature{r.RandomTeam(2*seed, MaxParty, 50), r.RandomTeam(2*seed+1, MaxParty, 50)}}
}

func randomChoices(b *Battle, dice *chance) [2]Choice {
	return [2]Choice{b.sides[0].options.random(dice), b.sides[1].options.random(dice)}
}

func stepped(t testing.TB, b *Battle, choices [2]Choice) []Event {
	t.Helper()
	events, err := b.Step(choices)
	if err != nil {
		t.Fatal(err)
	}
	return events
}

// allocationsInPlay plays a silent battle of random choices under each of some rules, for so many steps at most.
func allocationsInPlay(t *testing.T, rules []*Rules, steps int, afterStep func(*Battle)) float64 {
	t.Helper()
	var starts []*Battle
	for seed, r := range rules {
		setup := randomSetup(r, seed)
		setup.Silent = true
		b, _ := started(t, r, setup)
		starts = append(starts, b)
	}
	b, dice := new(Battle), seededChance(1)
	// Each run plays the same battles, so one allocation of ours makes a mean of 1.
	// The runtime's own few, in all the runs, round down to none.
	return testing.AllocsPerRun(50, func() {
		dice = seededChance(1)
		for _, start := range starts {
			for *b = *start; b.Result() == Undecided && b.Steps() < steps; afterStep(b) {
				if _, err := b.Step(randomChoices(b, &dice)); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
}

func expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
