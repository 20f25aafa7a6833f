package battle

import "slices"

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

// AI chooses for a side. It never reads the battle's random state, nor the other's choice.
type AI struct {
	strength Strength
	seed     int
}

// NewAI returns an AI. It has no state, so goroutines may share it.
func NewAI(strength Strength, seed int) AI { return AI{strength: strength, seed: seed} }

// guesses is how many battles Master imagines when the foe is partly hidden.
const guesses = 6

// ChooseFrom returns one of a player's options, or Pass if there is none. It goes
// by that player's view from Rules.Read alone, and guesses the rest. Master takes
// some milliseconds, and the others far less.
func (ai AI) ChooseFrom(r *Rules, view View, options []Choice) Choice {
	var set choiceSet
	for _, c := range options {
		set |= 1 << c
	}
	switch set.count() {
	case 0:
		return Pass
	case 1:
		return set.first()
	}
	side := int(view.Audience)
	dice := scrambledChance(ai.seed, view.Turn*4+int(bit(view.Replacing))*2+side)
	switch ai.strength {
	case Novice:
		return set.movesIfAny().random(&dice)
	case Skilled:
		return r.guessed(&view, set, &dice).bestByTrial(side)
	}
	battles := make([]*Battle, 1, guesses)
	if view.Sides[1-side].Partial {
		battles = battles[:guesses]
	}
	for i := range battles {
		battles[i] = r.guessed(&view, set, &dice)
	}
	return bestBySearch(battles, side, searchBudget)
}

// Order picks a player's order from the view of a Preview. Novice keeps the team
// as it is, and the others lead with whoever most threatens the foe's team.
func (ai AI) Order(r *Rules, view View) []int {
	order := make([]int, len(view.Sides[view.Audience].Party))
	for slot := range order {
		order[slot] = slot
	}
	if ai.strength == Novice {
		return order
	}
	dice := scrambledChance(ai.seed, 0)
	b, _ := r.assume(&view, &dice)
	own, foe := &b.sides[view.Audience], &b.sides[1-view.Audience]
	var threats [MaxParty]int
	for target := range foe.size {
		foe.enter(target)
		for slot := range order {
			threats[slot] += b.threat(&own.party[slot], foe)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return threats[j] - threats[i] })
	return order
}

// Choose returns one of a side's options, or Pass if the battle is over. It reads
// both teams whole, so it is for the adventure and for open sheets on a LAN.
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
	return bestBySearch([]*Battle{b.imagined(dice)}, side, searchBudget)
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
