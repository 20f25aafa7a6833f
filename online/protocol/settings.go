package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"linklings/battle"
	"linklings/online/bracket"
)

// Settings are the creator's choices for a refereed room or tournament. Times
// are in seconds.
type Settings struct {
	// Clock is the time for each step, before that added for animations: 5 to
	// 600, by default 45.
	Clock int `json:"clock,omitempty"`
	// TimeLimit ends a game on the share of HP left: 60 to 7200, or 0 for none.
	TimeLimit int `json:"timeLimit,omitempty"`

	// Sheets is how much of each team the other side may know: by default, a preview.
	Sheets battle.Sheets `json:"sheets,omitempty" wire:"max=16"`

	// The rest are for tournaments.

	Format bracket.Format `json:"format,omitempty" wire:"max=16"` // by default Single
	BestOf int            `json:"bestOf,omitempty"`               // 1 (the default), 3 or 5
	// NoShow is the time to get ready for each game: 5 to 3600, by default 120.
	NoShow int `json:"noShow,omitempty"`
	// CheckIn is the length of the check-in: 5 to 3600, or 0 for none.
	CheckIn int `json:"checkIn,omitempty"`
}

// WithDefaults fills in what was left out.
func (s Settings) WithDefaults() Settings {
	s.Clock, s.NoShow = cmp.Or(s.Clock, 45), cmp.Or(s.NoShow, 120)
	s.Format, s.BestOf = cmp.Or(s.Format, bracket.Single), cmp.Or(s.BestOf, 1)
	s.Sheets = cmp.Or(s.Sheets, battle.SheetsPreview)
	return s
}

// Check refuses a setting that is out of range.
func (s Settings) Check() error {
	within := func(name string, value, least, most int) error {
		if value != 0 && (value < least || value > most) {
			return fmt.Errorf("%s must be %d to %d seconds", name, least, most)
		}
		return nil
	}
	s = s.WithDefaults()
	if !slices.Contains(bracket.Formats(), s.Format) || !slices.Contains([]int{1, 3, 5}, s.BestOf) {
		return errors.New("unknown format, or not best of 1, 3 or 5")
	}
	if !s.Sheets.Valid() {
		return errors.New("sheets must be open, preview or closed")
	}
	return cmp.Or(within("clock", s.Clock, 5, 600), within("timeLimit", s.TimeLimit, 60, 7200),
		within("noShow", s.NoShow, 5, 3600), within("checkIn", s.CheckIn, 5, 3600))
}
