package battle

// The support moves here are engine 2's alone.

func forceSwitchEffect(b *Battle, u, t *side, _ *move) {
	if !t.acted || t.reserves == 0 {
		b.fail(u)
		return
	}
	reserves := choiceSet(t.reserves)
	b.switchTo(t, uint8(reserves.nth(b.pick(reserves.count()))), "battle.driven_out")
	b.meetEntry(t)
}

// relayEffect pauses the turn for the user's side to choose who comes in.
func relayEffect(b *Battle, u, _ *side, _ *move) {
	if u.reserves == 0 {
		b.fail(u)
		return
	}
	b.waiting = 1 << u.index
}

func trapEffect(b *Battle, u, t *side, _ *move) {
	b.begin(u, t, trapped, t.has(hidden), "battle.trap")
}

func lockOnEffect(b *Battle, u, t *side, _ *move) {
	b.begin(u, t, lockedOn, t.decoy > 0, "battle.lock_on")
}

func identifyEffect(b *Battle, u, t *side, _ *move) {
	b.begin(u, t, identified, t.has(hidden), "battle.identify")
}

func nightmareEffect(b *Battle, u, t *side, _ *move) {
	b.begin(u, t, nightmared, t.status != sleep || t.has(hidden) || t.decoy > 0, "battle.nightmare")
}

func curseEffect(b *Battle, u, t *side, _ *move) {
	switch {
	case b.hasTrait(u, haunting):
		if b.begin(u, t, cursed, t.has(hidden) || t.decoy > 0, "battle.curse") {
			b.hurt(u, u.share(2), "")
		}
	case u.stages[atk] == maxStage && u.stages[def] == maxStage:
		b.fail(u)
	default:
		b.shiftStage(u, u, spe, -1)
		b.shiftStage(u, u, atk, 1)
		b.shiftStage(u, u, def, 1)
	}
}

func protectEffect(b *Battle, u, t *side, _ *move) { b.brace(u, t, protected, "battle.protect") }

func endureEffect(b *Battle, u, t *side, _ *move) { b.brace(u, t, enduring, "battle.endure") }

// brace guards against the foe's coming action. Each success in a row halves the odds of the next.
func (b *Battle) brace(u, t *side, guard flag, line string) {
	fails := t.acted || u.decoy > 0 || u.guardStreak > 0 && !b.roll(forProtect, 255>>u.guardStreak)
	if b.begin(u, u, guard, fails, line) {
		u.guardStreak++
	} else {
		u.guardStreak = 0
	}
}

func maxAttackEffect(b *Battle, u, _ *side, _ *move) {
	if !b.shiftStage(u, u, atk, 2) {
		b.fail(u)
		return
	}
	if cost := u.share(2); int(u.hp) > cost {
		b.hurt(u, cost, "battle.hurt.max_attack")
		for range 5 {
			b.shiftStage(u, u, atk, 2)
		}
	}
}

func enrageEffect(b *Battle, u, t *side, m *move) {
	if !b.shiftStages(u, t, m.stages, t.has(stageGuarded)) {
		b.fail(u)
	} else if t.decoy == 0 {
		b.confuse(t)
	}
}

func spikesEffect(b *Battle, u, t *side, _ *move) {
	if t.spikes {
		b.fail(u)
		return
	}
	t.spikes = true
	b.note(t, "battle.spikes")
}

func bondEffect(b *Battle, u, _ *side, _ *move) { b.begin(u, u, bonded, false, "battle.bond") }

func perishEffect(b *Battle, u, t *side, _ *move) {
	if u.perishCount > 0 && t.perishCount > 0 {
		b.fail(u)
		return
	}
	for _, s := range [...]*side{u, t} {
		if s.perishCount == 0 {
			s.perishCount = 4
		}
	}
	b.note(u, "battle.perish.starts")
}

func weatherEffect(b *Battle, u, _ *side, m *move) {
	if m.weather == sand && b.weather == sand {
		b.fail(u)
		return
	}
	b.weather, b.weatherCount = m.weather, sideCount
	b.tellWeather()
}

func weatherHealEffect(b *Battle, u, _ *side, _ *move) {
	divisor := 4
	switch b.weather {
	case clearSky:
		divisor = 2
	case sun:
		divisor = 1
	}
	if b.healable(u) {
		b.restore(u, u.share(divisor), "battle.heal.move")
	}
}

func attractEffect(b *Battle, u, t *side, _ *move) {
	opposite := u.gender != t.gender && u.gender != noGender && t.gender != noGender
	b.begin(u, t, attracted, !opposite || t.has(hidden), "battle.attract")
}

func curePartyEffect(b *Battle, u, _ *side, _ *move) {
	b.note(u, "battle.cure_party")
	for slot := range int(u.size) {
		b.cureMember(u, slot)
	}
}

func statusGuardEffect(b *Battle, u, _ *side, _ *move) {
	b.beginCount(u, &u.statusGuard, "battle.status_guard.starts")
}

func splitHPEffect(b *Battle, u, t *side, _ *move) {
	if t.decoy > 0 {
		b.fail(u)
		return
	}
	b.note(u, "battle.split_hp")
	mean := (int(u.hp) + int(t.hp)) / 2
	for _, s := range [...]*side{u, t} {
		if gap := mean - int(s.hp); gap < 0 {
			b.hurt(s, -gap, "")
		} else {
			b.restore(s, gap, "")
		}
	}
}
