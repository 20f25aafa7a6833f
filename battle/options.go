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
	switch {
	case b.beaten != 0:
		host.options, guest.options = 0, 0
	case b.waiting != 0:
		host.options, guest.options = host.replacements(b.waiting&1 != 0), guest.replacements(b.waiting&2 != 0)
	default:
		host.options, guest.options = b.turnOptions(host, guest), b.turnOptions(guest, host)
	}
}

func (s *side) switches() choiceSet { return choiceSet(s.reserves) << firstSwitch }

func (s *side) replacements(needed bool) choiceSet {
	if needed {
		return s.switches()
	}
	return 1 << Pass
}

func (b *Battle) turnOptions(s, foe *side) choiceSet {
	if s.lock >= recharging {
		return 1 << Auto
	}
	options := s.usableMoves()
	if options == 0 || s.lock != unlocked || b.helpless(s, foe) {
		options = 1 << Auto
	}
	if s.bindCount > 0 || s.has(trapped) {
		return options
	}
	return options | s.switches()
}

// helpless reports whether engine 1 keeps a creature from choosing a move.
func (b *Battle) helpless(s, foe *side) bool {
	return !b.engine2 && (s.status == sleep || s.status == freeze || foe.lock == binding)
}

func (s *side) usableMoves() choiceSet {
	m := &s.moves
	usable := (bit(m[0].pp > 0) | bit(m[1].pp > 0)<<1 | bit(m[2].pp > 0)<<2 | bit(m[3].pp > 0)<<3) &^ s.disabledSlot
	if s.encoreCount > 0 {
		usable &= 1 << s.encoreSlot
	}
	return choiceSet(usable) << firstMove
}
