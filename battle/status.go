package battle

// ailment is a Status as the engine keeps it.
type ailment uint8

const (
	healthy ailment = iota
	sleep
	poison
	burn
	freeze
	paralysis
	// These two appear only in parameters. Bad poison is kept as poison with a toxic counter.
	badPoison
	confusion
)

// ailmentSet has a bit for each ailment.
type ailmentSet uint8

func (set ailmentSet) has(a ailment) bool { return set>>a&1 != 0 }

func (a ailment) named() Status {
	return [...]Status{Healthy, Asleep, Poisoned, Burned, Frozen, Paralysed}[a]
}

// ailmentOf takes an unknown status for health.
func ailmentOf(status Status) ailment {
	for a := sleep; a <= paralysis; a++ {
		if a.named() == status {
			return a
		}
	}
	return healthy
}

// canAfflict reports whether the foe's move may give t an ailment.
func (b *Battle) canAfflict(t *side, a ailment) bool {
	if t.status != healthy || t.statusGuard > 0 || b.clauseForbids(t, a) {
		return false
	}
	return a != poison && a != badPoison || !b.hasTrait(t, poisonProof)
}

func (b *Battle) clauseForbids(t *side, a ailment) bool {
	if a == sleep && b.ruleset.SleepClause || a == freeze && b.ruleset.FreezeClause {
		for slot := range int(t.size) {
			if f := t.member(slot); f.status == a && (a == freeze || f.lulled) {
				return true
			}
		}
	}
	return false
}

// afflict gives t an ailment by the foe's move.
func (b *Battle) afflict(t *side, a ailment) {
	t.status, t.sleep, t.lulled = a, 0, a == sleep
	switch a {
	case sleep:
		t.sleep = b.sleepCount()
	case badPoison:
		t.status, t.toxicCount = poison, 0
		t.flags |= toxic
	case freeze:
		t.flags |= justFrozen
	}
	t.applyPenalty()
	b.tellAfflicted(t, a)
	if b.engine2 {
		// An item that cures at once saves the move under way.
		b.eatCure(t)
		if t.status == sleep || t.status == freeze {
			b.interrupt(t)
		}
	}
}

func (b *Battle) sleepCount() uint8 {
	if b.engine2 {
		return uint8(b.between(forDuration, 2, 7))
	}
	return uint8(b.between(forDuration, 1, 7))
}

// cure ends the active creature's status, and says so.
func (b *Battle) cure(s *side) {
	if was := s.status; was != healthy {
		b.clearStatus(s)
		b.tellCured(s, int(s.active), was)
	}
}

// clearStatus leaves engine 1's penalty and toxic counter as they are.
func (b *Battle) clearStatus(s *side) {
	s.status, s.sleep, s.lulled = healthy, 0, false
	if b.engine2 {
		s.flags &^= toxic | nightmared
		s.toxicCount = 0
		s.refreshStats()
	}
}

// cureWholly is cure without what engine 1 would keep: the penalty and the toxic counter.
func (b *Battle) cureWholly(s *side) (cured bool) {
	if s.status == healthy {
		return false
	}
	b.cure(s)
	s.flags &^= toxic
	s.refreshStats()
	return true
}

// cureMember ends the status of any party member.
func (b *Battle) cureMember(s *side, slot int) {
	if f := s.member(slot); slot == int(s.active) {
		b.cure(s)
	} else if was := f.status; was != healthy {
		f.status, f.sleep, f.lulled = healthy, 0, false
		b.tellCured(s, slot, was)
	}
}

// confuse confuses t by the foe's move, and reports whether it could.
func (b *Battle) confuse(t *side) bool {
	if t.confusion > 0 || t.statusGuard > 0 {
		return false
	}
	t.confusion = uint16(b.between(forDuration, 2, 5))
	b.note(t, "battle.confusion.starts")
	b.eatCure(t)
	return true
}

// flinch stops a target that has yet to act, and cancels its recharge. On
// engine 1 it does that even to one that has just made the move.
func (b *Battle) flinch(s *side) {
	if s.status == sleep || s.status == freeze {
		return
	}
	if !s.acted {
		s.flags |= flinched
	}
	if s.lock == recharging && (!s.acted || !b.engine2) {
		s.unlock()
	}
}

// hurt takes HP by any means but a hit, and returns how much was really lost.
func (b *Battle) hurt(s *side, amount int, line string) int {
	amount = min(amount, int(s.hp))
	s.hp -= uint16(amount)
	b.tellHP(s, EventHurt, line, amount)
	return amount
}

// restore gives a standing creature HP, up to its maximum.
func (b *Battle) restore(s *side, amount int, line string) {
	amount = min(amount, s.maxHP()-int(s.hp))
	if amount > 0 && s.hp > 0 {
		s.hp += uint16(amount)
		b.tellHP(s, EventHeal, line, amount)
	}
}

func (b *Battle) reappear(s *side) {
	if s.has(hidden) {
		s.flags &^= hidden
		b.tell(s, EventAppear, "")
	}
}
