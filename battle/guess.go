package battle

import "slices"

// assume builds a silent battle that fits a view. With dice it guesses the
// species and moves that are hidden; without, it leaves them out. It reports
// false if the view has a condition that it does not know.
func (r *Rules) assume(view *View, dice *chance) (*Battle, bool) {
	b := &Battle{rules: r, engine2: r.engine2}
	b.dice = seededChance(1)
	b.ruleset, _ = r.Ruleset(view.Ruleset)
	b.turn, b.weather, b.weatherCount = uint32(view.Turn), weatherOf(view.Weather), uint8(view.WeatherTurns)
	for i := range b.sides {
		half, s := &view.Sides[i], &b.sides[i]
		for slot := range half.Party {
			sheet := &half.Party[slot]
			if half.Partial {
				b.enlist(i, r.guessedFighter(sheet, view.highestLevel(), dice), look{})
			} else {
				b.enlist(i, r.knownFighter(sheet), look{})
			}
		}
		s.index = uint8(i)
		s.enter(uint8(half.Active))
	}
	for i := range b.sides {
		for _, c := range view.Sides[i].Conditions {
			if !b.assumeCondition(&b.sides[i], c) {
				return nil, false
			}
		}
		b.assumeInPlay(&b.sides[i], &view.Sides[i])
	}
	for _, c := range view.Field {
		if !b.assumeLasting(&b.sides[0], c, fieldScope) {
			return nil, false
		}
	}
	return b, true
}

func (b *Battle) assumeInPlay(s *side, half *SideView) {
	r, sheet := b.rules, &half.Party[half.Active]
	s.types = [2]typeID{}
	for i, id := range sheet.Types {
		s.types[i] = r.typeIndex[id]
	}
	s.stages = r.packedStages(half.Stages)
	s.escalation, s.guardStreak = uint8(half.Streaks.Escalation), uint8(half.Streaks.Guards)
	if half.Streaks.Curled {
		s.flags |= curled
	}
	if s.has(transformed) {
		s.plain = b.foe(s).stats
	}
	s.refreshStats()
	if sheet.Stats.Atk > 0 {
		s.current = r.packedStats(sheet.Stats)
	}
}

func (view *View) highestLevel() (level int) {
	for i := range view.Sides {
		for slot := range view.Sides[i].Party {
			level = max(level, view.Sides[i].Party[slot].Level)
		}
	}
	return max(level, 1)
}

func (r *Rules) knownFighter(sheet *Sheet) fighter {
	f := r.shownFighter(sheet, r.speciesIndex[sheet.Species])
	f.stats, f.hp = r.packedStats(sheet.OwnStats), uint16(sheet.HP)
	f.dvs, f.friendship = sheet.DVs.packed(), uint8(sheet.Friendship)
	for i, m := range sheet.Moves {
		f.known[i].pp, f.known[i].max = uint8(m.PP), uint8(m.MaxPP)
	}
	return f
}

// shownFighter holds what a sheet has whether or not it is partial.
func (r *Rules) shownFighter(sheet *Sheet, species speciesID) fighter {
	f := fighter{
		species: species, ownTypes: r.species[species].types, item: r.itemIndex[sheet.Item], level: uint8(sheet.Level),
		gender: genderNamed(sheet.Gender), status: ailmentOf(sheet.Status), sleep: uint8(sheet.Sleep),
	}
	f.lulled = f.status == sleep && !sheet.Rested
	if f.status == sleep && f.sleep == 0 {
		f.sleep = middlingCount + 1
	}
	for i, m := range sheet.Moves {
		f.known[i] = r.freshSlot(r.moveIndex[m.ID])
	}
	return f
}

func (r *Rules) freshSlot(id moveID) moveSlot {
	return moveSlot{move: id, pp: r.moves[id].pp, max: r.moves[id].pp}
}

// guessedFighter takes a creature to be fully trained, and to hold nothing that has not been shown.
func (r *Rules) guessedFighter(sheet *Sheet, usualLevel int, dice *chance) fighter {
	species, named := r.speciesIndex[sheet.Species]
	if !named && dice != nil {
		species = speciesID(dice.below(len(r.species)))
	}
	f := r.shownFighter(sheet, species)
	if !named {
		f.level = uint8(usualLevel)
	}
	trained := fullyTrained()
	f.stats, f.dvs, f.friendship = r.plainStats(species, &trained, int(f.level)), trained.DVs.packed(), MaxFriendship
	most := int(f.stats[maxHP])
	f.hp = uint16((most*sheet.HP + 99) / 100)
	if r.hasMechanics && percentOf(int(f.hp), most) > sheet.HP && f.hp > 1 {
		f.hp-- // a mechanic may test the percentage
	}
	if dice != nil && f.hp > 0 {
		r.guessMoves(&f, len(sheet.Moves), dice)
	}
	return f
}

// guessMoves fills the slots from one on. Players favour strong attacks, so each
// is the strongest of a few that the creature could know.
func (r *Rules) guessMoves(f *fighter, from int, dice *chance) {
	const candidates = 3
	pool := r.likelyMoves(f)
	for slot := from; slot < MaxMoves && len(pool) > 0; slot++ {
		best := dice.below(len(pool))
		for range candidates - 1 {
			if other := dice.below(len(pool)); r.appeal(f, pool[other]) > r.appeal(f, pool[best]) {
				best = other
			}
		}
		f.known[slot] = r.freshSlot(pool[best])
		pool = slices.Delete(pool, best, best+1)
	}
}

// likelyMoves are those that a creature's own species learns, and that it is not known to have.
func (r *Rules) likelyMoves(f *fighter) []moveID {
	record := r.species[f.species].Species
	pool := make([]moveID, 0, len(record.Learnset)+len(record.Teachable))
	for _, learnt := range record.Learnset {
		if learnt.Level <= int(f.level) {
			pool = append(pool, r.moveIndex[learnt.Move])
		}
	}
	for _, id := range record.Teachable {
		pool = append(pool, r.moveIndex[id])
	}
	if len(record.Learnset)+len(record.Teachable) == 0 { // it may know any
		pool = slices.Clone(r.randomPool)
	}
	slices.Sort(pool)
	return slices.DeleteFunc(slices.Compact(pool), func(id moveID) bool {
		return slices.ContainsFunc(f.known[:], func(known moveSlot) bool { return known.move == id })
	})
}

func (r *Rules) appeal(f *fighter, id moveID) int {
	m := &r.moves[id]
	switch {
	case m.flags&attacks == 0, m.flags&selfDestructs != 0:
		return 50
	case m.typ == f.ownTypes[0] || m.typ == f.ownTypes[1]:
		return m.likelyPower() * 3 / 2
	}
	return m.likelyPower()
}

func (b *Battle) knowsRelay(s *side) bool {
	return slices.ContainsFunc(s.moves[:], func(slot moveSlot) bool { return b.rules.moves[slot.move].flags&relays != 0 })
}

// guessed is a battle that fits a player's view, ready for the step that the options are for.
func (r *Rules) guessed(view *View, options choiceSet, dice *chance) *Battle {
	b, _ := r.assume(view, dice)
	b.dice = scrambledChance(dice.below(modulus), 0)
	own := &b.sides[view.Audience]
	if view.Replacing {
		// Where the turn paused is not told, so take both sides to have acted.
		b.phase, b.waiting = beforeUpkeep, 1<<own.index
		if r.hasMechanics && !b.knowsRelay(own) {
			b.leaving = b.waiting
		}
		if foe := b.foe(own); foe.hp == 0 && foe.reserves != 0 {
			b.waiting |= 1 << foe.index
		}
	}
	b.offerChoices()
	own.options = options
	return b
}
