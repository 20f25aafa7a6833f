package connection

import (
	"linklings/game"
	"linklings/online/protocol"
	"linklings/saves"
)

// ChoseName reports whether the player has chosen one.
func (conn *Connection) ChoseName() bool { return conn.App.ChosenName() != "" }

// HasName reports whether the relay calls the player what they asked for, or by their account.
func (conn *Connection) HasName() bool {
	return conn.State.You.Verified || conn.State.You.Name == conn.App.ChosenName()
}

// CanClaim reports whether the player can have an account on this relay.
func (conn *Connection) CanClaim() bool { return conn.State.Accounts && !conn.SecondPlayer() }

// SecondPlayer reports a second copy of the desktop game, which is a guest so
// that it can play the first. A browser's second tab is the same person.
func (conn *Connection) SecondPlayer() bool { return conn.second && !conn.App.InBrowser() }

// Rename changes the player's name on this relay, and claims it for a guest who
// can. While offline, it is the next relay that is told.
func (conn *Connection) Rename(name string) {
	c := conn.Client
	if c == nil {
		conn.App.KeepName(name)
		conn.Memory.Change(func(o *saves.Online) { o.Renamed = true })
		return
	}
	claim := conn.CanClaim() && !conn.State.You.Verified && !conn.State.Inside()
	conn.Attempt(func() error { return c.Do(conn.Context, protocol.Rename{Name: name}) }, func(*game.Frame) {
		conn.App.KeepName(name)
		if claim {
			conn.Attempt(func() error { return c.Register(conn.Context) }, nil)
		}
	})
}

// TellOfRename passes on a change of name that was made while offline.
func (conn *Connection) TellOfRename() {
	if !conn.Memory.Get().Renamed || conn.SecondPlayer() {
		return
	}
	conn.Memory.Change(func(o *saves.Online) { o.Renamed = false })
	if you := conn.State.You; you.Verified && conn.ChoseName() && you.Name != conn.App.ChosenName() {
		conn.Rename(conn.App.ChosenName())
	}
}

// Recover makes the player the account that a recovery code belongs to.
func (conn *Connection) Recover(code string) {
	if c := conn.Client; c != nil {
		conn.Attempt(func() error { return c.Recover(conn.Context, code) }, func(f *game.Frame) {
			conn.App.KeepName(conn.State.You.Name)
			f.Toast(f.T("online.account.recovered", "name", conn.State.You.Name))
		})
	}
}
