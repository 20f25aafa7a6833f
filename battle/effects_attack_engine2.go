package battle

// The attacks here are engine 2's alone.

func tripleHitEffect(b *Battle, u, t *side, m *move) {
	if !b.connects(u, t, m, m.typ) {
		return
	}
	hits, w := 0, m.blow()
	for planned := b.hitCount(1, 3); hits < planned && t.hp > 0; w.early++ {
		b.land(u, t, m, b.rollImpact(u, t, m, w))
		hits++
	}
	b.tellHits(t, hits)
}

func pursueEffect(b *Battle, u, t *side, m *move) {
	if !b.connects(u, t, m, m.typ) {
		return
	}
	blow := b.rollImpact(u, t, m, m.blow())
	if t.plan == planSwitch && !t.acted {
		blow.amount *= 2
	}
	b.land(u, t, m, blow)
}

func stealEffect(b *Battle, u, t *side, m *move) {
	h := b.attack(u, t, m, m.blow())
	if h.landed && !h.decoy && u.item == 0 && t.item != 0 && b.roll(forSecondary, m.chance) {
		u.item, t.item = t.item, 0
		b.showItem(t)
		b.tellItem(u, "battle.item.stolen")
	}
}

func clearHazardsEffect(b *Battle, u, t *side, m *move) {
	if b.attack(u, t, m, m.blow()).landed && (u.has(seeded) || u.bindCount > 0 || u.spikes) {
		u.flags &^= seeded
		u.bindCount, u.spikes = 0, false
		b.note(u, "battle.hazards.cleared")
	}
}

func sleepAttackEffect(b *Battle, u, t *side, m *move) {
	if u.status != sleep {
		b.fail(u)
		return
	}
	damageFlinchEffect(b, u, t, m)
}

// tablePower returns the power in the first row whose limit exceeds n, or else in the last.
func (m *move) tablePower(n int) (power int, listed bool) {
	for _, row := range m.table {
		power = row[1]
		if n < row[0] {
			return power, true
		}
	}
	return power, false
}

func lowHPPowerEffect(b *Battle, u, t *side, m *move) {
	if !b.connects(u, t, m, m.typ) {
		return
	}
	b.land(u, t, m, impact{amount: b.fullDamage(u, t, m, m.blowBy(&u.fighter), false), typ: m.charted(m.typ)})
}

func tablePowerEffect(b *Battle, u, t *side, m *move) {
	power, _ := m.tablePower(b.draw(forTable, 256))
	b.attack(u, t, m, m.blowOf(power))
}

func giftEffect(b *Battle, u, t *side, m *move) {
	if !b.connects(u, t, m, m.typ) {
		return
	}
	switch power, harms := m.tablePower(b.draw(forTable, 256)); {
	case harms:
		b.land(u, t, m, b.rollImpact(u, t, m, m.blowOf(power)))
	case int(t.hp) == t.maxHP():
		b.fail(u)
	default:
		b.restore(t, t.share(4), "battle.heal.gift")
	}
}

func ownPowerEffect(b *Battle, u, t *side, m *move) { b.attack(u, t, m, m.blowBy(&u.fighter)) }

func partyAttackEffect(b *Battle, u, t *side, m *move) {
	if !b.reachesOnEngine2(u, t, m, m.accuracy) {
		return
	}
	hits, species, power := 0, b.rules.species, b.reckonedPower(u, t, m, m.blow())
	for slot := range int(u.size) {
		f := u.member(slot)
		if f.hp == 0 || f.status != healthy || t.hp == 0 {
			continue
		}
		critical := b.critical(u, m)
		x := baseDamage(int(f.level), power, int(species[f.species].base[atk]), int(species[t.guise].base[def]))
		x = b.rolledDamage(t, m, b.boostedDamage(u, m.typ, x, critical))
		b.land(u, t, m, impact{amount: x, critical: critical})
		hits++
	}
	if hits == 0 {
		b.fail(u)
	}
	b.tellHits(t, hits)
}
