package main

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"

	"linklings/battle"
	"linklings/loader"
)

const (
	teamSize  = 6
	stepLimit = 1000 // as in link play
)

// A record counts battles and their points: 1 for a win, half for a draw.
type record struct{ points, battles float64 }

func (r record) percent() float64 { return 100 * r.points / r.battles }

type records map[string]record

func (all records) add(id string, points float64) {
	all[id] = record{all[id].points + points, all[id].battles + 1}
}

// rateRentals plays every pair of rental teams, each in a new order every battle.
func rateRentals(content *loader.Content, seeds seedSet, each int) (records, error) {
	all, dice := records{}, seeds.dice()
	perPair := max(1, each/(len(content.Rentals)-1))
	for i, first := range content.Rentals {
		for _, second := range content.Rentals[:i] {
			for range perPair {
				points, err := playRented(content.Rules, seeds, dice, shuffled(dice, first.Members), shuffled(dice, second.Members))
				if err != nil {
					return nil, err
				}
				all.add(first.ID, points)
				all.add(second.ID, 1-points)
			}
		}
	}
	return all, nil
}

// rateFinalForms deals twelve different final forms to two sides, again and again.
func rateFinalForms(content *loader.Content, seeds seedSet, each int) (records, error) {
	all, dice := records{}, seeds.dice()
	forms := rentedForms(content)
	ids := slices.Sorted(maps.Keys(forms))
	for range battlesFor(each, len(ids)) {
		var dealt []battle.RentalMember
		for _, id := range shuffled(dice, ids)[:2*teamSize] {
			dealt = append(dealt, forms[id][dice.IntN(len(forms[id]))])
		}
		points, err := playRented(content.Rules, seeds, dice, dealt[:teamSize], dealt[teamSize:])
		if err != nil {
			return nil, err
		}
		for i := range teamSize {
			all.add(dealt[i].Species, points)
			all.add(dealt[teamSize+i].Species, 1-points)
		}
	}
	return all, nil
}

// battlesFor is how many battles give each of some species about that many of its own.
func battlesFor(each, species int) int { return each * species / (2 * teamSize) }

// rentedForms gives each species of the rental teams each set of moves that it has there, and no item.
func rentedForms(content *loader.Content) map[string][]battle.RentalMember {
	forms := map[string][]battle.RentalMember{}
	for _, rental := range content.Rentals {
		for _, member := range rental.Members {
			member.Item = ""
			alike := func(other battle.RentalMember) bool { return slices.Equal(other.Moves, member.Moves) }
			if !slices.ContainsFunc(forms[member.Species], alike) {
				forms[member.Species] = append(forms[member.Species], member)
			}
		}
	}
	return forms
}

func shuffled[T any](dice *rand.Rand, list []T) []T {
	list = slices.Clone(list)
	dice.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}

// playRented is play for two rental teams.
func playRented(rules *battle.Rules, seeds seedSet, dice *rand.Rand, first, second []battle.RentalMember) (points float64, err error) {
	var teams [2][]battle.Creature
	for side, members := range [][]battle.RentalMember{first, second} {
		if teams[side], err = rules.Rent(battle.Rental{Members: members}); err != nil {
			return 0, err
		}
	}
	return play(rules, seeds, dice, teams)
}

// play returns the first team's points from one battle.
func play(rules *battle.Rules, seeds seedSet, dice *rand.Rand, teams [2][]battle.Creature) (points float64, err error) {
	b, _, err := rules.NewBattle(battle.Setup{Teams: teams, Seed: seeds.draw(dice), Silent: true})
	if err != nil {
		return 0, err
	}
	ai := battle.NewAI(battle.Skilled, seeds.draw(dice))
	for err == nil && b.Result() == battle.Undecided && b.Steps() < stepLimit {
		_, err = b.Step([2]battle.Choice{ai.Choose(&b, 0), ai.Choose(&b, 1)})
	}
	return map[battle.Result]float64{battle.Side0Wins: 1, battle.Draw: 0.5}[cmp.Or(b.Result(), b.ResultByHP())], err
}
