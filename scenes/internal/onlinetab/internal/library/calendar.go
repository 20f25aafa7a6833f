package library

import (
	"cmp"
	"time"

	"linklings/battle"
	"linklings/game"
	"linklings/online/ics"
	"linklings/online/protocol"
	"linklings/scenes/internal/browse"
)

// EventTitle is what a tournament is called outside the game.
func EventTitle(f *game.Frame, note, organiser string) string {
	if organiser == "" {
		return cmp.Or(note, f.T("online.hall.tournament"))
	}
	return cmp.Or(note, f.T("online.when.whose", "name", organiser))
}

// ExportCalendar writes a tournament's start as a file for a calendar program. code may be "".
func (l *Library) ExportCalendar(f *game.Frame, title, code string, p battle.Profile, s protocol.Settings) {
	event := ics.Event{Title: title, Description: l.Summary(f, protocol.Tournament, p, s), Link: l.conn.InviteWith(code).Link(), Settings: s}
	file := ics.File(time.Now(), event)
	browse.Export(f, func() (string, error) { return l.conn.App.Store.Export(title, ics.Extension, file) })
}
