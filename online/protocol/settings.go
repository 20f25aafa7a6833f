package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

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
	// NoShow is the time to get ready for each game: 5 to 3600, by default 120,
	// or 60 in a marathon.
	NoShow int `json:"noShow,omitempty"`
	// CheckIn is the length of the check-in: 5 to 3600, or 0 for none.
	CheckIn int `json:"checkIn,omitempty"`
	// Starts is when play begins by itself, after any check-in, or 0 for when the
	// organiser says.
	Starts Time `json:"starts,omitempty"`

	// Rounds and Cut are for Swiss, as in bracket.PlanSwiss.
	Rounds int `json:"rounds,omitempty"`
	Cut    int `json:"cut,omitempty"`
	// Duration is how long a marathon pairs players: 5 to 21600, by default 3600.
	Duration int `json:"duration,omitempty"`
}

// FurthestStart is how far ahead a tournament can be announced.
const FurthestStart = 60 * 24 * time.Hour

// Notice is how long before the start players are reminded.
func (s Settings) Notice() time.Duration {
	return 10*time.Minute + time.Duration(s.CheckIn)*time.Second
}

// ForFormat leaves out what the format has no use for.
func (s Settings) ForFormat() Settings {
	if s.Format != bracket.Swiss {
		s.Rounds, s.Cut = 0, 0
	}
	if s.Format == bracket.Marathon {
		s.BestOf, s.CheckIn = 1, 0
	} else {
		s.Duration = 0
	}
	return s
}

// WithDefaults fills in what was left out.
func (s Settings) WithDefaults() Settings {
	if s.Format == bracket.Marathon {
		s.NoShow, s.Duration = cmp.Or(s.NoShow, 60), cmp.Or(s.Duration, 3600)
	}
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
	if !s.Format.Offered() || !slices.Contains([]int{1, 3, 5}, s.BestOf) {
		return errors.New("unknown format, or not best of 1, 3 or 5")
	}
	if !s.Sheets.Valid() {
		return errors.New("sheets must be open, preview or closed")
	}
	if s != s.ForFormat() {
		return errors.New("rounds and cut are for swiss, and duration for an arena, which has no bestOf or checkIn")
	}
	if s.Rounds < 0 || s.Rounds > bracket.MaxSwissRounds || s.Cut != 0 && !slices.Contains(bracket.Cuts(), s.Cut) {
		return fmt.Errorf("rounds must be 1 to %d, and cut one of %v", bracket.MaxSwissRounds, bracket.Cuts())
	}
	if s.Starts < 0 || s.Starts > lastTime {
		return errors.New("starts must be a time in milliseconds")
	}
	return cmp.Or(within("duration", s.Duration, 5, 6*3600), within("clock", s.Clock, 5, 600), within("timeLimit", s.TimeLimit, 60, 7200),
		within("noShow", s.NoShow, 5, 3600), within("checkIn", s.CheckIn, 5, 3600))
}
