package tournament

import (
	"time"

	"linklings/game"
	"linklings/online/protocol"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/table"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// Calls tell the player, on any screen, to check in or to be ready.
type Calls struct {
	Showing bool // a call's dialog is on screen

	conn  *connection.Connection
	table *table.Table
	page  *Page
	told  call // the last that the player was told of
}

// NewCalls makes the calls for a page's tournaments.
func NewCalls(page *Page) *Calls { return &Calls{conn: page.conn, table: page.table, page: page} }

// Reset forgets what belonged to the last venue.
func (calls *Calls) Reset() { calls.told = call{} }

// A call is a deadline that the player must act by.
type call struct {
	deadline protocol.Time
	last     bool // it is about to fall
}

// Announce tells a player who is elsewhere that they are wanted: once, and
// again shortly before the deadline.
func (calls *Calls) Announce(f *game.Frame, tabShown bool) {
	const lastCall = 30 * time.Second
	deadline, called := calls.conn.State.Call()
	now := call{deadline, calls.conn.State.Until(deadline) < lastCall}
	if !called || now == calls.told {
		return
	}
	if calls.table.Arena.Up() {
		if _, playing := calls.table.Arena.Game().Side(); playing && !now.last {
			return // their own battle is still being shown
		}
		calls.table.Arena.Leave(f)
		return
	}
	if f.Ticks()-calls.table.ShownAt < 3 {
		return // wait to see what lay under it
	}
	first := calls.told.deadline != deadline
	calls.told = now
	f.Alert()
	pageShown := tabShown && calls.page.organiser.openAt != f.Ticks()
	if !pageShown && !calls.Showing {
		f.Push(calls.dialog())
	} else if first && pageShown {
		f.Focus(callAction(f, calls.conn).Label)
	}
}

func callAction(f *game.Frame, conn *connection.Connection) widgets.Action {
	if conn.State.Tour.Stage == protocol.CheckingIn {
		return widgets.Action{Label: f.T("online.tour.check_in"), Do: func(*game.Frame) { conn.Request(protocol.TourCheckIn{}, nil) }}
	}
	return widgets.Action{Label: f.T("online.room.ready"), Do: func(*game.Frame) { conn.Request(protocol.RoomReady{}, nil) }}
}

// dialog summons the player from another scene.
func (calls *Calls) dialog() game.Scene {
	const settle = 30 // ticks in which a press was surely meant for the scene beneath
	age := 0
	calls.Showing = true
	return app.Watched(game.Dialog("", func(f *game.Frame, c *game.Column) {
		if _, called := calls.conn.State.Call(); !called {
			f.Pop()
			return
		}
		age++
		if age < settle {
			f.Pressed(game.Confirm)
			f.Pressed(game.Back)
		}
		widgets.DrawHeadline(f, c.Row(30), calls.page.headline(f))
		answer := callAction(f, calls.conn)
		if pressed := c.Buttons(answer.Label, f.T("online.tour.not_yet")); pressed >= 0 {
			f.Pop()
			if pressed == 0 {
				answer.Do(f)
			}
		}
	}), func() { calls.Showing = false })
}
