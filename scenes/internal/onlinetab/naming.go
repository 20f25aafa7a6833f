package onlinetab

import (
	"linklings/game"
	"linklings/online/client"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// naming sees that a player comes on to a relay under a name of their own.
type naming struct {
	conn *connection.Connection
	ui   *widgets.Kit

	asking bool // the question is on screen
	// checked is the last client whose name was looked at, and disputed is set
	// while the player decides what to do as it is taken.
	checked  *client.Client
	disputed bool
}

// ask runs on the tab's frame, and reports whether a connection waits for the
// player's name. One who cancels is a guest.
func (n *naming) ask(f *game.Frame) (waiting bool) {
	waiting = n.conn.AwaitsName()
	switch {
	case f.Covered():
	case !waiting:
		n.disputed = false
	case n.asking:
		n.asking = false
		n.conn.Named(f)
	default:
		n.asking = true
		entry := app.NameEntry(f)
		entry.Done = func(_ *game.Frame, name string) { n.conn.App.KeepName(name) }
		f.Push(game.NewEntry(entry))
	}
	return waiting
}

// check looks once at who the relay has made the player.
func (n *naming) check(f *game.Frame) {
	conn := n.conn
	if conn.State.Status != client.Online || conn.Client == n.checked {
		return
	}
	n.checked = conn.Client
	conn.TellOfRename()
	switch {
	case conn.State.You.Verified, conn.State.Inside(), conn.SecondPlayer():
	case conn.ChoseName() && !conn.HasName() && conn.App.Replay == "":
		n.disputed = true
		f.Push(n.ui.NameTaken())
	case conn.State.Unverified != nil:
		f.Toast(f.T("online.account.guest_because", "why", f.Explain(conn.State.Unverified)))
	}
}

// settled reports that the player is who they will be, and so can take a seat.
func (n *naming) settled() bool { return n.checked == n.conn.Client && !n.disputed }
