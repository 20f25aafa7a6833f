package battle

import "slices"

// shown is what events have made public of one side. No rule reads it and no
// hash covers it, and a silent battle does not keep it.
type shown struct {
	entered [MaxParty]uint8 // party slots, in the order of their first entry
	count   uint8           // of entered
	known   [MaxParty]uint8 // a bit for each of a member's own move slots
	inPlay  uint8           // a bit for each of the active creature's present move slots
	items   uint8           // a bit for each member whose item, or lack of one, is public
}

func (p *shown) hasEntered(slot int) bool { return slices.Contains(p.entered[:p.count], uint8(slot)) }

func (b *Battle) showEntry(s *side) {
	p := &b.shown[s.index]
	if !p.hasEntered(int(s.active)) {
		p.entered[p.count] = s.active
		p.count++
	}
	p.inPlay = p.known[s.active]
}

// showMove makes it public that the creature in play has a move.
func (b *Battle) showMove(s *side, id moveID) {
	if b.loud {
		b.shown[s.index].addMove(s, id)
	}
}

func (p *shown) addMove(s *side, id moveID) {
	for i := range s.moves {
		// On engine 1 it may have both a move and a copy of it, and nobody can tell which was used.
		if p.inPlay&(1<<i) != 0 && s.moves[i].move == id {
			return
		}
	}
	slot := s.slotOf(id)
	if slot == noSlot {
		return
	}
	p.inPlay |= 1 << slot
	if !s.has(transformed) && s.known[slot].move == id {
		p.known[s.active] |= 1 << slot
	}
}

// showItem makes public what the creature in play holds, from now on.
func (b *Battle) showItem(s *side) {
	if b.loud {
		b.shown[s.index].items |= 1 << s.active
	}
}
