package battle

import "math"

// phase is a point at which a turn can pause for replacements and go on.
type phase uint8

const (
	beforeActions phase = iota
	afterFirstAction
	afterSecondAction
	beforeUpkeep
	beforeWeather
	beforeBind
	beforePerish
	beforeRecovery
	afterMechanics
)

// step plays legal choices. In a new turn, Pass is a turn spent outside the engine.
func (b *Battle) step(choices [2]Choice) {
	b.steps++
	if b.waiting == 0 {
		b.beginTurn(choices)
	} else {
		b.sendReplacements(choices)
	}
	if b.playOn() {
		b.endTurn()
	}
	b.offerChoices()
}

func (b *Battle) beginTurn(choices [2]Choice) {
	host, guest := &b.sides[0], &b.sides[1]
	b.turn++
	b.phase = beforeActions
	b.tellTurn()
	b.makePlan(host, choices[0])
	b.makePlan(guest, choices[1])
	if b.engine2 {
		b.lastDamage = 0
		b.breakStreaks(host)
		b.breakStreaks(guest)
		if host.item|guest.item != 0 {
			b.goBerserk(host)
			b.goBerserk(guest)
		}
	}
	if b.turn == 1 { // not at the opening, which must leave both sides standing
		b.meetEntry(host)
		b.meetEntry(guest)
	}
	b.first = b.firstToAct(host, guest)
}

func (b *Battle) makePlan(s *side, c Choice) {
	s.plan, s.slot, s.chosen, s.acted = planMove, noSlot, 0, false
	switch {
	case c >= firstSwitch:
		s.plan, s.slot = planSwitch, uint8(c-firstSwitch)
	case c >= firstMove:
		s.slot = uint8(c - firstMove)
		s.chosen = s.moves[s.slot].move
	case c == Pass:
		s.plan = planSpent
	case s.lock != unlocked:
		s.slot, s.chosen = s.lockSlot, s.lockMove
	case b.helpless(s, b.foe(s)):
		s.plan = planNothing
	default:
		s.chosen = b.rules.fallback
	}
}

// breakStreaks ends whatever lasts only while the same effect is chosen.
func (b *Battle) breakStreaks(s *side) {
	if s.guardStreak|s.escalation != 0 || s.has(furious) {
		s.keepStreaksOf(b.rules.moves[s.chosen].flags)
	}
}

func (s *side) keepStreaksOf(flags moveFlag) {
	if flags&guards == 0 {
		s.guardStreak = 0
	}
	if flags&escalates == 0 {
		s.escalation = 0
	}
	if flags&rages == 0 {
		s.flags &^= furious
		s.rageCount = 0
	}
}

func (b *Battle) firstToAct(host, guest *side) uint8 {
	lead := b.precedence(host) - b.precedence(guest)
	speedLead := int(host.current[spe]) - int(guest.current[spe])
	if b.rules.hasMechanics {
		priority, speed := b.reckonedLeads()
		lead, speedLead = lead+priority, speed
	}
	if lead == 0 && host.item|guest.item != 0 {
		lead = b.itemHaste(host) - b.itemHaste(guest)
	}
	if lead == 0 {
		lead = speedLead
	}
	if lead == 0 {
		return uint8(b.draw(forSpeedTie, 2))
	}
	return bit(lead < 0)
}

// precedence ranks a plan: switches, then moves by priority.
func (b *Battle) precedence(s *side) int {
	if s.plan >= planSwitch {
		return math.MaxInt8
	}
	return int(b.rules.moves[s.chosen].priority)
}

// playOn runs the turn from its phase. It reports false if it stopped early,
// for a replacement or because the battle is over.
func (b *Battle) playOn() bool {
	first, second := &b.sides[b.first&1], &b.sides[^b.first&1]
	switch b.phase {
	case beforeActions:
		b.act(first, second)
		if b.pausesToSwitch() {
			b.phase = afterFirstAction
			return false
		}
		fallthrough
	case afterFirstAction:
		if first.ailing() {
			b.residual(first, second)
		}
		b.act(second, first)
		if b.pausesToSwitch() {
			b.phase = afterSecondAction
			return false
		}
		fallthrough
	case afterSecondAction:
		if second.ailing() {
			b.residual(second, first)
		}
		first.acted, second.acted = true, true
		fallthrough
	case beforeUpkeep:
		if b.anyoneDown() && b.pauses(beforeUpkeep) {
			return false
		}
	case afterMechanics:
		return !b.pauses(afterMechanics)
	}
	if b.engine2 && !b.upkeep() {
		return false
	}
	return !b.rules.hasMechanics || b.meetTurnEnd()
}

// pausesToSwitch reports whether a move has left a side to choose who comes in.
// After a knock-out, that choice waits for the replacement's.
func (b *Battle) pausesToSwitch() bool { return b.waiting != 0 && !b.anyoneDown() }

func (b *Battle) endTurn() {
	host, guest := &b.sides[0], &b.sides[1]
	host.flags &^= flinched | justFrozen
	guest.flags &^= flinched | justFrozen
	if host.lock == binding || guest.lock == binding {
		b.loosenBind(host, guest)
		b.loosenBind(guest, host)
	}
}

// loosenBind ends engine 1's bind once its last turn is over.
func (b *Battle) loosenBind(u, t *side) {
	if u.lock == binding && u.lockCount == 0 {
		u.unlock()
		b.note(t, "battle.bind.ends")
	}
}

func (b *Battle) anyoneDown() bool { return b.sides[0].hp == 0 || b.sides[1].hp == 0 }

// pauses stops the turn if anyone has fainted, to go on from resume once they are replaced.
func (b *Battle) pauses(resume phase) bool {
	if !b.anyoneDown() {
		return false
	}
	b.phase = resume
	b.countFallen()
	return true
}

func (b *Battle) countFallen() {
	for i := range b.sides {
		s := &b.sides[i]
		if s.hp > 0 {
			continue
		}
		s.status, s.sleep, s.lulled = healthy, 0, false
		b.tell(s, EventFaint, "battle.faint")
		b.waiting |= 1 << i
		if s.reserves == 0 {
			b.beaten |= 1 << i
		}
	}
	if b.beaten != 0 {
		b.waiting, b.leaving = 0, 0
		b.tellEnd()
	}
}
