package main

import (
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"

	"linklings/battle"
	"linklings/loader"
)

const (
	tuningRounds = 24
	eachPerRound = 600 // battles for each species
	// percentPerLevel is about what one level adds to a species' win rate.
	percentPerLevel = 1.0
	// settledRound is the first to count in full. Earlier ones are played further from the answer.
	settledRound = 5
)

func tuneEditions(folder string, editions []string) error {
	tuned, err := forEach(editions, func(content *loader.Content) (map[string]int, error) {
		return tune(content.Rules, nil, tuningRounds, eachPerRound)
	})
	if err != nil {
		return err
	}
	for edition, levels := range tuned {
		if err := os.WriteFile(filepath.Join(folder, edition, "data", "random.toml"), levelsFile(levels), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// tune finds the levels at which each species wins half its battles. Each round's
// win rate points to such a level, and the next round is played at the mean of those so far.
func tune(rules *battle.Rules, start map[string]int, rounds, each int) (map[string]int, error) {
	levels, dice := rules.Dealer(start).Levels(), tuningSeeds.dice()
	sums, weights := map[string]float64{}, map[string]float64{}
	for round := 1; round <= rounds; round++ {
		all, err := rateDealt(rules, rules.Dealer(levels), tuningSeeds, dice, each)
		if err != nil {
			return nil, err
		}
		for species, r := range all {
			if r.battles == 0 {
				continue
			}
			fair := float64(levels[species]) + (50-r.percent())/percentPerLevel
			weight := math.Pow(float64(min(round, settledRound)), 2)
			sums[species] += weight * fair
			weights[species] += weight
			levels[species] = min(max(int(math.Round(sums[species]/weights[species])), 1), battle.MaxLevel)
		}
	}
	return levels, nil
}

func levelsFile(levels map[string]int) []byte {
	file := []byte("# Each species' level in random teams. `make levels` writes this file.\n\n[random]\n")
	for _, species := range slices.Sorted(maps.Keys(levels)) {
		file = fmt.Appendf(file, "%s.level = %d\n", species, levels[species])
	}
	return file
}
