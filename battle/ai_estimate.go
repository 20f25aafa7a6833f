package battle

// playOut has both sides go for the most damage, and returns how many steps it played.
func (b *Battle) playOut(most int) (steps int) {
	for ; steps < most && b.beaten == 0; steps++ {
		b.step([2]Choice{b.mostDamaging(&b.sides[0]), b.mostDamaging(&b.sides[1])})
	}
	return steps
}

// mostDamaging is best-damage play: the move, or else the replacement, that
// promises the most damage at once.
func (b *Battle) mostDamaging(u *side) Choice {
	options, t := u.options.movesIfAny(), b.foe(u)
	best, most := options.first(), 0
	if options.rest() == 0 {
		return best
	}
	for ; options != 0; options = options.rest() {
		choice, promise := options.first(), 0
		if slot, ok := choice.Move(); ok {
			promise = b.expectedDamage(u, t, &b.rules.moves[u.moves[slot].move])
		} else {
			promise = b.threat(&u.party[choice-firstSwitch], t)
		}
		if promise > most {
			best, most = choice, promise
		}
	}
	return best
}

// expectedDamage estimates what a move deals in a turn, times its accuracy out of 255.
func (b *Battle) expectedDamage(u, t *side, m *move) int {
	var damage int
	switch {
	case m.flags&attacks == 0, m.flags&(counters|bides) != 0:
		return 0
	case m.needsSleep && t.status != sleep, m.flags&usableAsleep != 0 && u.status != sleep:
		return 0
	case m.flags&setsAmount == 0:
		damage = b.fullDamage(u, t, m, m.blowOf(m.likelyPower()), false) * max(2, m.minHits+m.maxHits) / 2
	case b.engine2 && b.immune(t, m, m.typ), m.flags&knocksOut != 0 && (b.immune(t, m, m.typ) || b.outmatched(u, t)):
		return 0
	case m.flags&knocksOut != 0:
		damage = int(t.hp)
	case m.amount > 0:
		damage = m.amount
	default:
		damage = int(u.level)
	}
	damage = min(damage, int(t.hp))
	if m.flags&(charges|selfDestructs) != 0 {
		damage = (damage + 1) / 2
	}
	if m.accuracy == 0 {
		return damage * sureAccuracy
	}
	return damage * m.accuracy
}

// likelyPower stands in a middling power for one that is computed.
func (m *move) likelyPower() int {
	if m.power == 0 {
		return 60
	}
	return m.power
}

// threat is a rough measure of a reserve's best attack on the foe in play.
func (b *Battle) threat(f *fighter, t *side) (most int) {
	for _, slot := range f.known {
		m := &b.rules.moves[slot.move]
		if slot.pp == 0 || m.flags&attacks == 0 {
			continue
		}
		most = max(most, m.likelyPower()*int(f.stats[b.rules.offence(m.typ)])*b.effectiveness(t, m.charted(m.typ)))
	}
	return most
}

// certain is the prospects of a side that has won.
const certain = 1 << 12

// prospects rates a side's position, from 0 (lost) to certain.
func (b *Battle) prospects(index int) int {
	mine, theirs := b.sides[index].worth(), b.sides[1-index].worth()
	if mine+theirs == 0 {
		return certain / 2
	}
	if b.rules.hasMechanics && mine > 0 && theirs > 0 {
		// No promise outweighs half of what a side has.
		mine += clamp(b.outlook(&b.sides[index]), -mine/2, mine/2)
		theirs += clamp(b.outlook(&b.sides[1-index]), -theirs/2, theirs/2)
	}
	return certain * mine / (mine + theirs)
}

// worth sums up a party. A creature counts for something while it stands at
// all, for more with more HP, and for less with a status.
func (s *side) worth() (total int) {
	for slot := range int(s.size) {
		f := s.member(slot)
		if f.hp == 0 {
			continue
		}
		tenths := int([...]uint8{healthy: 10, sleep: 7, poison: 9, burn: 8, freeze: 3, paralysis: 8}[f.status])
		if slot == int(s.active) {
			tenths += clamp(int(max(s.stages[atk], s.stages[spa])+s.stages[acc]+s.stages[eva]), -2, 3)
		}
		total += (64 + 192*int(f.hp)/int(f.stats[maxHP])) * tenths
	}
	return total
}
