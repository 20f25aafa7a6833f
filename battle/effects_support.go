package battle

// sideCount is how many upkeeps a screen, a status guard or weather lasts on engine 2.
const sideCount = 5

// begin puts a condition on s by u's move, which fails if it is blocked or already in force.
func (b *Battle) begin(u, s *side, condition flag, blocked bool, line string) bool {
	if blocked || s.has(condition) {
		b.fail(u)
		return false
	}
	s.flags |= condition
	b.note(s, line)
	return true
}

func nothingEffect(b *Battle, u, _ *side, _ *move) { b.note(u, "battle.nothing") }

func learnMoveEffect(b *Battle, u, _ *side, _ *move) { b.fail(u) }

func stagesEffect(b *Battle, u, t *side, m *move) {
	if m.onSelf {
		if !b.shiftOwnStages(u, m.stages) {
			b.fail(u)
		}
	} else if t.decoy > 0 || !b.shiftStages(u, t, m.stages, t.has(stageGuarded)) {
		b.fail(u)
	}
}

func statusEffect(b *Battle, u, t *side, m *move) {
	a := m.ailments[0]
	if a == sleep && !b.engine2 {
		b.lastDamage = 0
		if t.lock == recharging && !b.clauseForbids(t, a) {
			t.unlock()
			b.afflict(t, a)
			return
		}
	}
	obeysChart, decoyBlocks := a != sleep, true
	if !b.engine2 {
		obeysChart, decoyBlocks = b.rules.typeHas(m.typ, earthed), a == poison || a == badPoison
	}
	switch {
	case !b.supportReaches(u, t, m):
	case obeysChart && b.immune(t, m, m.typ):
		b.foil(u, "battle.miss.immune")
	case b.clauseForbids(t, a):
		b.foil(u, "battle.miss.clause")
	case decoyBlocks && t.decoy > 0, !b.canAfflict(t, a):
		b.fail(u)
	default:
		b.afflict(t, a)
	}
}

func confuseEffect(b *Battle, u, t *side, _ *move) {
	if t.decoy > 0 || !b.confuse(t) {
		b.fail(u)
	}
}

// healable fails the move at full HP. Engine 1 looks at one byte of the gap, and is fooled by 255 and 511.
func (b *Battle) healable(u *side) bool {
	missing := u.maxHP() - int(u.hp)
	if missing == 0 || !b.engine2 && missing%256 == 255 {
		b.fail(u)
		return false
	}
	return true
}

func healEffect(b *Battle, u, _ *side, _ *move) {
	if b.healable(u) {
		b.restore(u, u.share(2), "battle.heal.move")
	}
}

func restEffect(b *Battle, u, _ *side, _ *move) {
	if !b.healable(u) {
		return
	}
	dreaming := u.flags & nightmared // resting while asleep is not waking
	b.clearStatus(u)
	u.flags |= dreaming
	u.status, u.sleep = sleep, 2
	if b.engine2 {
		u.sleep = 3
	}
	b.tellStatus(u, int(u.active), "battle.status.rest")
	b.restore(u, u.maxHP(), "battle.heal.move")
}

func screenEffect(b *Battle, u, _ *side, m *move) {
	screen, count, line := physicalScreen, &u.screens[0], "battle.screen.physical"
	if m.special {
		screen, count, line = specialScreen, &u.screens[1], "battle.screen.special"
	}
	if b.engine2 {
		b.beginCount(u, count, line)
	} else {
		b.begin(u, u, screen, false, line)
	}
}

// beginCount starts a condition on u's side, unless it is already in force.
func (b *Battle) beginCount(u *side, count *uint8, line string) {
	if *count > 0 {
		b.fail(u)
		return
	}
	*count = sideCount
	b.note(u, line)
}

func stageGuardEffect(b *Battle, u, _ *side, _ *move) {
	b.begin(u, u, stageGuarded, false, "battle.stage_guard")
}

func focusEffect(b *Battle, u, _ *side, _ *move) { b.begin(u, u, focused, false, "battle.focus") }

func seedEffect(b *Battle, u, t *side, _ *move) {
	b.begin(u, t, seeded, b.hasTrait(t, seedProof) || b.engine2 && t.decoy > 0, "battle.seed")
}

func resetEffect(b *Battle, u, t *side, _ *move) {
	for _, s := range [...]*side{u, t} {
		s.stages = [stageCount]int8{}
		if b.engine2 {
			s.refreshStats()
			continue
		}
		s.current = s.plain
		s.flags &^= stageGuarded | focused | seeded | physicalScreen | specialScreen | toxic
		s.disabled, s.disabledSlot, s.disableCount, s.confusion, s.toxicCount = 0, 0, 0, 0, 0
	}
	b.tellStages(t, "")
	b.tellStages(u, "battle.stage.reset")
	if !b.engine2 {
		if t.plan == planMove && (t.status == sleep || t.status == freeze) {
			t.plan = planNothing
		}
		b.cure(t)
	}
}

func decoyEffect(b *Battle, u, _ *side, _ *move) {
	cost := uint16(u.share(4))
	if u.decoy > 0 || u.hp < cost || u.hp == cost && b.engine2 {
		b.fail(u)
		return
	}
	b.hurt(u, int(cost), "")
	u.decoy, u.bindCount = cost, 0
	if !b.engine2 {
		u.decoy++
	}
	b.tellDecoy(u, "battle.decoy.made")
}
