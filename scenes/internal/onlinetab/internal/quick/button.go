package quick

import (
	"image"
	"slices"

	"linklings/battle"
	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/widgets"
	"linklings/scenes/internal/practice"
	"linklings/scenes/internal/teams"
)

// Bar draws Play now and its settings at the top of a page, and returns the room below.
func (p *Play) Bar(f *game.Frame, card image.Rectangle) image.Rectangle {
	const gap, iconWidth = 2, 13
	height := f.RowHeight() + 2
	if card.Dy() >= 240 {
		height = max(height, 27)
	}
	bar, rest := game.CutTop(card, height+gap)
	bar.Max.Y -= gap
	chosen, ready := Title(f, p.Chosen()), p.conn.State.Status != client.Reconnecting
	settings, button := game.CutRight(bar, min(max(f.Width(chosen)+24, bar.Dx()/3), bar.Dx()*3/5))
	button.Max.X -= gap

	label := f.T("quick.play")
	control := f.Control(button, label, ready)
	ink := f.ButtonFace(button, control, ready)
	icon, words := game.CutLeft(game.Centred(button, min(f.Width(label)+iconWidth, button.Dx()-4), button.Dy()), iconWidth)
	f.Draw("icon.fight", icon.Min.X, icon.Min.Y+(icon.Dy()-9)/2)
	f.TextIn(words, game.AlignLeft, ink, label)
	if control.Pressed && !p.conn.Busy() {
		p.press(f)
	}

	item := f.Item(settings, f.T("quick.settings"), ready)
	arrow, words := game.CutRight(item.Rect, f.Width("→"))
	f.TextIn(words, game.AlignLeft, item.Ink, chosen)
	f.TextIn(arrow, game.AlignRight, item.Dim, "→")
	if item.Pressed {
		f.Push(game.Dialog(f.T("quick.settings"), p.settings))
	}
	return rest
}

// press first connects a player who is offline to the relay that they last used.
func (p *Play) press(f *game.Frame) {
	conn := p.conn
	known := conn.Memory.Get().Relays
	latest := slices.IndexFunc(known, func(r saves.Relay) bool { return !r.Own })
	switch {
	case conn.Client != nil:
	case conn.App.InBrowser():
		conn.Follow(f, conn.App.Relay)
	case latest >= 0:
		conn.Connect(connection.InviteTo(known[latest]))
	default:
		f.Push(game.Dialog(f.T("quick.play"), p.withoutRelay))
		return
	}
	p.wanted = true
}

func (p *Play) withoutRelay(f *game.Frame, c *game.Column) {
	c.Text(f.T("quick.no_relay"))
	if c.Button(f.T("online.door.paste")) {
		f.Pop()
		f.Paste(func(f *game.Frame, text string) {
			p.conn.Follow(f, text)
			p.wanted = p.conn.Invite.Code == "" // a code leads somewhere else
		})
	}
	if p.conn.CanHost() && c.Button(f.T("online.door.host")) {
		f.Pop()
		widgets.AskWhoIsComing(f, p.conn)
	}
	p.practiceButton(f, c)
}

func (p *Play) practiceButton(f *game.Frame, c *game.Column) {
	if c.If(p.library.Arenas != nil).Button(f.T("quick.practice")) {
		f.Pop()
		practice.Open(f, p.conn.App, p.arena(p.Chosen().Edition))
	}
}

func (p *Play) settings(f *game.Frame, c *game.Column) {
	ladder := p.Chosen()
	game.Choose(c, f.T("quick.teams"), &ladder.Queue, func(q protocol.Queue) string {
		return f.T("quick.queue_name", "id", string(q))
	}, protocol.Queues()...)
	game.Choose(c, f.T("online.form.arena"), &ladder.Edition, func(e string) string { return f.T("online.edition", "id", e) }, p.editions()...)
	if ladder != p.Chosen() {
		p.choose(ladder)
	}
	p.aboutTeams(f, c, ladder)
	if c.Button(f.T("shell.ok")) {
		f.Pop()
	}
	p.practiceButton(f, c)
}

// aboutTeams always takes the same height, so that the dialog stays put under a finger.
func (p *Play) aboutTeams(f *game.Frame, c *game.Column, ladder protocol.Ladder) {
	const noteHeight = 2 * game.LineHeight
	terms, note := p.conn.State.Queues, f.T("practice.random_help")
	ruleKnown := terms.Editions != nil && terms.StandardRule.Check() == nil && p.library.Arenas != nil
	if ladder.Queue == protocol.OwnTeams && ruleKnown {
		p.library.TeamRow(f, c, p.arena(ladder.Edition), terms.StandardRule)
		note = teams.RuleText(f, terms.StandardRule)
	} else {
		library.DrawHiddenTeam(f, c.Row(teams.IconSize+4), battle.MaxParty)
	}
	if ladder.Queue == protocol.OwnTeams && !ruleKnown {
		note = f.T("quick.rule_unknown")
	}
	r := c.Row(noteHeight)
	f.Clip(r, func() { f.Paragraph(r.Min.X, r.Min.Y+2, r.Dx(), game.Ink2, note) })
}
