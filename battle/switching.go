package battle

// relayed are the flags that relay passes on.
const relayed = seeded | cursed | focused | stageGuarded | curled | identified | lockedOn | trapped

func (b *Battle) sendReplacements(choices [2]Choice) {
	b.waiting = 0
	for i, c := range choices {
		s := &b.sides[i]
		switch slot, sent := c.Switch(); {
		case sent && s.hp > 0 && b.leaving&(1<<i) != 0:
			b.switchTo(s, uint8(slot), "battle.leave")
			s.acted = true
		case sent && s.hp > 0:
			b.relayTo(s, uint8(slot))
		case sent:
			b.switchTo(s, uint8(slot), "")
		}
	}
	b.leaving = 0
	for i, c := range choices {
		if c != Pass {
			b.meetEntry(&b.sides[i])
		}
	}
}

// withdraw is a chosen switch. A pursuing foe makes its move first, against the leaver.
func (b *Battle) withdraw(u, t *side) {
	if b.engine2 && b.rules.moves[t.chosen].flags&pursues != 0 {
		b.act(t, u)
	}
	if u.hp > 0 {
		b.switchTo(u, u.slot, "battle.leave")
		b.meetEntry(u)
	}
}

// switchTo replaces the creature in play. line narrates its leaving, unless it has fainted.
func (b *Battle) switchTo(s *side, slot uint8, line string) {
	if s.hp > 0 {
		b.tell(s, EventLeave, line)
	}
	foe := b.foe(s)
	foe.flags &^= trapped
	s.leave(foe)
	s.enter(slot)
	b.arrive(s)
}

func (b *Battle) relayTo(s *side, slot uint8) {
	b.tell(s, EventLeave, "battle.leave")
	passed := volatile{flags: s.flags & relayed, decoy: s.decoy, confusion: s.confusion, perishCount: s.perishCount}
	stages := s.stages
	s.leave(b.foe(s))
	s.enter(slot)
	s.volatile, s.stages = passed, stages
	s.refreshStats()
	b.arrive(s)
}

// leave benches the creature in play, and ends what tied the foe to it.
func (s *side) leave(foe *side) {
	s.party[s.active] = s.fighter
	if s.hp > 0 {
		s.reserves |= 1 << s.active
	}
	foe.flags &^= attracted
	foe.bindCount, foe.lastMove = 0, 0
	if foe.lock == binding {
		foe.unlock()
	}
}

func (s *side) enter(slot uint8) {
	f := &s.party[slot]
	s.active = slot
	s.fighter = *f
	s.reserves &^= 1 << slot
	s.plain = f.stats
	s.current = f.stats
	s.moves = f.known
	s.stages, s.guise, s.types, s.borrowed = [stageCount]int8{}, f.species, f.ownTypes, 0
	s.volatile = volatile{}
	s.chosen = 0
	s.applyPenalty()
}

func (b *Battle) arrive(s *side) {
	*b.placeOf(creatureScope, s) = place{}
	b.tellEntry(s)
	if s.spikes && !b.hasTrait(s, spikesProof) {
		b.hurt(s, s.share(8), "battle.hurt.spikes")
	}
}
