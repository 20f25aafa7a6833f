package link

import (
	"linklings/battle"
)

// How is the way that a match ended.
type How string

// The ways. Unless its comment says otherwise, each is a loss for one side.
const (
	Played      How = "played"       // the battle ran to its end, which may be a draw
	Limit       How = "limit"        // the step or time limit; decided by share of HP
	Forfeit     How = "forfeit"      // conceded
	Left        How = "left"         // walked out
	Timeout     How = "timeout"      // the step's time and the reserve ran out
	Disconnect  How = "disconnect"   // stayed away too long
	Illegal     How = "illegal"      // revealed a choice that the rules do not offer
	FalseReveal How = "false_reveal" // revealed something other than its commit
	Desync      How = "desync"       // sent a hash that the log does not give
	Kicked      How = "kicked"       // was put out by an organiser or a relay's operator
	CalledOff   How = "called_off"   // by an organiser or a relay's operator: no result
	Unseen      How = "unseen"       // it went on without this game, which knows no result
	Suspended   How = "suspended"    // its relay's host stopped hosting, and may go on later
	Overruled   How = "overruled"    // both players agree against the referee: no result
	Broken      How = "broken"       // the connection was lost for good: no result
	Bug         How = "bug"          // this game failed: no result
)

// MayGoOn reports an ending that is only this game's: the match itself may not be over.
func (h How) MayGoOn() bool { return h == Unseen || h == Suspended }

// Outcome is the end of a match.
type Outcome struct {
	// Result is battle.Undecided when there is none.
	Result battle.Result
	How    How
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
	how := How(replay.How)
	return how == Played || how == Limit && len(replay.Steps) >= MaxSteps
}
