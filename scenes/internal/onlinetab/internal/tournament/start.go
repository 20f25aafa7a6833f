package tournament

import (
	"strconv"
	"time"

	"linklings/game"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// awaitsStart reports whether the tournament has a start time that is still to come.
func (page *Page) awaitsStart() bool {
	s := page.conn.State
	return s.Tour.Bracket == nil && s.Until(s.Tour.Settings.Starts) > 0
}

func (page *Page) mayStepOut() bool {
	s := &page.conn.State
	return page.awaitsStart() && s.Tour.Stage == protocol.Registering && s.InPlay() && s.You.Verified && !s.NeedsTeam()
}

func (page *Page) stepOut(*game.Frame) {
	page.conn.Request(protocol.TourStepOut{}, func(f *game.Frame) { f.Toast(f.T("online.when.stepped_out")) })
}

func (page *Page) title(f *game.Frame) string {
	s := page.conn.State
	return library.EventTitle(f, s.Tour.Note, s.Member(s.Tour.Organiser).Name)
}

// startHeadline counts down the last hour.
func (page *Page) startHeadline(f *game.Frame, h widgets.Headline) widgets.Headline {
	tour := page.conn.State.Tour
	h.Title = widgets.Dotted(f.T("online.when.starts", "when", widgets.WhenText(f, tour.Settings.Starts)), f.T("online.hall.entrants", "n", strconv.Itoa(len(tour.Players))))
	h.Detail = widgets.Dotted(tour.Note, h.Detail)
	h.Countdown = page.conn.State.Until(tour.Settings.Starts)
	h.Timed = h.Countdown < time.Hour
	return h
}

func (page *Page) exportCalendar(f *game.Frame) {
	entry, _ := page.conn.Codes()
	page.library.ExportCalendar(f, page.title(f), entry, page.conn.State.TourProfile(), page.conn.State.Tour.Settings)
}

// Remind tells a member, on any screen, that the start is near. One who has just come knows.
func (page *Page) Remind(f *game.Frame) {
	tour := page.conn.State.Tour
	if tour == nil || tour.Stage != protocol.Registering || !page.awaitsStart() {
		return
	}
	near := page.conn.State.Until(tour.Settings.Starts) <= tour.Settings.Notice()
	if near && page.startWasFar {
		f.Alert()
		f.Toast(f.T("online.when.soon", "title", page.title(f), "when", widgets.WhenText(f, tour.Settings.Starts)))
	}
	page.startWasFar = !near
}
