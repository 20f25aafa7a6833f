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
	for set := b.options(&b.sides[side]); set != 0; set = set.rest() {
		options = append(options, set.first())
	}
	return options
}

// Legal reports whether a choice is among a side's options.
func (b *Battle) Legal(side int, c Choice) bool { return b.options(&b.sides[side]).has(c) }

func (b *Battle) options(s *side) choiceSet {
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

func (s *side) usableMoves() (usable choiceSet) {
	for i := range s.moves {
		if slot := &s.moves[i]; slot.pp > 0 && slot.move != s.disabled {
			usable |= 1 << firstMove << i
		}
	}
	if s.encoreCount > 0 {
		usable &= 1 << firstMove << s.encoreSlot
	}
	return usable
}
