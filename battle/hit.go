package battle

// hit is how an attack turned out. Its zero value is a miss.
type hit struct {
	dealt  int
	landed bool
	decoy  bool // it struck a decoy
	broke  bool // and broke it
}

// impact is a hit that is about to land.
type impact struct {
	amount   int
	typ      typeID // as the chart knows it
	critical bool
}

// attack is a whole ordinary hit: accuracy, damage and landing.
func (b *Battle) attack(u, t *side, m *move, w blow) hit {
	if !b.connects(u, t, m, w.typ) {
		return hit{}
	}
	return b.land(u, t, m, b.rollImpact(u, t, m, w))
}

func (b *Battle) rollImpact(u, t *side, m *move, w blow) impact {
	critical := b.critical(u, m)
	amount := b.rolledDamage(t, m, b.fullDamage(u, t, m, w, critical))
	return impact{amount: amount, typ: m.charted(w.typ), critical: critical}
}

// attackFor is a whole hit of a set amount.
func (b *Battle) attackFor(u, t *side, m *move, amount int) {
	if b.connectsFlat(u, t, m) {
		b.land(u, t, m, setImpact(amount))
	}
}

func setImpact(amount int) impact { return impact{amount: amount} }

// land applies a hit to the target or its decoy, with all that any hit sets off.
func (b *Battle) land(u, t *side, m *move, blow impact) hit {
	if blow.amount == 0 { // engine 1's chart can round a hit away
		b.miss(u, "battle.miss.wide")
		return hit{}
	}
	blow.amount = min(blow.amount, maxDamage)
	var h hit
	if t.decoy > 0 {
		h = b.strikeDecoy(t, blow)
	} else {
		h = b.strikeBody(u, t, m, blow)
	}
	b.lastDamage = uint16(h.dealt)
	if b.rules.hasMechanics {
		b.recordHit(t, blow, h)
	}
	if u.status == freeze && m.flags&thawsUser != 0 {
		b.cure(u)
	}
	return h
}

func (b *Battle) strikeDecoy(t *side, blow impact) hit {
	t.decoy -= min(t.decoy, uint16(blow.amount))
	h := hit{landed: true, decoy: true, broke: t.decoy == 0}
	if !b.engine2 {
		h.dealt = blow.amount
	}
	b.tellHit(t, blow, h)
	return h
}

func (b *Battle) strikeBody(u, t *side, m *move, blow impact) hit {
	h := hit{landed: true, dealt: min(blow.amount, int(t.hp))}
	saved := ""
	if b.engine2 && h.dealt == int(t.hp) {
		saved = b.lastStand(t, m)
		if saved != "" {
			h.dealt--
		}
	}
	t.hp -= uint16(h.dealt)
	b.tellHit(t, blow, h)
	if saved != "" {
		b.note(t, saved)
	}
	switch {
	case t.hp == 0 && t.has(bonded) && !u.acted:
		b.hurt(u, int(u.hp), "battle.hurt.bond")
	case t.hp == 0:
	case b.engine2:
		b.provoke(t, h.dealt)
		b.itemFlinch(u, t, m)
	case t.lock == raging:
		b.shiftStage(t, t, atk, 1)
	}
	return h
}

// lastStand returns the line that says why a lethal hit leaves 1 HP, or "" if it does not.
func (b *Battle) lastStand(t *side, m *move) string {
	switch held := b.held(t, surviveItem); {
	case m.flags&spares != 0:
		return "battle.survive.spared"
	case t.has(enduring):
		return "battle.survive.endured"
	case held != nil && b.roll(forItem, held.odds):
		return "battle.survive.item"
	}
	return ""
}

// provoke feeds a hit into engine 2's bide and rage.
func (b *Battle) provoke(t *side, dealt int) {
	if t.lock == biding {
		t.stored = uint16(min(int(t.stored)+dealt, maxDamage))
	}
	if t.has(furious) {
		t.rageCount = min(t.rageCount, 254) + 1
		b.note(t, "battle.rage.grows")
	}
}

// sideEffect rolls for a side effect, after a hit that left the target standing and struck no decoy.
func (b *Battle) sideEffect(t *side, m *move, h hit) bool {
	return h.landed && !h.decoy && t.hp > 0 && b.roll(forSecondary, m.chance)
}

// carriesOn reports whether the rest of an effect follows a hit. On engine 1, breaking a decoy cancels it.
func (b *Battle) carriesOn(h hit) bool { return h.landed && (b.engine2 || !h.broke) }
