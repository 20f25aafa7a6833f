package main

import (
	"testing"

	"linklings/assets"
	"linklings/battle"
	"linklings/loader"
)

func eachEdition(t *testing.T, test func(*testing.T, *loader.Content)) {
	for _, edition := range assets.Editions() {
		content, err := loader.Edition(edition)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(edition, func(t *testing.T) { test(t, content) })
	}
}

// A final form that no rental team holds would go unmeasured.
func TestRentalsHoldExactlyTheFinalForms(t *testing.T) {
	eachEdition(t, func(t *testing.T, content *loader.Content) {
		if len(content.Warnings) > 0 {
			t.Errorf("the edition loads with warnings: %v", content.Warnings)
		}
		forms := rentedForms(content)
		for _, species := range content.Rules.Dataset().Species {
			if _, rented := forms[species.ID]; rented != (len(species.Evolutions) == 0) {
				t.Errorf("%s has %d evolutions, and rented is %v", species.ID, len(species.Evolutions), rented)
			}
		}
	})
}

func TestPointsGoToTheStrongerSide(t *testing.T) {
	eachEdition(t, func(t *testing.T, content *loader.Content) {
		weak := battle.Rental{ID: "weak", Members: []battle.RentalMember{{Species: "spoolip", Level: 5, Moves: []string{"nudge"}}}}
		strong := content.Rentals[0]
		for _, rentals := range [][]battle.Rental{{weak, strong}, {strong, weak}} {
			all, err := rateRentals(&loader.Content{Rules: content.Rules, Rentals: rentals}, heldOutSeeds, 3)
			if err != nil || all[weak.ID] != (record{0, 3}) || all[strong.ID] != (record{3, 3}) {
				t.Errorf("got %v, %v", all, err)
			}
		}
	})
}

// A wild creature knows the last four moves of its learnset.
func TestEveryCreatureCanAttackAtEveryLevel(t *testing.T) {
	eachEdition(t, func(t *testing.T, content *loader.Content) {
		for _, species := range content.Rules.Dataset().Species {
			for level := 2; level <= 50; level++ {
				c, err := content.Rules.NewCreature(species.ID, level, battle.DVs{})
				power := 0
				for _, known := range c.Moves {
					move, _ := content.Rules.Move(known.ID)
					power += move.Power
				}
				if err != nil || power == 0 {
					t.Errorf("%s at level %d knows %v (%v)", species.ID, level, c.Moves, err)
				}
			}
		}
	})
}
