package main

import (
	"math/rand/v2"
	"slices"

	"linklings/battle"
	"linklings/loader"
)

// A seedSet is half of all the seeds. Stats, rentals and levels are tuned on one half, and measured on the other.
type seedSet int

const (
	tuningSeeds  seedSet = 0 // even
	heldOutSeeds seedSet = 1 // odd
)

// dice gives the source of a set's teams, luck and AI.
func (s seedSet) dice() *rand.Rand { return rand.New(rand.NewPCG(3, uint64(s))) }

func (s seedSet) draw(dice *rand.Rand) int { return 2*(1+dice.IntN(1<<29)) + int(s) }

// rateRandomTeams measures the levels that an edition has.
func rateRandomTeams(content *loader.Content, seeds seedSet, each int) (records, error) {
	return rateDealt(content.Rules, content.Dealer(), seeds, seeds.dice(), each)
}

// rateDealt gives a record for every species that can be dealt. A battle does not
// count for one that is on both sides, which would pull its figure towards 50%.
func rateDealt(rules *battle.Rules, dealer *battle.Dealer, seeds seedSet, dice *rand.Rand, each int) (records, error) {
	all := records{}
	for species := range dealer.Levels() {
		all[species] = record{}
	}
	for range battlesFor(each, len(all)) {
		teams := [2][]battle.Creature{dealer.Team(seeds.draw(dice)), dealer.Team(seeds.draw(dice))}
		points, err := play(rules, seeds, dice, teams)
		if err != nil {
			return nil, err
		}
		for side, earned := range [2]float64{points, 1 - points} {
			for _, c := range teams[side] {
				if !slices.ContainsFunc(teams[1-side], func(foe battle.Creature) bool { return foe.Species == c.Species }) {
					all.add(c.Species, earned)
				}
			}
		}
	}
	return all, nil
}
