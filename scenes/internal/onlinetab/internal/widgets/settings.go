package widgets

import (
	"slices"
	"strconv"

	"linklings/battle"
	"linklings/game"
	"linklings/online/bracket"
	"linklings/online/protocol"
)

// These rows are on the form for a new room or tournament, and on that for changing one.

// chooseNumber also offers the value that is set, which another program may have chosen.
func chooseNumber(c *game.Column, label string, value *int, word func(int) string, usual ...int) {
	game.Choose(c, label, value, word, slices.Compact(slices.Sorted(slices.Values(append(usual, *value))))...)
}

// EditSheets adds the row for how much of each team is shown.
func EditSheets(f *game.Frame, c *game.Column, sheets *battle.Sheets) {
	game.Choose(c, f.T("online.form.sheets"), sheets, func(id battle.Sheets) string {
		return f.T("online.sheets.kind_name", "id", string(id))
	}, battle.SheetsPreview, battle.SheetsClosed, battle.SheetsOpen)
}

// EditSpectators adds the row for how many may watch.
func EditSpectators(f *game.Frame, c *game.Column, most *int) {
	chooseNumber(c, f.T("online.form.spectators"), most, strconv.Itoa, 0, 2, 4, 8, 16, 32, 64)
}

// EditListing adds the rows for whether and how the lobby shows something.
func EditListing(f *game.Frame, c *game.Column, public *bool, note *string) {
	c.Toggle(f.T("online.form.public"), public)
	problem := f.T("online.form.bad_note")
	c.Field(f.T("online.form.note"), note, game.Entry{Max: protocol.MaxNote, Check: func(text string) string {
		if !protocol.ValidNote(text) {
			return problem
		}
		return ""
	}})
}

// EditTimes adds the rows for the clocks and deadlines.
func EditTimes(f *game.Frame, c *game.Column, intent protocol.Intent, s *protocol.Settings) {
	span := func(seconds int) string { return SpanText(f, seconds) }
	c.Heading(f.T("online.form.times"))
	chooseNumber(c, f.T("online.form.clock"), &s.Clock, span, 5, 10, 15, 30, 45, 60, 90, 120, 300)
	chooseNumber(c, f.T("online.form.limit"), &s.TimeLimit, span, 0, 180, 300, 600, 900, 1200, 1800, 3600)
	if intent == protocol.Tournament {
		chooseNumber(c, f.T("online.form.no_show"), &s.NoShow, span, 15, 30, 60, 120, 300, 600, 900)
	}
	if intent == protocol.Tournament && s.Format != bracket.Marathon {
		chooseNumber(c, f.T("online.form.check_in"), &s.CheckIn, span, 0, 60, 120, 300, 600, 900, 1800)
	}
}
