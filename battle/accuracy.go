package battle

const sureAccuracy = 255

// reaches makes a move's accuracy check, starting from a out of 255. A miss is
// narrated, and zeroes the last damage.
func (b *Battle) reaches(u, t *side, m *move, a int) bool {
	if b.engine2 {
		return b.reachesOnEngine2(u, t, m, a)
	}
	return b.reachesOnEngine1(u, t, a)
}

func (b *Battle) supportReaches(u, t *side, m *move) bool {
	return m.accuracy == 0 || b.reaches(u, t, m, m.accuracy)
}

func (b *Battle) reachesOnEngine1(u, t *side, a int) bool {
	switch {
	case a == 0:
		return true
	case t.has(hidden):
		return b.miss(u, "battle.miss.hidden")
	case u.stages[acc] != 0 || t.stages[eva] != 0:
		a = a * stagePercent(u.stages[acc]) / 100
		a = clamp(a*stagePercent(-t.stages[eva])/100, 1, sureAccuracy)
	}
	return a == sureAccuracy && b.ruleset.SureHits || b.roll(forHit, a) || b.miss(u, "battle.miss.wide")
}

func (b *Battle) reachesOnEngine2(u, t *side, m *move, a int) bool {
	switch {
	case t.has(protected):
		return b.miss(u, "battle.miss.protected")
	case t.decoy > 0 && m.flags&drains != 0:
		return b.miss(u, "battle.miss.wide")
	case t.has(lockedOn):
		t.flags &^= lockedOn
		return true
	case t.has(inAir) && m.flags&hitsAir == 0, t.has(underground) && m.flags&hitsGround == 0:
		return b.miss(u, "battle.miss.hidden")
	case a == 0, m.flags&storm != 0 && b.weather == rain:
		return true
	case m.flags&storm != 0 && b.weather == sun:
		a = 128
	}
	aim, evasion := u.stages[acc], t.stages[eva]
	if (aim != 0 || evasion != 0) && (!t.has(identified) || evasion < aim) {
		a = a * accuracyPercent(aim) / 100
		a = clamp(a*accuracyPercent(-evasion)/100, 1, sureAccuracy)
	}
	if held := b.held(t, evadeItem); held != nil {
		a = max(0, a-held.amount)
	}
	return a == sureAccuracy || b.roll(forHit, a) || b.miss(u, "battle.miss.wide")
}

// connects is the accuracy check of an attack of a type, which immunity also stops.
func (b *Battle) connects(u, t *side, m *move, typ typeID) bool {
	if b.effectiveness(t, m.charted(typ)) == 0 {
		return b.bounce(u, t)
	}
	return b.reaches(u, t, m, m.accuracy)
}

// connectsFlat is the accuracy check of a set amount, which ignores immunity on engine 1.
func (b *Battle) connectsFlat(u, t *side, m *move) bool {
	if b.engine2 {
		return b.connects(u, t, m, m.typ)
	}
	return b.reachesOnEngine1(u, t, m.accuracy)
}

func (b *Battle) immune(t *side, m *move, typ typeID) bool {
	return b.effectiveness(t, m.charted(typ)) == 0
}

// charted is the type by which the chart knows a move: none, if it is typeless.
func (m *move) charted(typ typeID) typeID {
	if m.flags&typeless != 0 {
		return 0
	}
	return typ
}

func (b *Battle) effectiveness(t *side, typ typeID) int {
	return b.rules.effectiveness(typ, t.types, t.has(identified))
}

// bounce is a miss through immunity. It uses up a lock-on as any check does.
func (b *Battle) bounce(u, t *side) bool {
	if !t.has(protected) {
		t.flags &^= lockedOn
	}
	return b.miss(u, "battle.miss.immune")
}

// miss returns false, for the check that calls it to pass on.
func (b *Battle) miss(u *side, line string) bool {
	b.lastDamage = 0
	b.foil(u, line)
	return false
}

func (b *Battle) critical(u *side, m *move) bool {
	if b.engine2 {
		return b.roll(forCrit, b.criticalOddsOnEngine2(u, m))
	}
	return b.roll(forCrit, b.criticalOddsOnEngine1(u, m))
}

func (b *Battle) criticalOddsOnEngine1(u *side, m *move) int {
	odds := int(b.rules.species[u.species].base[spe]) / 2
	if u.has(focused) && !b.ruleset.FocusRaisesCrits {
		odds /= 2
	} else {
		odds = min(255, odds*2)
	}
	if m.flags&highCrit != 0 {
		odds *= 4
	} else {
		odds /= 2
	}
	if u.has(focused) && b.ruleset.FocusRaisesCrits {
		odds *= 4
	}
	return min(255, odds)
}

func (b *Battle) criticalOddsOnEngine2(u *side, m *move) int {
	points := 0
	if u.has(focused) {
		points++
	}
	if m.flags&highCrit != 0 {
		points += 2
	}
	if b.held(u, critUpItem) != nil {
		points++
	}
	if b.held(u, speciesCritItem) != nil {
		points = 2
	}
	return int([...]uint8{17, 32, 64, 85, 128}[points])
}
