package battle

import (
	"fmt"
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

// BenchmarkRandomBattles has the workload of the peer's benchmark: six random
// species at level 100 with four random moves and no items, and uniform choices
// among all options, to at most 1,000 turns. Setting each battle up is timed,
// legality check and all; making the parties is not.
func BenchmarkRandomBattles(b *testing.B) {
	for engine := 1; engine <= 2; engine++ {
		r := benchRules(b, engine)
		teams := make([][]Creature, 2003)
		for i := range teams {
			teams[i] = r.RandomTeam(i, MaxParty, MaxLevel)
			for slot := range teams[i] {
				teams[i][slot].Item = ""
			}
		}
		b.Run(fmt.Sprint("engine", engine), func(b *testing.B) {
			b.ReportAllocs()
			dice, turns := seededChance(1), 0
			for seed := 0; b.Loop(); seed++ {
				pair := [2][]Creature{teams[dice.below(len(teams))], teams[dice.below(len(teams))]}
				fight, _ := started(b, r, Setup{Teams: pair, Seed: seed, Silent: true})
				for fight.Result() == Undecided && fight.Turn() < 1000 {
					if _, err := fight.Step(randomChoices(fight, &dice)); err != nil {
						b.Fatal(err)
					}
				}
				turns += fight.Turn()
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
