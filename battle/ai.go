package battle

// Strength is how well an AI plays.
type Strength int

const (
	// Novice picks a move at random, and switches only when it must.
	Novice Strength = iota
	// Skilled tries each of its moves once and takes the best. It is cheap enough for a crowd of bots.
	Skilled
	// Master searches the turns ahead.
	Master
)

// AI chooses for a side. Its choice depends only on its strength, its seed and
// what both players can see: not on the battle's random state, nor on the other's choice.
type AI struct {
	strength Strength
	seed     int
}

// NewAI returns an AI. It has no state, so goroutines may share it.
func NewAI(strength Strength, seed int) AI { return AI{strength: strength, seed: seed} }

// Choose returns one of a side's options, or Pass if the battle is over.
func (ai AI) Choose(b *Battle, side int) Choice {
	options := b.options(&b.sides[side])
	switch options.count() {
	case 0:
		return Pass
	case 1:
		return options.first()
	}
	dice := scrambledChance(ai.seed, b.Steps()*2+side)
	if ai.strength == Novice {
		return options.movesIfAny().random(&dice)
	}
	return b.imagined(dice).greedyChoice(side)
}

// movesIfAny leaves out the switches, unless there is nothing else.
func (set choiceSet) movesIfAny() choiceSet {
	if moves := set &^ anySwitch; moves != 0 {
		return moves
	}
	return set
}

// imagined is a silent copy of the battle, with luck of its own.
func (b *Battle) imagined(dice chance) *Battle {
	copied := *b
	copied.dice, copied.luck, copied.loud = dice, nil, false
	return &copied
}

// greedyChoice takes the move, or else the replacement, that promises the most damage at once.
func (b *Battle) greedyChoice(index int) Choice {
	u, t := &b.sides[index], &b.sides[1-index]
	best, most := Pass, -1
	for set := b.options(u).movesIfAny(); set != 0; set = set.rest() {
		choice, promise := set.first(), 0
		if slot, ok := choice.Move(); ok {
			promise = b.expectedDamage(u, t, &b.rules.moves[u.moves[slot].move])
		}
		if promise > most {
			best, most = choice, promise
		}
	}
	return best
}

func (b *Battle) expectedDamage(u, t *side, m *move) int {
	if m.flags&powered == 0 {
		return 0
	}
	return min(b.fullDamage(u, t, m, m.blow(), false), int(t.hp))
}
