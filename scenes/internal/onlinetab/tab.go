// Package onlinetab is the launcher's ONLINE tab. It shows the page that suits
// where the player is, and gives its parts their turn on every tick.
package onlinetab

import (
	"image"

	"linklings/game"
	"linklings/online/client"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/lobby"
	"linklings/scenes/internal/onlinetab/internal/quick"
	"linklings/scenes/internal/onlinetab/internal/records"
	"linklings/scenes/internal/onlinetab/internal/room"
	"linklings/scenes/internal/onlinetab/internal/table"
	"linklings/scenes/internal/onlinetab/internal/talk"
	"linklings/scenes/internal/onlinetab/internal/tournament"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// A page is what the tab shows, which follows from where the player is.
type page int

const (
	startPage page = iota
	browserStartPage
	connectingPage
	listPage
	formPage
	searchPage
	roomPage
	tournamentPage
)

// Tab is the ONLINE tab.
type Tab struct {
	conn       *connection.Connection
	library    *library.Library
	table      *table.Table
	meetings   *table.Meetings
	lobby      lobby.Pages
	quick      *quick.Play
	records    *records.Records
	room       *room.Page
	tournament *tournament.Page
	calls      *tournament.Calls
	talk       *talk.Talk
	badge      badge

	started bool // the game has gone online, if it was to
	naming  naming
	page    page
	seenAt  int // the tick on which the tab was last on screen
}

// New makes the tab. With a nil host it does not offer to host.
func New(a *app.App, host connection.Host) *Tab {
	t := &Tab{seenAt: -1}
	t.conn = connection.New(a, host, connection.Events{Moved: t.leaveVenue, Released: func() { t.lobby.Reset() }, Failed: t.tellFailure})
	ui := widgets.New(t.conn)
	t.naming = naming{conn: t.conn, ui: ui}
	t.library = library.New(t.conn)
	trades := table.NewTrades(t.conn, t.library)
	t.quick = quick.New(t.conn, ui, t.library)
	t.records = records.New(t.conn, t.library, t.quick)
	t.table = table.New(t.conn, ui, t.library, trades, t.quick)
	t.meetings = table.NewMeetings(t.conn, t.library)
	t.lobby = lobby.New(t.conn, ui, t.library, t.records, trades)
	t.room = room.New(t.conn, ui, t.library, t.table, trades, t.quick)
	t.tournament = tournament.New(t.conn, ui, t.library, t.table)
	t.calls = tournament.NewCalls(t.tournament)
	t.table.Organise = t.tournament.OrganiseButton
	t.talk = talk.New(t.conn, ui, t.library, t.records, t.lobby.Joiner)
	ui.Talk = t.talk
	t.badge = badge{conn: t.conn, table: t.table}
	a.Signal = t.badge.drawInBattle
	a.EveryTick(t.tick)
	a.OnClose(t.leaveVenue)
	return t
}

func (t *Tab) leaveVenue() {
	t.table.Reset()
	t.room.Reset()
	t.tournament.Reset()
	t.calls.Reset()
}

// Run draws the tab.
func (t *Tab) Run(f *game.Frame, card image.Rectangle) {
	if !t.library.Current {
		t.library.Load()
	}
	if t.naming.ask(f) {
		t.lobby.Start.RunWelcome(f, card)
		t.page = connectingPage // so that the focus moves into the page that follows
		return
	}
	t.seenAt = f.Ticks()
	if !f.Covered() {
		t.library.FollowEdits()
		t.talk.NoteRest(f)
	}
	if now := t.currentPage(); now != t.page {
		t.page = now
		f.ResetFocus()
		if now > connectingPage {
			t.conn.App.ReachedLobby = true
		}
	}
	switch t.page {
	case browserStartPage:
		t.lobby.Start.RunInBrowser(f, t.quick.Bar(f, card))
	case startPage:
		t.lobby.Start.Run(f, t.quick.Bar(f, card))
	case connectingPage:
		t.lobby.Start.RunConnecting(f, card)
	case listPage:
		t.lobby.List.Run(f, t.quick.Bar(f, card))
	case formPage:
		t.lobby.Form.Run(f, card)
	case searchPage:
		t.quick.RunSearch(f, card)
	case roomPage:
		t.talk.Around(f, card, t.room.Run)
	case tournamentPage:
		t.talk.Around(f, card, t.tournament.Run)
	}
}

func (t *Tab) currentPage() page {
	switch conn := t.conn; {
	case conn.Client == nil && !conn.Busy() && conn.App.InBrowser():
		return browserStartPage
	case conn.Client == nil && !conn.Busy():
		return startPage
	case conn.Client == nil || conn.State.Status == client.Connecting || t.library.Arenas == nil:
		return connectingPage
	case conn.State.Tour != nil:
		return tournamentPage
	case conn.State.Room != nil:
		return roomPage
	case conn.State.Search.Waiting():
		return searchPage
	case t.lobby.Form.IsOpen():
		return formPage
	}
	return listPage
}

func (t *Tab) onScreen(f *game.Frame) bool { return t.seenAt == f.Ticks() }
