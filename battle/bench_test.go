package battle

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

// benchRules are the oracle's when ORACLE_DIR names its folder, and else the test data.
func benchRules(t testing.TB, engine int) *Rules {
	dir := os.Getenv("ORACLE_DIR")
	if dir == "" {
		return testRules(t, engine)
	}
	return compiled(t, readDataset(t, filepath.Join(dir, fmt.Sprintf("engine%d-dataset.json", engine))))
}

// workload is that of the peer's benchmark: six random species at level 100
// with four random moves and no items, and uniform choices among all options,
// to at most 1,000 turns.
type workload struct {
	rules *Rules
	teams [251][]Creature
	// lists spells out each set of options, to keep the cost of choosing out of the engine's time.
	lists [1 << choiceCount][choiceCount]Choice
	dice  *rand.PCG
}

func newWorkload(r *Rules) *workload {
	w := &workload{rules: r, dice: rand.NewPCG(1, 2)}
	for i := range w.teams {
		w.teams[i] = r.RandomTeam(i, MaxParty, MaxLevel)
		for slot := range w.teams[i] {
			w.teams[i][slot].Item = ""
		}
	}
	for set := range w.lists {
		for n := range choiceSet(set).count() {
			w.lists[set][n] = choiceSet(set).nth(n)
		}
	}
	return w
}

func (w *workload) choose(options choiceSet, random uint32) Choice {
	return w.lists[options][uint64(random)*uint64(options.count())>>32]
}

// play sets a battle up, legality check and all, and returns how many turns it lasted.
func (w *workload) play(t testing.TB) int {
	pair := [2][]Creature{w.teams[w.dice.Uint64()%251], w.teams[w.dice.Uint64()%251]}
	b, _, err := w.rules.NewBattle(Setup{Teams: pair, Seed: int(w.dice.Uint64() % modulus), Silent: true})
	for err == nil && b.Result() == Undecided && int(b.turn) < 1000 {
		random := w.dice.Uint64()
		_, err = b.Step([2]Choice{w.choose(b.sides[0].options, uint32(random)), w.choose(b.sides[1].options, uint32(random>>32))})
	}
	if err != nil {
		t.Fatal(err)
	}
	return int(b.turn)
}

// BenchmarkRandomBattles times whole battles. Its one allocation is the battle itself.
func BenchmarkRandomBattles(b *testing.B) {
	for engine := 1; engine <= 2; engine++ {
		w := newWorkload(benchRules(b, engine))
		b.Run(fmt.Sprint("engine", engine), func(b *testing.B) {
			b.ReportAllocs()
			turns := 0
			for b.Loop() {
				turns += w.play(b)
			}
			b.ReportMetric(float64(turns)/b.Elapsed().Seconds(), "turns/s")
			b.ReportMetric(float64(turns)/float64(b.N), "turns/battle")
		})
	}
}

// BenchmarkChoose times one choice of each AI, over the positions of ordinary battles.
func BenchmarkChoose(b *testing.B) {
	for engine := 1; engine <= 2; engine++ {
		r := benchRules(b, engine)
		var positions []Battle
		for seed := range 50 {
			fight, _ := started(b, r, randomSetup(r, seed))
			for fight.playOut(seed % 20); fight.Result() == Undecided && len(positions) <= seed; fight.playOut(1) {
				if len(fight.Options(0)) > 1 {
					positions = append(positions, *fight)
				}
			}
		}
		for strength, name := range []string{"novice", "skilled", "master"} {
			b.Run(fmt.Sprintf("engine%d/%s", engine, name), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					NewAI(Strength(strength), i).Choose(&positions[i%len(positions)], 0)
				}
			})
		}
	}
}

// BenchmarkReport times one step's reports for all three audiences, and gives their size as JSON.
func BenchmarkReport(b *testing.B) {
	r := benchRules(b, 2)
	fight, _ := started(b, r, randomSetup(r, 1))
	dice := scrambledChance(1, 1)
	battles, events := []Battle{*fight}, [][]Event{nil}
	for fight.Result() == Undecided {
		events = append(events, stepped(b, fight, eagerChoices(fight, &dice)))
		battles = append(battles, *fight)
	}
	steps := len(battles) - 1
	report := func(step int, to Audience) Report {
		return battles[step+1].Report(to, SheetsPreview, &battles[step], events[step+1])
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		for to := range Spectators + 1 {
			report(i%steps, to)
		}
	}
	whole, view := 0, 0
	for step := range steps {
		whole += len(encoded(b, report(step, 0)))
		view += len(encoded(b, Report{View: report(step, 0).View}))
	}
	b.ReportMetric(float64(whole/steps), "B/report")
	b.ReportMetric(float64(view/steps), "B/view")
}
