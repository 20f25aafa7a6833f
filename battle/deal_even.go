package battle

import "slices"

// Even gives a copy of a creature on the terms of a dealt one: healed, fully
// trained, and at the level where its stats add up to a dealt one's. It keeps
// its moves, its item and its inborn gifts, for which the level makes up.
func (d *Dealer) Even(c Creature) Creature {
	r := d.rules
	species, known := r.speciesIndex[c.Species]
	if !known {
		return c
	}
	forms := []speciesID{species}
	for _, dealt := range d.pool {
		forms = append(forms, dealt.species)
	}
	level := int64(r.dealtLevels(forms, d.Levels())[0])
	c.StatExp = fullyTrained().StatExp
	own := r.statTotalOf(species, &c)
	c.Level = clamp(int((level*r.statTotal(species)+own/2)/own), 1, MaxLevel)
	c.Exp, c.Moves = r.ExpAt(c.Species, c.Level), slices.Clone(c.Moves)
	r.Heal(&c)
	return c
}
