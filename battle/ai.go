package battle

// Strength is how well an AI plays.
type Strength int

const (
	// Novice picks a move at random, and switches only when it must.
	Novice Strength = iota
	// Skilled tries out each of its moves for a few turns, and takes the best.
	// It is cheap enough for a crowd of bots.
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
	options := b.sides[side].options
	switch options.count() {
	case 0:
		return Pass
	case 1:
		return options.first()
	}
	dice := scrambledChance(ai.seed, b.Steps()*2+side)
	switch ai.strength {
	case Novice:
		return options.movesIfAny().random(&dice)
	case Skilled:
		return b.imagined(dice).bestByTrial(side)
	}
	return b.imagined(dice).bestBySearch(side, searchBudget)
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

// How much Skilled tries out each option.
const (
	trials     = 4
	trialSteps = 3
)

// bestByTrial plays each move, or else each replacement, on under the same
// luck, and takes the one that leaves its side best placed.
func (b *Battle) bestByTrial(index int) Choice {
	start := b.state
	options := b.sides[index].options.movesIfAny()
	best, bestScore := options.first(), -1
	if options.count() == 1 {
		return best
	}
	var choices [2]Choice
	choices[1-index] = b.mostDamaging(&b.sides[1-index])
	obvious := b.mostDamaging(&b.sides[index])
	for ; options != 0; options = options.rest() {
		choices[index] = options.first()
		score := 0
		if choices[index] == obvious {
			score = trials * certain / 100 // so few trials must show a clear gain to overrule it
		}
		for trial := range trials {
			b.state = start
			b.dice = scrambledChance(int(start.dice.state), trial)
			b.step(choices)
			b.playOut(trialSteps)
			score += b.prospects(index)
		}
		if score > bestScore {
			best, bestScore = choices[index], score
		}
	}
	return best
}
