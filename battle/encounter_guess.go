package battle

import "slices"

// imaginer gives a function that makes up a battle from what the foe has been
// shown, with a new guess at the rest each time.
func (e *Encounter) imaginer() func() *Battle {
	r, options := e.battle.rules, e.battle.sides[foeSide].options
	known := e.knownTo(foeSide)
	dice := scrambledChance(e.ai.seed, e.battle.Steps()*2+foeSide)
	return func() *Battle {
		view := known
		player := &view.Sides[playerSide]
		player.Partial, player.Party = false, slices.Clone(player.Party)
		level := player.Party[player.Active].Level
		for slot := range player.Party {
			r.guessRaised(&player.Party[slot], level, &dice)
		}
		return r.guessed(&view, options, &dice)
	}
}

// guessRaised fills in a partial sheet as that of a creature raised in the
// adventure. Unlike one built for a link battle, it is of middling gifts and
// training, and knows what its species has lately learnt.
func (r *Rules) guessRaised(sheet *Sheet, usualLevel int, dice *chance) {
	const gift, trainingPerLevel = MaxDV / 2, 150
	if sheet.Unseen {
		sheet.Species, sheet.Level = r.species[dice.below(len(r.species))].ID, usualLevel
	}
	c, _ := r.NewCreature(sheet.Species, sheet.Level, DVs{Atk: gift, Def: gift, Spe: gift, Spc: gift}) // both are the rules' own
	training := trainingPerLevel * c.Level
	c.StatExp = StatExp{HP: training, Atk: training, Def: training, Spe: training, Spc: training}
	sheet.OwnStats, sheet.DVs, sheet.Friendship = r.Stats(c), c.DVs, c.Friendship
	sheet.HP = (sheet.OwnStats.HP*sheet.HP + 99) / 100
	sheet.Moves = slices.Clone(sheet.Moves)
	for _, learnt := range slices.Backward(c.Moves) {
		if len(sheet.Moves) < MaxMoves && !slices.ContainsFunc(sheet.Moves, func(m MoveSheet) bool { return m.ID == learnt.ID }) {
			sheet.Moves = append(sheet.Moves, MoveSheet{ID: learnt.ID})
		}
	}
	for i := range sheet.Moves {
		move := &sheet.Moves[i]
		move.PP, move.MaxPP = r.fullPP(move.ID), r.fullPP(move.ID)
	}
}
