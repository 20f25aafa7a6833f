package battle

import "slices"

// carryOut does a mechanic's deeds, and reports whether any took effect. If none
// did, its item is neither named nor used up.
func (b *Battle) carryOut(o *occasion, from source, rule *mechanic) (worked bool) {
	usesUp := rule.does(doUseUp)
	before := len(b.events)
	b.tellSource(o, from, usesUp)
	after := len(b.events)

	worked = usesUp && len(rule.deeds) == 1
	for i := range rule.deeds {
		if rule.whom&toSelf != 0 && b.do(o, &rule.deeds[i], o.self) {
			worked = true
		}
		if rule.whom&toFoe != 0 && b.do(o, &rule.deeds[i], o.foe) {
			worked = true
		}
	}
	if !worked {
		b.events = slices.Delete(b.events, before, after)
		return false
	}
	if from.item != 0 {
		b.showItem(o.self)
	}
	if usesUp {
		o.self.item = 0
	}
	return true
}

// tellSource names the item or condition that is about to take effect. A move, and a condition that has just ended, have been named already.
func (b *Battle) tellSource(o *occasion, from source, usesUp bool) {
	switch {
	case !b.loud:
	case usesUp:
		b.emit(o.self, Event{Kind: EventItem, Line: "battle.item.used", Item: b.rules.items[from.item].id})
	case from.item != 0:
		b.emit(o.self, Event{Kind: EventItem, Line: "battle.item.works", Item: b.rules.items[from.item].id})
	case from.lasting != 0 && o.when != onExpire:
		b.noteLasting(o.self, "battle.lasting.works", from.lasting)
	}
}

// do does one deed to a creature, and reports whether it changed anything.
func (b *Battle) do(o *occasion, d *deed, s *side) bool {
	onCreature := d.kind != doStart && d.kind != doEnd || b.rules.lastings[d.lasting].on == creatureScope
	if onCreature && (s.hp == 0 || s == o.foe && b.shielded(o)) {
		return false
	}
	switch d.kind {
	case doHurt:
		amount := b.amountOf(d, s)
		return amount > 0 && b.hurt(s, amount, "battle.hurt.rule") > 0
	case doHeal:
		before := s.hp
		b.restore(s, b.amountOf(d, s), "battle.heal.move")
		return s.hp > before
	case doInflict:
		return b.inflict(s, d.ailment)
	case doConfuse:
		return b.confuse(s)
	case doFlinch:
		before := s.flags
		b.flinch(s)
		return s.flags != before
	case doCure:
		return b.cureWholly(s)
	case doStage:
		return b.shiftStages(o.self, s, d.stages, s == o.foe && s.has(stageGuarded))
	case doStart:
		return b.startLasting(s, d.lasting)
	case doEnd:
		return b.endLasting(s, d.lasting)
	case doSwitch:
		return b.sendAway(s)
	}
	return false
}

// shielded reports whether the foe has a decoy, or had one that took this hit.
func (b *Battle) shielded(o *occasion) bool {
	return o.foe.decoy > 0 || o.when&(onHit|onUse) != 0 && b.attempt.landed && !b.attempt.struck
}

func (b *Battle) amountOf(d *deed, s *side) int {
	whole := s.maxHP()
	if d.ofHit {
		whole = b.attempt.dealt
	}
	if whole == 0 {
		return 0
	}
	return max(1, whole*d.number/100)
}

func (b *Battle) inflict(s *side, a ailment) bool {
	if !b.canAfflict(s, a) {
		return false
	}
	b.afflict(s, a)
	return true
}

// sendAway has a side choose who comes in, once the move under way is over.
func (b *Battle) sendAway(s *side) bool {
	own := uint8(1) << s.index
	if s.reserves == 0 || b.waiting&own != 0 || s.plan == planSwitch && !s.acted {
		return false
	}
	b.waiting |= own
	b.leaving |= own
	b.note(s, "battle.leaving")
	return true
}
