package battle

import "slices"

func damageEffect(b *Battle, u, t *side, m *move) { b.attack(u, t, m, m.blow()) }

func damageStatusEffect(b *Battle, u, t *side, m *move) {
	b.afflictByHit(t, m, b.attack(u, t, m, m.blow()))
}

// afflictByHit is the chance of a status after a hit. A move that can burn thaws instead.
func (b *Battle) afflictByHit(t *side, m *move, h hit) {
	if t.status == freeze && h.landed && !h.decoy && t.hp > 0 && slices.Contains(m.ailments, burn) {
		b.cure(t)
		return
	}
	if !b.sideEffect(t, m, h) {
		return
	}
	a := m.ailments[b.pick(len(m.ailments))]
	kindred := t.hasType(m.typ) && (!b.engine2 || !b.rules.typeHas(m.typ, plainType))
	switch {
	case kindred && (a == burn || a == freeze || a == paralysis && !b.engine2):
	case a == freeze && b.weather == sun:
	case b.canAfflict(t, a):
		b.afflict(t, a)
	}
}

func damageFlinchEffect(b *Battle, u, t *side, m *move) {
	if b.sideEffect(t, m, b.attack(u, t, m, m.blow())) {
		b.flinch(t)
	}
}

func damageConfuseEffect(b *Battle, u, t *side, m *move) {
	h := b.attack(u, t, m, m.blow())
	if !b.engine2 {
		h.decoy = h.broke // it passes through a decoy that holds
	}
	if b.sideEffect(t, m, h) {
		b.confuse(t)
	}
}

func damageStagesEffect(b *Battle, u, t *side, m *move) {
	switch {
	case !b.sideEffect(t, m, b.attack(u, t, m, m.blow())):
	case m.onSelf:
		b.shiftOwnStages(u, m.stages)
	default:
		b.shiftStages(u, t, m.stages, b.engine2 && t.has(stageGuarded))
	}
}

func multiHitEffect(b *Battle, u, t *side, m *move) {
	if !b.connects(u, t, m, m.typ) {
		return
	}
	planned, blow := b.hitCount(m.minHits, m.maxHits), b.rollImpact(u, t, m, m.blow())
	h, hits := b.land(u, t, m, blow), 1
	for ; hits < planned && t.hp > 0 && b.carriesOn(h); hits++ {
		blow.critical = false
		if b.engine2 {
			blow = b.rollImpact(u, t, m, m.blow())
		}
		h = b.land(u, t, m, blow)
	}
	b.tellHits(t, hits)
	if len(m.ailments) > 0 {
		b.afflictByHit(t, m, h)
	}
}

func drainEffect(b *Battle, u, t *side, m *move) {
	if m.needsSleep && t.status != sleep {
		b.bounce(u, t)
		return
	}
	if h := b.attack(u, t, m, m.blow()); b.carriesOn(h) {
		drained := max(1, h.dealt/2)
		if !b.engine2 {
			b.lastDamage = uint16(drained)
		}
		b.restore(u, drained, "battle.heal.drain")
	}
}

func recoilEffect(b *Battle, u, t *side, m *move) {
	if h := b.attack(u, t, m, m.blow()); b.carriesOn(h) && u.hp > 0 {
		b.hurt(u, max(1, h.dealt/m.divisor), "battle.hurt.recoil")
	}
}

func crashEffect(b *Battle, u, t *side, m *move) {
	switch {
	case b.attack(u, t, m, m.blow()).landed:
	case !b.engine2:
		b.hurt(u, 1, "battle.hurt.crash")
	case !b.immune(t, m, m.typ):
		b.hurt(u, max(1, b.rollImpact(u, t, m, m.blow()).amount/8), "battle.hurt.crash")
	}
}

func selfDestructEffect(b *Battle, u, t *side, m *move) {
	if h := b.attack(u, t, m, m.blow()); b.engine2 || !h.broke {
		b.hurt(u, int(u.hp), "")
	}
}

func counterEffect(b *Battle, u, t *side, m *move) {
	switch {
	case !b.connectsFlat(u, t, m):
	case b.lastDamage == 0 || !b.counterable(t, m):
		b.fail(u)
	default:
		b.land(u, t, m, setImpact(2*int(b.lastDamage)))
	}
}

// counterable reports whether the foe's move is one that m answers.
func (b *Battle) counterable(t *side, m *move) bool {
	answers := func(id moveID) bool {
		theirs := &b.rules.moves[id]
		if theirs.flags&attacks == 0 || theirs.flags&(counters|bides) != 0 {
			return false
		}
		if b.engine2 {
			return b.rules.typeHas(theirs.typ, specialType) == m.special
		}
		return slices.Contains(m.types, theirs.typ)
	}
	if b.engine2 {
		return t.acted && answers(t.lastMove)
	}
	// The foe may have been stopped, or be yet to move: what it meant to use counts too.
	return answers(t.lastMove) && (t.chosen == 0 || answers(t.chosen))
}

func fixedDamageEffect(b *Battle, u, t *side, m *move) { b.attackFor(u, t, m, m.amount) }

func levelDamageEffect(b *Battle, u, t *side, m *move) { b.attackFor(u, t, m, int(u.level)) }

func randomDamageEffect(b *Battle, u, t *side, m *move) {
	b.attackFor(u, t, m, b.between(forAmount, 1, int(u.level)*3/2-1))
}

func halveHPEffect(b *Battle, u, t *side, m *move) { b.attackFor(u, t, m, max(1, int(t.hp)/2)) }

func oneHitKOEffect(b *Battle, u, t *side, m *move) {
	accuracy := m.accuracy
	if b.engine2 && accuracy != 0 {
		accuracy = min(accuracy+2*(int(u.level)-int(t.level)), sureAccuracy)
	}
	switch {
	case b.immune(t, m, m.typ), b.outmatched(u, t):
		b.bounce(u, t)
	case b.reaches(u, t, m, accuracy):
		b.land(u, t, m, setImpact(maxDamage))
	}
}

// outmatched reports whether the target is beyond a one-hit knock-out.
func (b *Battle) outmatched(u, t *side) bool {
	if b.engine2 {
		return u.level < t.level
	}
	return u.current[spe] < t.current[spe]
}
