package link

import (
	"linklings/battle"
)

// Outcome is the end of a match.
type Outcome struct {
	// Result is battle.Undecided when there is none.
	Result battle.Result
	How    Ending
	// Step is the one at which it ended, from 1.
	Step int
	// Part names the part of the hash that differed, if one did.
	Part string
}

// Word gives the result for side as "win", "lose" or "draw". No result is a draw.
func (o Outcome) Word(side int) string {
	switch winner, ok := o.Result.Winner(); {
	case !ok:
		return "draw"
	case winner == side:
		return "win"
	}
	return "lose"
}

// Conclusive reports whether the result of a replay that verifies follows from
// its log alone. A forfeit, a clock or a ruling leaves no mark there, so anyone
// could cut a log short and claim one.
func Conclusive(replay *battle.Replay) bool {
	how := Ending(replay.How)
	return how == Played || how == Limit && len(replay.Steps) >= MaxSteps
}
