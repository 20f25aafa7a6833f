package battle

import "math/bits"

// choiceSet has a bit for each Choice.
type choiceSet uint16

const (
	anyMove   choiceSet = (1<<MaxMoves - 1) << firstMove
	anySwitch choiceSet = (1<<MaxParty - 1) << firstSwitch
)

func (set choiceSet) has(c Choice) bool { return set>>c&1 != 0 }

func (set choiceSet) count() int { return bits.OnesCount16(uint16(set)) }

func (set choiceSet) first() Choice { return Choice(bits.TrailingZeros16(uint16(set))) }

// rest is the set without its first choice.
func (set choiceSet) rest() choiceSet { return set & (set - 1) }

func (set choiceSet) nth(n int) Choice {
	for range n {
		set = set.rest()
	}
	return set.first()
}

func (set choiceSet) random(dice *chance) Choice { return set.nth(dice.below(set.count())) }

// Options lists a side's legal choices: moves or Auto, then switches. It is
// just Pass for a side with nothing to decide, and empty once the battle is over.
func (b *Battle) Options(side int) []Choice {
	var options []Choice
	for set := b.sides[side].options; set != 0; set = set.rest() {
		options = append(options, set.first())
	}
	return options
}

// Legal reports whether a choice is among a side's options.
func (b *Battle) Legal(side int, c Choice) bool { return b.sides[side].options.has(c) }

// offerChoices works out both sides' options for the next step.
func (b *Battle) offerChoices() {
	host, guest := &b.sides[0], &b.sides[1]
	host.options, guest.options = b.optionsOf(host), b.optionsOf(guest)
}

func (b *Battle) optionsOf(s *side) choiceSet {
	switches := choiceSet(s.reserves) << firstSwitch
	switch {
	case b.beaten != 0:
		return 0
	case b.waiting&(1<<s.index) != 0:
		return switches
	case b.waiting != 0:
		return 1 << Pass
	case s.lock >= recharging:
		return 1 << Auto
	case s.bindCount > 0 || s.has(trapped):
		switches = 0
	}
	if s.lock != unlocked || b.helpless(s) {
		return 1<<Auto | switches
	}
	if moves := s.usableMoves(); moves != 0 {
		return moves | switches
	}
	return 1<<Auto | switches
}

// helpless reports whether engine 1 keeps a creature from choosing a move.
func (b *Battle) helpless(s *side) bool {
	return !b.engine2 && (s.status == sleep || s.status == freeze || b.foe(s).lock == binding)
}

func (s *side) usableMoves() choiceSet {
	m := &s.moves
	usable := (m[0].hasPP() | m[1].hasPP()<<1 | m[2].hasPP()<<2 | m[3].hasPP()<<3) &^ s.disabledSlot
	if s.encoreCount > 0 {
		usable &= 1 << s.encoreSlot
	}
	return choiceSet(usable) << firstMove
}

// hasPP is 1 or 0, so that the caller needs no branches.
func (slot moveSlot) hasPP() uint8 { return min(slot.pp, 1) }
