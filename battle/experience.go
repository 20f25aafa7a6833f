package battle

import "slices"

// markFighter notes that the player's creature has faced the foe in play.
func (e *Encounter) markFighter() {
	sides := &e.battle.sides
	e.fought[sides[foeSide].active][sides[playerSide].active] = true
}

// rewardFallen pays for a foe that has just fainted, ahead of any closing event.
func (e *Encounter) rewardFallen() {
	b := &e.battle
	foe := &b.sides[foeSide]
	if e.noExp || foe.hp > 0 || e.rewarded[foe.active] {
		return
	}
	if b.beaten != 0 {
		b.events = b.events[:len(b.events)-1]
		defer b.tellEnd()
	}
	e.reward(int(foe.active))
	b.offerChoices() // a move may have been learnt
}

// reward gives every standing member experience for a foe: in full to those
// that faced it, and half, without a word, to the rest.
func (e *Encounter) reward(foeSlot int) {
	e.rewarded[foeSlot] = true
	foe, player := e.foes[foeSlot], &e.battle.sides[playerSide]
	amount := max(1, clamp(foe.BaseExp, 0, 10_000)*foe.Creature.Level/7)
	if !e.wild {
		amount += amount / 2
	}
	base := &e.battle.rules.species[e.battle.sides[foeSide].member(foeSlot).species].base
	for slot := range int(player.size) {
		switch {
		case player.member(slot).hp == 0:
		case e.fought[foeSlot][slot]:
			e.teams[playerSide][slot].train(base)
			e.grow(slot, amount, "battle.grow.exp")
		default:
			e.grow(slot, amount/2, "")
		}
	}
}

// train adds a beaten foe's base stats to a creature's stat experience.
func (c *Creature) train(base *[statCount]uint16) {
	exp := &c.StatExp
	for which, total := range [...]*int{maxHP: &exp.HP, atk: &exp.Atk, def: &exp.Def, spe: &exp.Spe, spa: &exp.Spc} {
		*total = min(*total+int(base[which]), MaxStatExp)
	}
	c.Friendship = min(c.Friendship+1, MaxFriendship)
}

func (e *Encounter) grow(slot, amount int, line string) {
	b := &e.battle
	r, player, c := b.rules, &b.sides[playerSide], &e.teams[playerSide][slot]
	if c.Level >= e.levelCap {
		if line != "" && e.levelCap < MaxLevel && !e.toldCapped[slot] {
			e.toldCapped[slot] = true
			b.emitAt(player, slot, Event{Kind: EventNote, Line: "battle.grow.capped", Amount: e.levelCap})
		}
		return
	}
	if e.trainerID != 0 && c.TrainerID != 0 && c.TrainerID != e.trainerID {
		amount += amount / 2
		if line != "" {
			line = "battle.grow.traded"
		}
	}
	amount = min(amount, r.ExpAt(c.Species, e.levelCap)-c.Exp)
	*c = e.creature(playerSide, slot)
	r.addExp(c, amount)
	b.emitAt(player, slot, Event{Kind: EventExp, Line: line, Amount: amount, Who: e.portrait(slot)})
	for r.levelUp(c) {
		learnt, unlearnt := r.learnForLevel(c)
		before := r.namedStats(player.member(slot).stats)
		e.refit(slot)
		growth := &Growth{From: before, To: r.Stats(*c)}
		b.emitAt(player, slot, Event{Kind: EventLevel, Line: "battle.grow.level", Amount: c.Level, Who: e.portrait(slot), Growth: growth})
		for _, move := range learnt {
			b.emitAt(player, slot, Event{Kind: EventLearn, Line: "battle.grow.learn", Move: move})
		}
		for _, move := range unlearnt {
			if lesson := (Lesson{Slot: slot, Move: move}); !slices.Contains(e.unlearnt, lesson) {
				e.unlearnt = append(e.unlearnt, lesson)
			}
		}
		if !slices.Contains(e.grown, slot) {
			e.grown = append(e.grown, slot)
		}
	}
}

func (e *Encounter) portrait(slot int) *Portrait {
	b := &e.battle
	b.looks[playerSide][slot].progress = b.rules.progress(&e.teams[playerSide][slot])
	return new(b.portrait(&b.sides[playerSide], slot))
}

// refit gives a fighter the level, stats and new moves of its grown creature.
func (e *Encounter) refit(slot int) {
	player := &e.battle.sides[playerSide]
	f, grown := player.member(slot), e.battle.rules.fighterOf(&e.teams[playerSide][slot])
	f.hp += grown.stats[maxHP] - f.stats[maxHP]
	f.level, f.stats, f.friendship = grown.level, grown.stats, grown.friendship
	inPlay := slot == int(player.active) && !player.has(transformed)
	for i, known := range grown.known {
		if f.known[i].move != 0 {
			continue
		}
		if f.known[i] = known; inPlay {
			player.moves[i] = known
		}
	}
	if inPlay {
		player.plain = f.stats
		player.refreshStats()
	}
}
