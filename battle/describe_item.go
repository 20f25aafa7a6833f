package battle

import "slices"

// DescribeItem says what an item does for its holder. It is empty for one that does nothing.
func (r *Rules) DescribeItem(id string) Description {
	d := describer{Rules: r}
	if index, ok := r.itemIndex[id]; ok {
		held := &r.items[index]
		d.heldItem(held)
		d.mechanics(held.mechanics, "holder")
		if species := r.data.Items[index-1].Params.Species; len(species) > 0 && len(d.lines) > 0 {
			d.say(Say("does.held.species").With("species", AllOf(Named("does.name.species", species...))))
		}
	}
	if traded := r.evolvingBy(id, true); len(traded) > 0 && r.engine2 {
		d.say(Say("does.held.trade").With("species", AnyOf(traded)))
	}
	return d.lines
}

func (d *describer) heldItem(held *item) {
	switch held.effect {
	case typeBoostItem:
		d.say(Say("does.held.type_boost", "type", d.typeName(held.boosted)).Number("percent", held.percent))
	case speciesAttackItem:
		d.say(Say("does.held.attack", "stat", d.statName(held.stat)))
	case speciesDefenceItem:
		d.say(Say("does.held.defence"))
	case critUpItem: // one step, as focus is
		d.say(Say("does.held.crit").With("odds", d.criticalOdds(0, focused)).With("usual", d.criticalOdds(0, 0)))
	case speciesCritItem: // two steps, as a keen move is
		d.say(Say("does.held.fixed_crit").With("odds", d.criticalOdds(highCrit, 0)))
	case evadeItem:
		d.say(Say("does.held.evade").Number("n", max(1, nearest(100*min(held.amount, 256), 256))))
	case goFirstItem:
		d.maybe(Say("does.held.go_first"), held.odds)
	case surviveItem:
		d.maybe(Say("does.held.survive"), held.odds)
	case flinchItem:
		d.maybe(Say("does.held.flinch"), held.odds)
	case regenerateItem:
		d.say(Say("does.held.regenerate").With("share", shareOf(held.divisor)))
	case restoreHPItem:
		d.say(Say("does.held.restore_hp").Number("n", held.amount))
	case restorePPItem:
		d.say(Say("does.held.restore_pp").Number("n", held.amount))
	case cureItem:
		var cured []string
		for a := sleep; a <= paralysis; a++ {
			if held.cures.has(a) {
				cured = append(cured, string(a.named()))
			}
		}
		if held.cures.has(confusion) {
			cured = append(cured, "confusion")
		}
		d.say(Say("does.held.cure").With("ailments", AnyOf(Named("does.name.ailment", cured...))))
	case berserkItem:
		d.say(Say("does.held.berserk"))
		d.stages(Say("does.stages.always"), held.stages, true)
	}
}

// evolvingBy names the species that an item evolves: held in a trade, or used from the bag.
func (r *Rules) evolvingBy(item string, traded bool) (names []Phrase) {
	for i := range r.data.Species {
		s := &r.data.Species[i]
		if slices.ContainsFunc(s.Evolutions, func(e Evolution) bool { return e.Item == item && item != "" && e.Trade == traded }) {
			names = append(names, Say("does.name.species", "id", s.ID))
		}
	}
	return names
}

// DescribeEvolving says whom an item evolves when it is used from the bag.
func (r *Rules) DescribeEvolving(item string) Description {
	species := r.evolvingBy(item, false)
	if len(species) == 0 {
		return Description{Say("does.bag.evolve_none")}
	}
	return Description{Say("does.bag.evolve").With("species", AnyOf(species))}
}

// DescribeRemedy says what a bag item does to a creature.
func (r *Rules) DescribeRemedy(remedy Remedy) Description {
	d := describer{Rules: r}
	if remedy.Revive > 0 {
		d.say(Say("does.bag.revive").Number("percent", remedy.Revive))
	}
	switch {
	case remedy.FullHP:
		d.say(Say("does.bag.heal_all"))
	case remedy.HP > 0:
		d.say(Say("does.bag.heal").Number("n", remedy.HP))
	}
	var cured []Phrase
	for _, status := range remedy.Cures {
		cured = append(cured, Say("does.name.ailment", "id", string(status)))
	}
	switch {
	case remedy.CureAll:
		d.say(Say("does.bag.cure_all"))
	case len(cured) > 0:
		d.say(Say("does.bag.cure").With("ailments", AnyOf(cured)))
	}
	if remedy.PP > 0 {
		d.say(Say("does.bag.pp").Number("n", remedy.PP))
	}
	var boosts []stageChange
	for which, by := range remedy.Stages.forEngine(r.Engine()).list() {
		if by != 0 {
			boosts = append(boosts, stageChange{stat(which), int8(by)})
		}
	}
	d.stages(Say("does.bag.boost"), boosts, true)
	return d.lines
}
