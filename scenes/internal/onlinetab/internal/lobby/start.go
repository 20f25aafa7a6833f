package lobby

import (
	"errors"
	"image"
	"slices"
	"strconv"

	"linklings/game"
	"linklings/online/client"
	"linklings/saves"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/nearby"
	"linklings/scenes/internal/onlinetab/internal/table"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// Start is the page for a player who is not connected.
type Start struct {
	conn    *connection.Connection
	library *library.Library
	trades  *table.Trades
	ui      *widgets.Kit
	nearby  *nearby.List
}

// Run draws the page.
func (page *Start) Run(f *game.Frame, card image.Rectangle) {
	if card.Dx() >= widgets.WideCard {
		var poster image.Rectangle
		poster, card = game.CutRight(card, card.Dx()*5/12)
		card.Max.X -= 8
		drawPoster(f, poster, f.T("online.poster.title"), f.T("online.poster.text"))
	}
	f.Column("start", card, func(c *game.Column) {
		page.showProblem(f, c)
		page.waysOnline(f, c)
		page.ui.NameField(f, c)
		page.nearby.Rows(f, c)
		others := slices.DeleteFunc(slices.Clone(page.conn.Memory.Get().Relays), func(r saves.Relay) bool { return r.Own })
		if len(others) == 0 {
			c.Note(f.T("online.door.help"))
		} else {
			c.Heading(f.T("online.door.known"))
		}
		for i, r := range others {
			page.knownRelay(f, c, r, i)
		}
		c.Heading(f.T("online.door.offline"))
		pressed := c.If(page.library.Arenas != nil).Buttons(f.T("online.teams"), f.T("online.replays"), f.T("online.own_trade.button"))
		if pressed >= 0 {
			[]func(*game.Frame){page.library.OpenTeams, page.library.OpenReplays, page.trades.BetweenOwnSaves}[pressed](f)
		}
		page.ui.Preferences(f, c)
		widgets.AddressField(f, c, page.conn)
	})
}

func (page *Start) waysOnline(f *game.Frame, c *game.Column) {
	host, paste, typed := f.T("online.door.host"), f.T("online.door.paste"), f.T("online.door.type")
	labels := []string{paste, typed}
	if page.conn.CanHost() {
		labels = []string{host, paste, typed}
	}
	pressed := c.Buttons(labels...)
	if pressed < 0 {
		return
	}
	switch labels[pressed] {
	case host:
		widgets.AskWhoIsComing(f, page.conn)
	case paste:
		f.Paste(page.conn.Follow)
	case typed:
		askInvite(f, page.conn)
	}
}

func (page *Start) showProblem(f *game.Frame, c *game.Column) {
	if page.conn.Problem == nil {
		return
	}
	if !errors.Is(page.conn.Problem, client.KeyChanged) {
		c.Warn(f.Explain(page.conn.Problem))
		return
	}
	words := f.Explain(page.conn.Problem)
	r := c.Row(f.Height(words, c.Width()-12) + 8)
	f.Fill(r, game.Flame1)
	f.Paragraph(r.Min.X+6, r.Min.Y+6, r.Dx()-12, game.Snow4, words)
}

func (page *Start) knownRelay(f *game.Frame, c *game.Column, r saves.Relay, i int) {
	label := connection.InviteTo(r).Address()
	if page.conn.App.Options.StreamerMode {
		label = f.T("online.door.hidden", "n", strconv.Itoa(i+1))
	}
	forget, row := game.CutRight(c.Row(f.RowHeight()), 48)
	row.Max.X -= 2
	item := f.Item(row, label, true)
	account, rest := game.CutRight(item.Rect, f.Width(r.AccountName))
	f.TextIn(rest, game.AlignLeft, item.Ink, label)
	f.TextIn(account, game.AlignRight, item.Dim, r.AccountName)
	if item.Pressed {
		page.conn.Connect(connection.InviteTo(r))
	}
	if f.Button(forget, f.T("online.door.forget"), true) {
		f.Push(game.Ask(f.T("online.door.really_forget"), f.T("online.door.forget"), func(*game.Frame) {
			page.conn.Memory.Change(func(o *saves.Online) { o.Forget(r) })
		}))
	}
}

// RunConnecting draws the page for a connection that is being made.
func (page *Start) RunConnecting(f *game.Frame, card image.Rectangle) {
	middle := game.Centred(card, min(card.Dx(), 280), 130)
	drawRings(f, middle.Min.X+middle.Dx()/2, middle.Min.Y+14)
	_, middle = game.CutTop(middle, 32)
	line, rest := game.CutTop(middle, f.RowHeight())
	f.TextIn(line, game.AlignCentre, game.Ink1, f.T("online.status.connecting"))
	button, rest := game.CutTop(rest, f.RowHeight()+6)
	if page.conn.State.Err != nil {
		f.Paragraph(rest.Min.X, rest.Min.Y+4, rest.Dx(), game.Flame1, f.Explain(page.conn.State.Err))
	}
	if f.Button(game.Centred(button, 90, f.RowHeight()), f.T("shell.cancel"), page.conn.Client != nil) || page.conn.Client != nil && f.Pressed(game.Back) {
		page.conn.Disconnect(f)
	}
}

// drawPoster fills the side of the page with two creatures and a cup between them.
func drawPoster(f *game.Frame, r image.Rectangle, title, text string) {
	const sceneHeight = 136
	f.Box("panel.night", r)
	scene, words := game.CutTop(r.Inset(4), sceneHeight)
	middle := scene.Min.X + scene.Dx()/2
	f.Clip(scene, func() {
		f.Draw("meadow", middle-game.StageWidth/2, scene.Min.Y)
		f.Draw("cup", middle-24, scene.Min.Y+14+f.Ticks()/40%2)
		f.DrawWith("sploop", middle-104, scene.Min.Y+62, game.Look{Flip: true})
		f.Draw("kindlet", middle+40, scene.Min.Y+62)
	})
	words = words.Inset(6)
	f.Clip(words, func() {
		y := words.Min.Y + 3
		y += f.Paragraph(words.Min.X, y, words.Dx(), game.Gold3, title) + 3
		f.Paragraph(words.Min.X, y, words.Dx(), game.Snow3, text)
	})
}

// drawRings shows that something is under way.
func drawRings(f *game.Frame, x, y int) {
	for i := range 3 {
		hop := 0
		if f.Ticks()/12%4 == i {
			hop = 4
		}
		f.DrawWith("icon.link", x-33+i*24, y-9-hop, game.Look{Zoom: 2})
	}
}
