package battle

import (
	"errors"
	"slices"
)

// Sheets says how much of each team the other side may know.
type Sheets string

// The kinds of sheets. With the last two, the rest of a team is learnt as it is
// shown, HP is a percentage, and counts that are rolled in secret stay secret.
const (
	SheetsOpen    Sheets = "open"    // everything
	SheetsPreview Sheets = "preview" // species and levels, but not their order
	SheetsClosed  Sheets = "closed"  // how many
)

// Valid reports whether s is one of the three kinds.
func (s Sheets) Valid() bool { return s == SheetsOpen || s == SheetsPreview || s == SheetsClosed }

// Audience is whom a Report is for: Audience(side) for a player, or Spectators.
type Audience int

// Spectators see what both players know.
const Spectators Audience = 2

// Preview is what an audience may know while both players pick an order: a whole
// Report with no events or options. A player's own team is in the order given.
// The setup's seed is not read.
func (r *Rules) Preview(to Audience, sheets Sheets, setup Setup) (Report, error) {
	return r.PreviewInto(new(ReportRoom), to, sheets, setup)
}

// PreviewInto is Preview, but good only until the room is used again.
func (r *Rules) PreviewInto(room *ReportRoom, to Audience, sheets Sheets, setup Setup) (Report, error) {
	setup.Silent = true // so that nobody is shown entering
	b, _, err := r.NewBattle(setup)
	if err != nil {
		return Report{}, err
	}
	return Report{View: b.ReportInto(room, to, sheets, nil, nil).View}, nil
}

// ErrIllegalOrder is returned for an order that does not name each member once.
var ErrIllegalOrder = errors.New("an order must name each member of the team once")

// IsOrder reports whether a list names each slot of a team once.
func IsOrder(order []int, teamSize int) bool {
	for i, slot := range order {
		if slot < 0 || slot >= teamSize || slices.Contains(order[:i], slot) {
			return false
		}
	}
	return len(order) == teamSize
}

// Reorder returns a team in a player's order, which lists its slots with the lead first.
func Reorder(team []Creature, order []int) ([]Creature, error) {
	if !IsOrder(order, len(team)) {
		return nil, ErrIllegalOrder
	}
	ordered := make([]Creature, len(team))
	for i, slot := range order {
		ordered[i] = team[slot]
	}
	return ordered, nil
}
