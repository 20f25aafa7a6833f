package widgets

import (
	"strconv"

	"linklings/game"
	"linklings/online/bracket"
	"linklings/online/protocol"
)

// EditFormat adds the rows for a tournament's format, and for what that format has to set.
func EditFormat(f *game.Frame, c *game.Column, s *protocol.Settings) {
	usualNoShow := s.NoShow == protocol.Settings{Format: s.Format}.WithDefaults().NoShow
	name := func(id bracket.Format) string { return f.T("online.format_name", "id", string(id)) }
	if game.Choose(c, f.T("online.form.format"), &s.Format, name, append(bracket.Formats(), bracket.Marathon)...) {
		if usualNoShow {
			s.NoShow = 0
		}
		*s = s.ForFormat().WithDefaults()
	}
	if s.Format == bracket.Marathon {
		span := func(seconds int) string { return SpanText(f, seconds) }
		chooseNumber(c, f.T("online.marathon.duration"), &s.Duration, span, 300, 600, 900, 1200, 1800, 2700, 3600, 5400, 7200, 10800)
		return
	}
	game.Choose(c, f.T("online.form.best_of"), &s.BestOf, strconv.Itoa, 1, 3, 5)
	if s.Format != bracket.Swiss {
		return
	}
	numberOr := func(unset string) func(int) string {
		return func(n int) string {
			if n == 0 {
				return unset
			}
			return strconv.Itoa(n)
		}
	}
	var rounds []int
	for n := range bracket.MaxSwissRounds + 1 {
		rounds = append(rounds, n)
	}
	game.Choose(c, f.T("online.swiss.rounds"), &s.Rounds, numberOr(f.T("online.swiss.usual_rounds")), rounds...)
	game.Choose(c, f.T("online.swiss.cut"), &s.Cut, numberOr(f.T("online.span.none")), append([]int{0}, bracket.Cuts()...)...)
}

// RegularText says how often an event recurs, and is "" for one that does not.
func RegularText(f *game.Frame, regular protocol.Regular) string {
	switch {
	case regular.ID == "":
		return ""
	case regular.Weekly:
		return f.T("online.when.weekly")
	}
	return f.T("online.when.daily")
}
