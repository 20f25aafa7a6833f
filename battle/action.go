package battle

// Thresholds out of 256.
const (
	paralysisOdds = 63
	selfHitOdds   = 128
	attractOdds   = 128
	thawOdds      = 25
)

// act carries out a side's plan, unless someone has fainted.
func (b *Battle) act(u, t *side) {
	if u.acted || b.anyoneDown() {
		return
	}
	u.flags &^= bonded
	switch u.plan {
	case planSwitch:
		b.withdraw(u, t)
	case planMove, planNothing:
		if u.untroubled(t) || b.engine2 && b.readyOnEngine2(u) || !b.engine2 && b.readyOnEngine1(u, t) {
			b.makeMove(u, t)
		}
	}
	u.acted = true
	t.flags &^= protected | enduring | bonded
}

// untroubled reports whether none of either engine's checks before a move has anything to do.
func (s *side) untroubled(foe *side) bool {
	return s.status == healthy && s.plan == planMove && !s.has(flinched|attracted) &&
		s.confusion == 0 && s.disableCount == 0 && s.lock != recharging && foe.lock != binding
}

// readyOnEngine1 runs engine 1's checks before a move. A self-hit or full paralysis
// cancels a move under way; the other stops only pause it.
func (b *Battle) readyOnEngine1(u, t *side) bool {
	switch {
	case u.status == sleep:
		u.lastMove = 0
		b.sleepsOn(u) // waking takes the turn too
	case u.status == freeze:
		u.lastMove = 0
		b.stop(u, "battle.stop.frozen")
	case t.lock == binding:
		b.stop(u, "battle.stop.bound")
	case u.plan == planNothing:
		b.stop(u, "battle.stop.dazed")
	case b.flinches(u), b.recharges(u):
	default:
		b.countDisable(u)
		switch {
		case b.hitsItself(u):
			b.interrupt(u)
		case b.moveDisabled(u):
		case b.fullyParalysed(u):
			b.interrupt(u)
		default:
			return true
		}
	}
	return false
}

// readyOnEngine2 runs engine 2's checks before a move. Any stop cancels a move under way.
func (b *Battle) readyOnEngine2(u *side) bool {
	flags := b.rules.moves[u.chosen].flags
	switch {
	case b.recharges(u):
	case u.status == sleep && b.sleepsOn(u) && flags&usableAsleep == 0:
	case u.status == freeze && flags&thawsUser == 0:
		b.stop(u, "battle.stop.frozen")
	case b.flinches(u):
	default:
		b.countDisable(u)
		if !b.hitsItself(u) && !b.smitten(u) && !b.moveDisabled(u) && !b.fullyParalysed(u) {
			return true
		}
	}
	b.interrupt(u)
	u.guardStreak = 0
	return false
}

func (b *Battle) sleepsOn(u *side) bool {
	if u.sleep > 1 {
		u.sleep--
		b.stop(u, "battle.stop.asleep")
		return true
	}
	b.cure(u)
	return false
}

func (b *Battle) flinches(u *side) bool {
	return u.has(flinched) && b.stop(u, "battle.stop.flinch")
}

func (b *Battle) recharges(u *side) bool {
	if u.lock != recharging {
		return false
	}
	u.unlock()
	return b.stop(u, "battle.stop.recharge")
}

func (b *Battle) countDisable(u *side) {
	if u.disableCount > 0 && runsOut(&u.disableCount) {
		u.disabled, u.disabledSlot = 0, 0
		b.note(u, "battle.disable.ends")
	}
}

// runsOut drops a running count, and reports whether that ended it.
func runsOut(count *uint8) bool {
	if *count == 0 {
		return false
	}
	*count--
	return *count == 0
}

func (b *Battle) hitsItself(u *side) bool { return u.confusion > 0 && b.stumbles(u) }

func (b *Battle) stumbles(u *side) bool {
	u.confusion--
	if u.confusion == 0 {
		b.note(u, "battle.confusion.ends")
		return false
	}
	b.note(u, "battle.confusion.lasts")
	if !b.roll(forConfusion, selfHitOdds) {
		return false
	}
	lost := b.hurt(u, b.selfHitDamage(u), "battle.hurt.confusion")
	if !b.engine2 {
		b.lastDamage = uint16(lost)
	}
	return true
}

func (b *Battle) smitten(u *side) bool {
	return u.has(attracted) && b.stoppedBy(u, forAttract, attractOdds, "battle.stop.smitten")
}

func (b *Battle) moveDisabled(u *side) bool {
	return u.chosen == u.disabled && b.stop(u, "battle.stop.disabled")
}

func (b *Battle) fullyParalysed(u *side) bool {
	return u.status == paralysis && b.stoppedBy(u, forParalysis, paralysisOdds, "battle.stop.paralysed")
}

func (b *Battle) stoppedBy(u *side, why purpose, odds int, line string) bool {
	return b.roll(why, odds) && b.stop(u, line)
}

// interrupt cancels a move under way. Rage and a pending recharge outlast it.
func (b *Battle) interrupt(u *side) {
	u.escalation = 0
	if u.lock != raging && u.lock != recharging {
		u.unlock()
		b.reappear(u)
	}
}

func (s *side) unlock() { s.lock, s.lockMove, s.lockSlot, s.lockCount, s.stored = unlocked, 0, 0, 0, 0 }

// lockInto commits a creature to more turns of a move.
func (b *Battle) lockInto(u *side, m *move, kind lock, count int) {
	u.lock, u.lockMove, u.lockSlot, u.lockCount = kind, m.index, u.slot, uint8(count)
	if b.calls > 0 {
		u.lockSlot = noSlot
	}
}

// makeMove pays for the chosen move and performs it.
func (b *Battle) makeMove(u, t *side) {
	m := &b.rules.moves[u.chosen]
	due := u.lock == unlocked
	if !b.engine2 && m.flags&charges != 0 {
		due = u.lock == charging
	}
	if due && u.slot < noSlot {
		pp := u.moves[u.slot].pp
		if pp == 0 {
			b.stop(u, "battle.stop.spent")
			b.interrupt(u)
			return
		}
		u.setPP(u.slot, pp-1)
	}
	b.perform(u, t, m)
}

// perform runs a move, chosen or called.
func (b *Battle) perform(u, t *side, m *move) {
	b.remember(u, m)
	b.tellMove(u, m)
	if m.flags&curls != 0 {
		u.flags |= curled
	}
	if m.flags&makesSmall != 0 {
		u.flags |= small
	}
	b.attempt = attempt{}
	// An attack rolls its own accuracy, at the moment that its effect calls for.
	if m.flags&(attacks|rollsItself) != 0 || b.supportReaches(u, t, m) {
		m.run(b, u, t, m)
	}
	if b.rules.hasMechanics && !b.hitsOnly {
		b.meetMove(u, t, m)
	}
}

// remember keeps the last move and the last damage.
func (b *Battle) remember(u *side, m *move) {
	u.chosen = m.index
	switch {
	case u.lock == biding: // it was begun on an earlier turn
	case !b.engine2:
		if !b.mustCharge(u, m) {
			u.lastMove = m.index
		}
		if m.flags&forgetsDamage != 0 {
			b.lastDamage = 0
		}
	case b.calls > 0 || m.flags&leavesNoLastMove != 0:
		u.lastMove, u.encoreMove = 0, 0
	default:
		u.lastMove, u.encoreMove = m.index, m.index
	}
}
