package battle

import (
	"errors"
	"fmt"
	"strconv"
)

// Choice is what one side does in a step. As text and JSON it is "pass",
// "auto", "move K" or "switch K", with slots counted from 0.
type Choice uint8

const (
	// Pass is the only choice of a side with nothing to decide in this step.
	Pass Choice = iota
	// Auto carries on when there is no move to choose: the creature is
	// mid-move, cannot act, or must use the fallback move.
	Auto

	firstMove
	firstSwitch = firstMove + MaxMoves
	choiceCount = firstSwitch + MaxParty
)

// errIllegalChoice is returned for a choice that is not among the options.
var errIllegalChoice = errors.New("illegal choice")

// UseMove chooses the move in a slot. Out of range, it is never legal.
func UseMove(slot int) Choice {
	if slot < 0 || slot >= MaxMoves {
		return choiceCount
	}
	return firstMove + Choice(slot)
}

// SwitchTo chooses a party slot to send in. Out of range, it is never legal.
func SwitchTo(slot int) Choice {
	if slot < 0 || slot >= MaxParty {
		return choiceCount
	}
	return firstSwitch + Choice(slot)
}

// Move returns the move slot, if the choice is a move.
func (c Choice) Move() (slot int, ok bool) {
	return int(c) - int(firstMove), c >= firstMove && c < firstSwitch
}

// Switch returns the party slot, if the choice is a switch.
func (c Choice) Switch() (slot int, ok bool) {
	return int(c) - int(firstSwitch), c >= firstSwitch && c < choiceCount
}

func (c Choice) String() string {
	if c >= choiceCount {
		return "invalid"
	}
	return choiceTexts[c]
}

// choiceTexts spares a relay from wording each option of each step.
var choiceTexts = func() (texts [choiceCount]string) {
	texts[Pass], texts[Auto] = "pass", "auto"
	for slot := range MaxMoves {
		texts[UseMove(slot)] = "move " + strconv.Itoa(slot)
	}
	for slot := range MaxParty {
		texts[firstSwitch+Choice(slot)] = "switch " + strconv.Itoa(slot)
	}
	return texts
}()

// MarshalText implements encoding.TextMarshaler.
func (c Choice) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (c *Choice) UnmarshalText(text []byte) error {
	for candidate := range choiceCount {
		if candidate.String() == string(text) {
			*c = candidate
			return nil
		}
	}
	return fmt.Errorf("%.20q is not a choice", text)
}

// Result says who has won a battle.
type Result string

// The results.
const (
	Undecided Result = ""
	Side0Wins Result = "side0"
	Side1Wins Result = "side1"
	Draw      Result = "draw"
)

// WinFor returns the result in which side wins.
func WinFor(side int) Result {
	if side == 0 {
		return Side0Wins
	}
	return Side1Wins
}

// Winner returns the side that won, if one did.
func (r Result) Winner() (side int, ok bool) {
	if r == Side1Wins {
		return 1, true
	}
	return 0, r == Side0Wins
}
