package battle

func (b *Battle) passes(o *occasion, rule *mechanic) bool {
	for i := range rule.tests {
		if t := &rule.tests[i]; b.holds(o, t) == t.negated {
			return false
		}
	}
	return true
}

func (b *Battle) holds(o *occasion, t *test) bool {
	s := o.self
	if t.ofFoe {
		s = o.foe
	}
	switch t.kind {
	case isAiling:
		return s.status != healthy
	case hasStatus:
		return s.status == t.ailment
	case hasType:
		return s.hasType(t.typ)
	case hasLasting:
		return b.isUnder(s, t.lasting)
	case isBelow: // by the percentage that both players are shown
		return percentOf(int(s.hp), s.maxHP()) < t.number
	case moveHasType:
		return o.move != nil && o.typ == t.typ
	case moveIsPhysical, moveIsSpecial:
		return o.move != nil && o.move.flags&attacks != 0 && b.rules.typeHas(o.typ, specialType) == (t.kind == moveIsSpecial)
	case hitIsStrong:
		return b.attempt.strong
	case hitIsCritical:
		return b.attempt.critical
	case hitTakes:
		return 100*b.attempt.dealt >= t.number*o.victim().maxHP()
	}
	return b.weather == t.weather
}

// victim is the creature that the occasion's hit landed on.
func (o *occasion) victim() *side {
	if o.when == onStruck {
		return o.self
	}
	return o.foe
}
