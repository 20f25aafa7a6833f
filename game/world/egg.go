package world

import (
	"slices"

	"linklings/battle"
)

const (
	// MaxEggs is how many the player can carry.
	MaxEggs         = 3
	hatchSteps      = 500
	hatchLevel      = 5
	hatchFriendship = 120
)

// Egg is carried beside the party. Its young is none of the player's creatures
// until it hatches, so it cannot fight or be traded.
type Egg struct {
	Young battle.Creature `json:"young"`
	Steps int             `json:"steps,omitempty"` // that it has been carried
}

// Stirring tells whether the egg is soon to hatch.
func (e *Egg) Stirring() bool { return e.Steps >= hatchSteps*3/4 }

// lay makes an egg of the mother's first form. Each gift is a parent's or its
// own, and it knows those of their moves that are legal for it.
func (g *Adventure) lay(mother, father battle.Creature) Egg {
	young := g.create(member{species: g.firstForm(mother.Species), level: hatchLevel}, g.random)
	for i, gift := range eachGift(&young.DVs) {
		*gift = [...]int{*gift, *eachGift(&mother.DVs)[i], *eachGift(&father.DVs)[i]}[g.random.IntN(3)]
	}
	legal := g.rules.LegalMoves(young.Species, hatchLevel)
	for _, move := range slices.Concat(mother.Moves, father.Moves) {
		if slices.Contains(legal, move.ID) && !knows(&young, move.ID) {
			young.Moves = append(young.Moves, move)
		}
	}
	young.Moves = young.Moves[max(0, len(young.Moves)-battle.MaxMoves):]
	young.ID, young.Friendship, young.Built = newCatchID(), hatchFriendship, mother.Built || father.Built
	g.rules.Heal(&young)
	return Egg{Young: young}
}

// earlierForm gives a species that evolves into this one, or "".
func (r *Region) earlierForm(species string) string {
	for _, s := range r.rules.Dataset().Species {
		if slices.ContainsFunc(s.Evolutions, func(e battle.Evolution) bool { return e.Into == species }) {
			return s.ID
		}
	}
	return ""
}

func (r *Region) firstForm(species string) string {
	passed := map[string]bool{"": true} // evolutions may run in a circle
	for earlier := species; !passed[earlier]; earlier = r.earlierForm(species) {
		species, passed[earlier] = earlier, true
	}
	return species
}

// carryEggs counts a step for the nursery's pair and each egg, and reports whether one hatches.
func (g *Adventure) carryEggs() bool {
	n := &g.state.Nursery
	if len(n.Left) == nurseryPlaces {
		n.Steps = min(n.Steps+1, politeSteps)
	}
	for i := range n.Eggs {
		n.Eggs[i].Steps = min(n.Eggs[i].Steps+1, hatchSteps)
	}
	for i := range n.Eggs {
		if n.Eggs[i].Steps < hatchSteps {
			continue
		}
		// One that needs a mod which is off waits for it.
		if young, err := g.rules.Rebuild(n.Eggs[i].Young); err == nil {
			g.hatch(young)
			return true
		}
	}
	return false
}

func (g *Adventure) hatch(young battle.Creature) {
	g.state.Nursery.dropEgg(young.ID)
	g.emote(g.player, "puzzled")
	g.put(Prompt{Kind: Hatch, Creature: &young}, nil)
	g.keepCatch(young, young.ID)
}
