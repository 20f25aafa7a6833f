package battle

import "slices"

// dealItem picks an item that suits a creature and its moves, and that is not
// among those taken. It gives 0 if there is none.
func (r *Rules) dealItem(c *candidate, moves []moveID, taken []itemID, dice *chance) itemID {
	if !r.engine2 {
		return 0
	}
	var picked itemID
	total := 0
	for i := 1; i < len(r.items); i++ {
		weight := r.itemWeight(itemID(i), c, moves)
		if weight == 0 || slices.Contains(taken, itemID(i)) {
			continue
		}
		total += weight
		if dice.below(total) < weight {
			picked = itemID(i)
		}
	}
	return picked
}

// itemWeight is how likely an item is to be dealt to a creature, beside the others.
func (r *Rules) itemWeight(id itemID, c *candidate, moves []moveID) int {
	const never, sometimes, often = 0, 1, 4
	held, main := &r.items[id], &r.moves[moves[0]]
	if r.working(id, held.effect, c.species) == nil {
		return never
	}
	weight, suits := sometimes, false
	switch held.effect {
	case regenerateItem, speciesDefenceItem, speciesCritItem:
		weight, suits = often, true
	case typeBoostItem:
		weight, suits = often, held.boosted == main.typ
	case speciesAttackItem:
		weight, suits = often, held.stat == r.offence(main.typ)
	case critUpItem, goFirstItem, surviveItem:
		suits = true
	case flinchItem:
		suits = main.flags&itemFlinches != 0
	case restoreHPItem:
		suits = held.amount >= c.level/3 // about a tenth of its HP
	case cureItem:
		suits = len(r.data.Items[id-1].Params.Cures) > 2 // a narrow cure is seldom needed
	}
	if !suits && held.mechanics == nil {
		return never
	}
	return weight
}
