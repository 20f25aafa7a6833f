package lobby

import (
	"errors"
	"image"
	"slices"
	"strings"

	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/saves"
)

// door is the page for a player who is not connected.
func (t *Tab) door(f *game.Frame, card image.Rectangle) {
	if card.Dx() >= wideCard {
		var poster image.Rectangle
		poster, card = game.CutRight(card, card.Dx()*5/12)
		card.Max.X -= 8
		drawPoster(f, poster)
	}
	f.Column("door", card, func(c *game.Column) {
		t.doorProblem(f, c)
		switch c.Buttons(f.T("online.door.host"), f.T("online.door.paste"), f.T("online.door.type")) {
		case 0:
			t.host()
		case 1:
			f.Paste(t.follow)
		case 2:
			t.askInvite(f)
		}
		t.nameField(f, c)
		others := slices.DeleteFunc(slices.Clone(t.memory.get().Relays), func(r saves.Relay) bool { return r.Own })
		if len(others) == 0 {
			c.Note(f.T("online.door.help"))
		} else {
			c.Heading(f.T("online.door.known"))
		}
		for i, r := range others {
			t.knownRelay(f, c, r, i)
		}
		c.Heading(f.T("online.door.offline"))
		pressed := c.If(t.arenas != nil).Buttons(f.T("online.teams"), f.T("online.replays"), f.T("online.own_trade.button"))
		if pressed >= 0 {
			[]func(*game.Frame){t.openTeams, t.openReplays, t.tradeOwn}[pressed](f)
		}
		t.preferences(f, c)
		address := t.memory.get().PublicAddress
		entry := game.Entry{Secret: t.app.Options.StreamerMode, Check: hostCheck(f.T("online.door.bad_public"))}
		if c.Field(f.T("online.door.public"), &address, entry) {
			t.memory.change(func(o *saves.Online) { o.PublicAddress = address })
		}
	})
}

// hostCheck admits a host with no port, or nothing.
func hostCheck(problem string) func(string) string {
	return func(text string) string {
		if invite, err := protocol.ParseInvite(text); text != "" && (err != nil || !strings.EqualFold(invite.Host, text)) {
			return problem
		}
		return ""
	}
}

func (t *Tab) doorProblem(f *game.Frame, c *game.Column) {
	if t.problem == nil {
		return
	}
	if !errors.Is(t.problem, client.KeyChanged) {
		c.Warn(f.Explain(t.problem))
		return
	}
	words := f.Explain(t.problem)
	r := c.Row(f.Height(words, c.Width()-12) + 8)
	f.Fill(r, game.Flame1)
	f.Paragraph(r.Min.X+6, r.Min.Y+6, r.Dx()-12, game.Snow4, words)
}

func (t *Tab) nameField(f *game.Frame, c *game.Column) {
	name, problem := t.name(), f.T("online.refused.bad_name")
	entry := game.Entry{Max: protocol.MaxName, Check: func(text string) string {
		if !protocol.ValidName(text) {
			return problem
		}
		return ""
	}}
	if c.Field(f.T("online.door.name"), &name, entry) {
		t.app.SetOptions(func(o *saves.Options) { o.OnlineName = name })
		if t.client != nil {
			t.connect(t.invite)
		}
	}
}

func (t *Tab) preferences(f *game.Frame, c *game.Column) {
	if on := t.app.Options.StreamerMode; c.Toggle(f.T("online.streamer"), &on) {
		t.app.SetOptions(func(o *saves.Options) { o.StreamerMode = on })
	}
	t.muteToggle(f, c)
}

func (t *Tab) knownRelay(f *game.Frame, c *game.Column, r saves.Relay, i int) {
	label := inviteTo(r).Address()
	if t.app.Options.StreamerMode {
		label = f.T("online.door.hidden", "n", number(i+1))
	}
	forget, row := game.CutRight(c.Row(rowHeight), 48)
	row.Max.X -= 2
	item := f.Item(row, label, true)
	account, rest := game.CutRight(item.Rect, f.Width(r.AccountName))
	f.TextIn(rest, game.AlignLeft, item.Ink, label)
	f.TextIn(account, game.AlignRight, item.Dim, r.AccountName)
	if item.Pressed {
		t.connect(inviteTo(r))
	}
	if f.Button(forget, f.T("online.door.forget"), true) {
		f.Push(game.Ask(f.T("online.door.really_forget"), f.T("online.door.forget"), func(*game.Frame) {
			t.memory.change(func(o *saves.Online) { o.Forget(r) })
		}))
	}
}

// askInvite takes an invite or, once connected, a bare code too.
func (t *Tab) askInvite(f *game.Frame) {
	title := f.T("online.invite.ask")
	if t.client != nil {
		title = f.T("online.invite.ask_code")
	}
	// An entry's check runs on a later tick, so it cannot keep this frame.
	problems := map[error]string{}
	for _, err := range []error{protocol.ErrInviteAddress, protocol.ErrInviteCode, protocol.ErrInvitePin} {
		problems[err] = inviteProblem(f, err)
	}
	isCode := func(text string) bool { return t.client != nil && !strings.ContainsAny(text, ".:/") }
	f.Push(game.NewEntry(game.Entry{
		Title: title, Secret: t.app.Options.StreamerMode,
		Check: func(text string) string {
			_, err := protocol.ParseInvite(text)
			if _, ok := protocol.CleanCode(text); isCode(text) && !ok {
				err = protocol.ErrInviteCode
			}
			return problems[err]
		},
		Done: func(f *game.Frame, text string) {
			if isCode(text) {
				t.invite.Code, _ = protocol.CleanCode(text)
				return
			}
			t.follow(f, text)
		},
	}))
}

// wait is the page for a connection that is being made.
func (t *Tab) wait(f *game.Frame, card image.Rectangle) {
	middle := game.Centred(card, min(card.Dx(), 280), 130)
	drawRings(f, middle.Min.X+middle.Dx()/2, middle.Min.Y+14)
	_, middle = game.CutTop(middle, 32)
	line, rest := game.CutTop(middle, rowHeight)
	f.TextIn(line, game.AlignCentre, game.Ink1, f.T("online.status.connecting"))
	button, rest := game.CutTop(rest, rowHeight+6)
	if t.state.Err != nil {
		f.Paragraph(rest.Min.X, rest.Min.Y+4, rest.Dx(), game.Flame1, f.Explain(t.state.Err))
	}
	if f.Button(game.Centred(button, 90, rowHeight), f.T("shell.cancel"), t.client != nil) || t.client != nil && f.Pressed(game.Back) {
		t.disconnect(f)
	}
}
