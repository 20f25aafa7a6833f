package lobby

import (
	"linklings/game"
	"linklings/saves"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// An account has the controls for who the player is, online or not.
type account struct {
	conn *connection.Connection
	ui   *widgets.Kit
}

func (a *account) show(f *game.Frame) {
	f.Push(game.Dialog(f.T("online.hall.you"), func(f *game.Frame, c *game.Column) {
		a.nameField(f, c)
		switch relay := a.conn.Client; {
		case a.conn.State.You.Verified:
			c.Note(f.T("online.account.verified"))
		case a.conn.State.Accounts:
			f.Irreversible(f.T("online.account.claim"))
			if c.If(!a.conn.Busy()).Button(f.T("online.account.claim")) {
				a.conn.Attempt(func() error { return relay.Register(a.conn.Context) }, nil)
			}
			c.Note(f.T("online.account.about"))
		}
		a.preferences(f, c)
		if c.Button(f.T("shell.ok")) {
			f.Pop()
		}
	}))
}

func (a *account) nameField(f *game.Frame, c *game.Column) {
	name, entry := a.conn.Name(), connection.NameEntry(f)
	if c.Field(f.T("online.door.name"), &name, entry) {
		a.conn.App.SetOptions(func(o *saves.Options) { o.OnlineName = name })
		if a.conn.Client != nil {
			a.conn.Connect(a.conn.Invite)
		}
	}
}

func (a *account) preferences(f *game.Frame, c *game.Column) {
	if on := a.conn.App.Options.StreamerMode; c.Toggle(f.T("online.streamer"), &on) {
		a.conn.App.SetOptions(func(o *saves.Options) { o.StreamerMode = on })
	}
	a.ui.MuteToggle(f, c)
}
