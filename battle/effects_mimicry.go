package battle

import "slices"

// The support moves here copy, call or meddle with other moves and types.

const (
	copiedPP = 5
	// maxCalls stops moves that call one another from doing so for ever.
	maxCalls = 4
)

// call performs another move, free of PP, in place of the one under way.
func (b *Battle) call(u, t *side, id moveID) {
	if id == 0 || b.calls == maxCalls {
		b.fail(u)
		return
	}
	b.calls++
	b.perform(u, t, &b.rules.moves[id])
	b.calls--
}

// pickSlot draws one of a creature's present moves that suits, or returns noSlot.
func (b *Battle) pickSlot(s *side, suits func(moveSlot) bool) uint8 {
	var slots choiceSet
	for i, slot := range s.moves {
		if slot.move != 0 && suits(slot) {
			slots |= 1 << i
		}
	}
	if slots == 0 {
		return noSlot
	}
	return uint8(slots.nth(b.pick(slots.count())))
}

// moveIn returns the move in a slot, or none for noSlot.
func (s *side) moveIn(slot uint8) moveID {
	if slot == noSlot {
		return 0
	}
	return s.moves[slot].move
}

// slotWithPP returns the slot of a move that has PP left and is not the fallback, or noSlot.
func (b *Battle) slotWithPP(s *side, id moveID) uint8 {
	if slot := s.slotOf(id); slot != noSlot && s.moves[slot].pp > 0 && id != b.rules.fallback {
		return slot
	}
	return noSlot
}

func disableEffect(b *Battle, u, t *side, _ *move) {
	slot, shortest := uint8(noSlot), 1
	switch {
	case t.disabled != 0:
	case b.engine2:
		slot, shortest = b.slotWithPP(t, t.lastMove), 2
	default:
		slot = b.pickSlot(t, func(slot moveSlot) bool { return slot.pp > 0 })
	}
	if slot == noSlot {
		b.fail(u)
		return
	}
	t.disabled, t.disabledSlot = t.moves[slot].move, 1<<slot
	t.disableCount = uint8(b.between(forDuration, shortest, 8))
	b.showMove(t, t.disabled)
	b.noteMove(t, "battle.disable.starts", t.disabled)
}

func copyMoveEffect(b *Battle, u, t *side, _ *move) {
	copied := t.lastMove
	if !b.engine2 {
		copied = t.moveIn(b.pickSlot(t, func(moveSlot) bool { return true }))
	}
	switch {
	case u.slot == noSlot, copied == 0, b.engine2 && (copied == b.rules.fallback || u.slotOf(copied) != noSlot):
		b.fail(u)
		return
	case b.engine2:
		u.moves[u.slot] = moveSlot{move: copied, pp: copiedPP, max: copiedPP}
		u.borrowed |= 1 << u.slot
	default:
		u.moves[u.slot].move = copied
		b.showMove(t, copied)
	}
	b.noteMove(u, "battle.copy.move", copied)
}

func repeatMoveEffect(b *Battle, u, t *side, _ *move) {
	if b.rules.moves[t.lastMove].flags&repeats != 0 || b.engine2 && u.slotOf(t.lastMove) != noSlot {
		b.fail(u)
		return
	}
	b.call(u, t, t.lastMove)
}

func randomMoveEffect(b *Battle, u, t *side, _ *move) {
	pool := b.rules.randomPool
	excluded := make([]int, 0, MaxMoves) // places in the pool
	for _, slot := range u.moves {
		if place, found := slices.BinarySearch(pool, slot.move); found && b.engine2 && !slices.Contains(excluded, place) {
			excluded = append(excluded, place)
		}
	}
	if len(excluded) == len(pool) {
		b.fail(u)
		return
	}
	slices.Sort(excluded)
	picked := b.pick(len(pool) - len(excluded))
	for _, place := range excluded {
		if picked >= place {
			picked++
		}
	}
	b.call(u, t, pool[picked])
}

func sleepMoveEffect(b *Battle, u, t *side, m *move) {
	if u.status != sleep {
		b.fail(u)
		return
	}
	called := u.moveIn(b.pickSlot(u, func(slot moveSlot) bool {
		return slot.move != m.index && slot.move != u.disabled && b.rules.moves[slot.move].flags&(charges|bides) == 0
	}))
	b.showMove(u, called)
	b.call(u, t, called)
}

func transformEffect(b *Battle, u, t *side, _ *move) {
	if b.engine2 && t.has(hidden|transformed) {
		b.fail(u)
		return
	}
	u.inPlay = t.inPlay
	u.flags |= transformed
	u.borrowed = 1<<MaxMoves - 1
	for i := range u.moves {
		if slot := &u.moves[i]; slot.move != 0 {
			slot.pp, slot.max = copiedPP, copiedPP
		}
	}
	if b.engine2 {
		u.disabledSlot = 1 << u.slotOf(u.disabled) % (1 << noSlot)
		u.refreshStats()
	}
	b.tellTransform(u, t)
}

func copyTypesEffect(b *Battle, u, t *side, _ *move) {
	if t.has(hidden) {
		b.fail(u)
		return
	}
	u.types = t.types
	b.note(u, "battle.copy.types")
}

func ownMoveTypeEffect(b *Battle, u, _ *side, _ *move) {
	moves := b.rules.moves
	slot := b.pickSlot(u, func(slot moveSlot) bool {
		typ := moves[slot.move].typ
		return !u.hasType(typ) && !b.rules.typeHas(typ, voidType)
	})
	b.becomeType(u, moves[u.moveIn(slot)].typ)
}

func resistTypeEffect(b *Battle, u, t *side, _ *move) {
	var resistant [maxTypes]typeID
	count := 0
	for typ, cell := range &b.rules.chart[b.rules.moves[t.lastMove].typ] {
		if cell.tenths[0] < 10 {
			resistant[count] = typeID(typ)
			count++
		}
	}
	b.becomeType(u, resistant[b.pick(count)])
}

func (b *Battle) becomeType(u *side, typ typeID) {
	if typ == 0 {
		b.fail(u)
		return
	}
	u.types = [2]typeID{typ}
	b.tellType(u)
}

func encoreEffect(b *Battle, u, t *side, _ *move) {
	slot := b.slotWithPP(t, t.encoreMove)
	if slot == noSlot || t.encoreCount > 0 || b.rules.moves[t.encoreMove].flags&(encores|repeats) != 0 {
		b.fail(u)
		return
	}
	t.encoreSlot, t.encoreCount = slot, uint8(b.between(forDuration, 3, 6))
	if !t.acted && t.plan == planMove && t.lock == unlocked && t.slot != noSlot {
		t.slot, t.chosen = slot, t.encoreMove
	}
	b.noteMove(t, "battle.encore.starts", t.encoreMove)
}

func drainPPEffect(b *Battle, u, t *side, _ *move) {
	slot := b.slotWithPP(t, t.lastMove)
	if slot == noSlot {
		b.fail(u)
		return
	}
	pp := t.moves[slot].pp
	t.setPP(slot, pp-min(pp, uint8(b.between(forAmount, 2, 5))))
	b.noteMove(t, "battle.drain_pp", t.lastMove)
}

func copyStagesEffect(b *Battle, u, t *side, _ *move) {
	if t.stages == [stageCount]int8{} {
		b.fail(u)
		return
	}
	u.stages = t.stages
	u.refreshStats()
	b.tellStages(u, "battle.copy.stages")
}
