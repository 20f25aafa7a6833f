package battle

import (
	"cmp"
	"slices"
)

// Review is what the AI makes of a finished battle. It sees both teams whole,
// but neither the rolls nor the other side's choice.
type Review struct {
	// Turns has turn 1 first.
	Turns []TurnReview
	// Deciding are the numbers of up to three turns, in order. It is empty until all are reviewed.
	Deciding []int
}

// TurnReview covers a turn and the replacements that it led to.
type TurnReview struct {
	// Before and After are each side's estimated chance of winning, as percentages.
	Before, After [2]int
	// Advice is about each side's choice for the turn, or a replacement if that cost it more.
	Advice [2]Advice
}

// Gain is how much the turn added to a side's chance of winning.
func (t TurnReview) Gain(side int) int { return t.After[side] - t.Before[side] }

// Advice sets what a side did beside what the AI would have done.
type Advice struct {
	// Preferred is Played, unless something else was clearly better.
	Played, Preferred Play
	// Forced is set if there was no other option.
	Forced bool
}

// Play is a choice with the names that it stood for.
type Play struct {
	Choice Choice
	// Who is sent in by a switch, and is otherwise the creature in play.
	Who  Portrait
	Move string
}

func (b *Battle) playOf(index int, choice Choice) Play {
	s := &b.sides[index]
	if slot, ok := choice.Switch(); ok {
		return Play{Choice: choice, Who: b.portrait(s, slot)}
	}
	play := Play{Choice: choice, Who: b.portrait(s, int(s.active))}
	if slot, ok := choice.Move(); ok {
		play.Move = b.rules.moves[s.moves[slot].move].id
	}
	return play
}

// decidingTurns picks the turn that did most for the winner, and then those that moved the chances most.
func decidingTurns(turns []TurnReview, result Result) []int {
	const (
		least, most = 2, 3
		notable     = 10 // percentage points, for a turn past the least
	)
	swing := func(number int) int { return max(turns[number-1].Gain(0), turns[number-1].Gain(1)) }
	numbers := make([]int, len(turns))
	for i := range numbers {
		numbers[i] = i + 1
	}
	slices.SortStableFunc(numbers, func(a, b int) int { return cmp.Compare(swing(b), swing(a)) })
	if winner, ok := result.Winner(); ok {
		if i := slices.IndexFunc(numbers, func(number int) bool { return turns[number-1].Gain(winner) > 0 }); i > 0 {
			best := numbers[i]
			numbers = slices.Insert(slices.Delete(numbers, i, i+1), 0, best)
		}
	}
	var deciding []int
	for _, number := range numbers {
		if len(deciding) == most || swing(number) == 0 || len(deciding) >= least && swing(number) < notable {
			break
		}
		deciding = append(deciding, number)
	}
	slices.Sort(deciding)
	return deciding
}

// winningChance turns a search's score into a percentage. Only a battle that is over has 0 or 100.
func winningChance(score int) int {
	if score < certain/2 {
		return 100 - winningChance(certain-score)
	}
	// For each 32nd of certain that a side leads by, as fitted to battles between Skilled bots.
	won := [...]int{50, 56, 62, 67, 72, 76, 80, 84, 87, 89, 91, 93, 95, 96, 98, 99}
	const stride = certain / 32
	lead := min(score-certain/2, (len(won)-1)*stride-1)
	low, high := won[lead/stride], won[lead/stride+1]
	return low + ((high-low)*(lead%stride)+stride/2)/stride
}
