package widgets

import (
	"linklings/game"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/app"
)

// AccountAction opens the controls for who the player is, from any page.
func (k *Kit) AccountAction(f *game.Frame) Action {
	return Action{Label: f.T("online.hall.you"), Do: func(f *game.Frame) {
		f.Push(game.Dialog(f.T("online.hall.you"), func(f *game.Frame, c *game.Column) {
			k.NameField(f, c)
			k.ownership(f, c)
			k.Preferences(f, c)
			if c.Button(f.T("shell.ok")) {
				f.Pop()
			}
		}))
	}}
}

func (k *Kit) ownership(f *game.Frame, c *game.Column) {
	conn := k.conn
	free := !conn.Busy() && !conn.State.Inside()
	switch {
	case conn.State.You.Verified:
		c.Note(f.T("online.account.verified"))
		if c.Button(f.T("online.account.code")) {
			k.showRecoveryCode(f)
		}
	case conn.CanClaim():
		c.Note(f.T("online.account.about"))
		if conn.ChoseName() && c.If(free).Button(f.T("online.account.claim")) {
			conn.Rename(conn.App.ChosenName())
		}
	case conn.Client != nil && !conn.State.Accounts:
		c.Note(f.T("online.account.plain"))
	}
	if conn.CanClaim() && c.If(free).Button(f.T("online.account.recover")) {
		k.askRecoveryCode(f)
	}
}

func (k *Kit) showRecoveryCode(f *game.Frame) {
	code := k.conn.Client.RecoveryCode()
	f.Push(game.Dialog(f.T("online.account.code"), func(f *game.Frame, c *game.Column) {
		r := c.Row(2 * game.LineHeight)
		f.Box("panel.night", r)
		f.TextIn(r, game.AlignCentre, game.Gold4, k.conn.Secret(code))
		c.Text(f.T("online.account.about_code"))
		switch c.Buttons(f.T("online.account.copy"), f.T("shell.ok")) {
		case 0:
			f.Copy(code)
		case 1:
			f.Pop()
		}
	}))
}

func (k *Kit) askRecoveryCode(f *game.Frame) {
	problem := f.T("online.account.bad_code")
	entry := game.NewEntry(game.Entry{
		Title: f.T("online.account.code"), Max: 64, Secret: k.conn.App.Options.StreamerMode,
		Check: func(text string) string {
			if _, ok := protocol.TokenOf(text); !ok {
				return problem
			}
			return ""
		},
		Done: func(_ *game.Frame, code string) { k.conn.Recover(code) },
	})
	if you := k.conn.State.You; you.Verified {
		f.Push(game.Ask(f.T("online.account.really_recover", "name", you.Name), f.T("online.account.go_on"), func(f *game.Frame) { f.Push(entry) }))
	} else {
		f.Push(entry)
	}
}

// NameTaken makes the dialog for a player whose name is another's on this relay.
// It closes once they have one.
func (k *Kit) NameTaken() game.Scene {
	conn, relay, wanted := k.conn, k.conn.Client, k.conn.App.ChosenName()
	return game.Dialog("", func(f *game.Frame, c *game.Column) {
		if !f.Covered() && !conn.Busy() && (conn.Client != relay || conn.HasName()) {
			f.Pop()
			return
		}
		c.Text(f.T("online.account.taken", "name", wanted))
		c.Space(3)
		if c.Button(f.T("online.account.another")) && !conn.Busy() {
			entry := app.NameEntry(f)
			entry.Text, entry.Done = wanted, func(_ *game.Frame, name string) { conn.Rename(name) }
			f.Push(game.NewEntry(entry))
		}
		if conn.CanClaim() && c.Button(f.T("online.account.mine")) && !conn.Busy() {
			k.askRecoveryCode(f)
		}
		if c.Button(f.T("online.account.stay_guest")) {
			f.Pop()
		}
	})
}

// NameField adds the player's name, which they can change.
func (k *Kit) NameField(f *game.Frame, c *game.Column) {
	name := k.conn.App.ChosenName()
	if k.conn.Client != nil {
		name = k.conn.State.You.Name
	}
	if c.Field(f.T("online.door.name"), &name, app.NameEntry(f)) {
		k.conn.Rename(name)
	}
}

// Preferences adds the switches that hold on every relay.
func (k *Kit) Preferences(f *game.Frame, c *game.Column) {
	if on := k.conn.App.Options.StreamerMode; c.Toggle(f.T("online.streamer"), &on) {
		k.conn.App.SetOptions(func(o *saves.Options) { o.StreamerMode = on })
	}
	k.MuteToggle(f, c)
}
