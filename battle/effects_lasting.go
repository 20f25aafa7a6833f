package battle

// The attacks here take more than one turn, or build from turn to turn.

func rechargeEffect(b *Battle, u, t *side, m *move) {
	h := b.attack(u, t, m, m.blow())
	if b.carriesOn(h) && (t.hp > 0 || b.engine2 || b.ruleset.RechargeAfterKO) {
		u.lock, u.lockSlot = recharging, noSlot
	}
}

func chargeEffect(b *Battle, u, t *side, m *move) {
	if b.mustCharge(u, m) {
		b.lockInto(u, m, charging, 0)
		u.flags |= m.hide
		b.tellCharge(u)
		b.shiftOwnStages(u, m.stages)
		return
	}
	u.unlock()
	b.reappear(u)
	b.attack(u, t, m, m.blow())
}

func (b *Battle) mustCharge(u *side, m *move) bool {
	return m.flags&charges != 0 && u.lock != charging && (m.flags&solar == 0 || b.weather != sun)
}

func rampageEffect(b *Battle, u, t *side, m *move) {
	tires := false
	switch {
	case u.lock != rampaging && b.engine2:
		b.lockInto(u, m, rampaging, b.between(forDuration, 1, 2))
	case u.lock != rampaging:
		b.lockInto(u, m, rampaging, b.between(forDuration, 2, 3))
	case runsOut(&u.lockCount):
		u.unlock()
		tires = u.statusGuard == 0
	}
	if tires && b.engine2 {
		u.confusion = uint16(b.between(forDuration, 2, 3))
	} else if tires {
		u.confusion = uint16(b.between(forDuration, 2, 5))
	}
	b.attack(u, t, m, m.blow())
	if tires && u.hp > 0 {
		b.note(u, "battle.confusion.fatigue")
	}
}

func bindEffect(b *Battle, u, t *side, m *move) {
	if !b.engine2 {
		b.bindOnEngine1(u, t, m)
		return
	}
	if h := b.attack(u, t, m, m.blow()); h.landed && !h.decoy && t.hp > 0 && t.bindCount == 0 {
		t.bindCount = uint8(b.between(forDuration, 3, 6))
		b.note(t, "battle.bind.starts")
	}
}

// bindOnEngine1 holds the target until the end of the turn in which its count runs out.
func (b *Battle) bindOnEngine1(u, t *side, m *move) {
	if u.lock == binding {
		runsOut(&u.lockCount)
		b.land(u, t, m, setImpact(int(u.stored)))
		return
	}
	if h := b.attack(u, t, m, m.blow()); h.landed && t.hp > 0 {
		b.lockInto(u, m, binding, b.hitCount(2, 5)-1)
		u.stored = uint16(h.dealt)
		b.note(t, "battle.bind.starts")
	}
}

func rageEffect(b *Battle, u, t *side, m *move) {
	w := m.blow()
	w.late += uint16(u.rageCount)
	switch {
	case !b.carriesOn(b.attack(u, t, m, w)):
	case b.engine2:
		u.flags |= furious
	default:
		b.lockInto(u, m, raging, 0)
	}
}

func bideEffect(b *Battle, u, t *side, m *move) {
	if u.lock != biding {
		b.lockInto(u, m, biding, b.between(forDuration, 2, 3))
		b.note(u, "battle.bide.waits")
		if !b.engine2 {
			b.lastDamage = 0
		}
		return
	}
	if !b.engine2 {
		u.stored = uint16(min(int(u.stored)+int(b.lastDamage), maxDamage))
	}
	if !runsOut(&u.lockCount) {
		b.note(u, "battle.bide.waits")
		return
	}
	amount := 2 * int(u.stored)
	u.unlock()
	switch {
	case amount == 0:
		b.fail(u)
	case b.engine2:
		b.attackFor(u, t, m, amount)
	default:
		b.land(u, t, m, setImpact(amount))
	}
}

func rollEffect(b *Battle, u, t *side, m *move) {
	const hits = 5
	earlier, w := u.lockCount, m.blow()
	w.late <<= earlier
	if u.has(curled) {
		w.late *= 2
	}
	if b.attack(u, t, m, w).landed && earlier+1 < hits {
		b.lockInto(u, m, rolling, int(earlier)+1)
	} else {
		u.unlock()
	}
}

const mostDoublings = 4

func escalateEffect(b *Battle, u, t *side, m *move) {
	w := m.blow()
	w.late <<= u.escalation
	if b.attack(u, t, m, w).landed {
		u.escalation = min(u.escalation+1, mostDoublings)
	} else {
		u.escalation = 0
	}
}

func delayedEffect(b *Battle, u, t *side, m *move) {
	if u.delayedCount > 0 {
		b.fail(u)
		return
	}
	u.delayedCount, u.delayedMove = 3, m.index
	u.delayedDamage = uint16(b.rawDamage(u, t, m, m.blow(), false))
	b.note(u, "battle.delayed.starts")
}

func (b *Battle) landDelayed(u, t *side) {
	m, stored := &b.rules.moves[u.delayedMove], int(u.delayedDamage)
	u.delayedMove, u.delayedDamage = 0, 0
	b.noteMove(t, "battle.delayed.lands", m.index)
	if b.reachesOnEngine2(u, t, m, m.accuracy) {
		b.land(u, t, m, setImpact(b.rolledDamage(t, m, stored)))
	}
}
