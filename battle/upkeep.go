package battle

// ailing reports whether a creature has any residual damage to take.
func (s *side) ailing() bool {
	return s.status == poison || s.status == burn || s.has(seeded|nightmared|cursed)
}

// residual is the damage that a creature takes right after its own action.
func (b *Battle) residual(u, t *side) {
	if b.anyoneDown() {
		return
	}
	switch u.status {
	case poison:
		b.hurt(u, b.tick(u), "battle.hurt.poison")
	case burn:
		b.hurt(u, b.tick(u), "battle.hurt.burn")
	}
	if u.has(seeded) && u.hp > 0 {
		b.sap(u, t)
	}
	if u.has(nightmared) && u.hp > 0 {
		b.hurt(u, u.share(4), "battle.hurt.nightmare")
	}
	if u.has(cursed) && u.hp > 0 {
		b.hurt(u, u.share(4), "battle.hurt.curse")
	}
}

// tick is one dose of poison or burn, which a toxic counter makes grow.
func (b *Battle) tick(s *side) int {
	switch {
	case s.has(toxic):
		s.toxicCount = min(s.toxicCount, 254) + 1
		return int(s.toxicCount) * s.share(16)
	case b.engine2:
		return s.share(8)
	}
	return s.share(16)
}

func (b *Battle) sap(u, t *side) {
	if b.engine2 {
		b.restore(t, b.hurt(u, u.share(8), "battle.hurt.seed"), "")
		return
	}
	dose := b.tick(u)
	b.hurt(u, dose, "battle.hurt.seed")
	b.restore(t, dose, "")
}

// upkeep is the end of an engine 2 turn, from the battle's phase on. It reports
// false if it stopped early.
func (b *Battle) upkeep() bool {
	host, guest := &b.sides[0], &b.sides[1]
	// Most turns have no count running, and are worth sparing the walk through them.
	if b.phase > beforeUpkeep || b.weatherCount|host.harmfulCounts()|guest.harmfulCounts() != 0 {
		if !b.countHarm(host, guest) {
			return false
		}
	}
	if host.recuperates() {
		b.recuperate(host)
	}
	if guest.recuperates() {
		b.recuperate(guest)
	}
	return true
}

func (s *side) harmfulCounts() uint8 { return s.delayedCount | s.bindCount | s.perishCount }

func (s *side) recuperates() bool {
	return s.item != 0 || s.status == freeze || s.statusGuard|s.screens[0]|s.screens[1]|s.encoreCount != 0
}

// countHarm is the part of upkeep that can knock a creature out, and so pause the turn.
func (b *Battle) countHarm(host, guest *side) bool {
	switch b.phase {
	default:
		b.countDelayed(host, guest)
		b.countDelayed(guest, host)
		fallthrough
	case beforeWeather:
		if b.pauses(beforeWeather) {
			return false
		}
		b.countWeather()
		fallthrough
	case beforeBind:
		if b.pauses(beforeBind) {
			return false
		}
		b.countBind(host)
		b.countBind(guest)
		fallthrough
	case beforePerish:
		if b.pauses(beforePerish) {
			return false
		}
		b.countPerish(host)
		b.countPerish(guest)
		fallthrough
	case beforeRecovery:
	}
	return !b.pauses(beforeRecovery)
}

func (b *Battle) countDelayed(u, t *side) {
	if runsOut(&u.delayedCount) {
		b.landDelayed(u, t)
	}
}

func (b *Battle) countWeather() {
	if runsOut(&b.weatherCount) {
		b.weather = clearSky
		b.tellWeather()
	}
	if b.weather != sand {
		return
	}
	for i := range b.sides {
		if s := &b.sides[i]; !b.hasTrait(s, sandProof) && !s.has(underground) {
			b.hurt(s, s.share(8), "battle.hurt.sand")
		}
	}
}

func (b *Battle) countBind(s *side) {
	if runsOut(&s.bindCount) {
		b.note(s, "battle.bind.ends")
	} else if s.bindCount > 0 {
		b.hurt(s, s.share(16), "battle.hurt.bind")
	}
}

func (b *Battle) countPerish(s *side) {
	if runsOut(&s.perishCount) {
		b.hurt(s, int(s.hp), "battle.hurt.perish")
	} else if s.perishCount > 0 {
		b.noteAmount(s, "battle.perish.count", int(s.perishCount))
	}
}

// recuperate is the last part of upkeep. Nothing in it touches the other side.
func (b *Battle) recuperate(s *side) {
	b.regenerate(s)
	b.restorePP(s)
	if s.status == freeze && !s.has(justFrozen) && b.roll(forThaw, thawOdds) {
		b.cure(s)
	}
	if runsOut(&s.statusGuard) {
		b.note(s, "battle.status_guard.ends")
	}
	if runsOut(&s.screens[0]) {
		b.note(s, "battle.screen.physical_ends")
	}
	if runsOut(&s.screens[1]) {
		b.note(s, "battle.screen.special_ends")
	}
	b.restoreHP(s)
	b.eatCure(s)
	if s.encoreCount > 0 && (runsOut(&s.encoreCount) || s.moves[s.encoreSlot].pp == 0) {
		s.encoreCount, s.encoreSlot = 0, 0
		b.note(s, "battle.encore.ends")
	}
}
