package link

import "linklings/battle"

// Conclusive reports whether the result of a replay that verifies follows from
// its log alone. A forfeit, a clock or a ruling leaves no mark there, so anyone
// could cut a log short and claim one.
func Conclusive(replay *battle.Replay) bool {
	how := How(replay.How)
	return how == Played || how == Limit && len(replay.Steps) >= MaxSteps
}
