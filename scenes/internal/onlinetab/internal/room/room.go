// Package room is the page of a battle or trade room.
package room

import (
	"cmp"
	"image"
	"strings"

	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/quick"
	"linklings/scenes/internal/onlinetab/internal/table"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// Page shows the room that the player is in.
type Page struct {
	conn    *connection.Connection
	ui      *widgets.Kit
	library *library.Library
	table   *table.Table
	trades  *table.Trades
	quick   *quick.Play
	partner protocol.Seat // the other player, as last seen
}

// New makes the page.
func New(conn *connection.Connection, ui *widgets.Kit, lib *library.Library, t *table.Table, trades *table.Trades, play *quick.Play) *Page {
	return &Page{conn: conn, ui: ui, library: lib, table: t, trades: trades, quick: play}
}

// Reset forgets what belonged to the last venue.
func (page *Page) Reset() { page.partner = protocol.Seat{} }

// Run draws the page.
func (page *Page) Run(f *game.Frame, card image.Rectangle) {
	room := page.conn.State.Room
	content, differs := page.library.Find(room.Profile)
	h := page.headline(f)
	if differs != nil {
		h = widgets.Headline{Title: f.Explain(differs)}
	}
	leave := page.leaveAction(f)
	pane := page.ui.Header(f, card, h, append(page.actions(f, content), leave))
	f.Column("room", pane, func(c *game.Column) {
		seats := c.Row(min(max(pane.Dy()-60, 72), 150))
		middle := game.Centred(seats, 30, seats.Dy())
		if room.Intent == protocol.Trade {
			f.DrawWith("icon.link", middle.Min.X+6, middle.Min.Y+middle.Dy()/2-9, game.Look{Zoom: 2})
		} else {
			versus := f.T("online.versus")
			f.BigText(middle.Min.X+15-f.Width(versus), middle.Min.Y+middle.Dy()/2-7, 2, game.Flame1, versus)
		}
		for side := range 2 {
			page.drawSeat(f, game.Cell(seats, 2, 1, 34, side), content, side)
		}
		if room.Watching > 0 && !page.conn.State.Battling() { // a name can be advice
			var names []string
			for _, p := range room.Spectators {
				names = append(names, p.Name)
			}
			c.Text(f.T("online.room.watching", "names", strings.Join(names, ", ")))
		}
		if note := ratedNote(f, room); note != "" {
			c.Note(note)
		}
		page.library.Terms(f, c, room.Intent, room.Profile, room.Settings)
	})
	if f.Pressed(game.Back) && !page.conn.Busy() {
		leave.Do(f)
	}
}

func (page *Page) headline(f *game.Frame) widgets.Headline {
	room := page.conn.State.Room
	if room.Queue != "" {
		return page.quickHeadline(f)
	}
	seat, seated := page.conn.State.Seat()
	h := widgets.Headline{Detail: f.T("online.room.code", "code", page.conn.Secret(room.Code))}
	switch {
	case room.Stage == protocol.Battling:
		h.Title = f.T("online.room.under_way")
	case len(room.Players) < 2:
		h.Title = f.T("online.room.alone")
	case seated && !seat.Ready && room.Intent == protocol.Trade:
		h.Title, h.Urgent = f.T("online.room.choose_save"), true
	case seated && !seat.Ready:
		h.Title, h.Urgent = f.T("online.room.get_ready"), true
	case seated:
		h.Title = f.T("online.room.waiting_for", "name", connection.Opponent(room, seat.ID).Name)
	default:
		h.Title = f.T("online.room.waiting_both")
	}
	if last := room.Last; last.Match != "" && room.Intent == protocol.Battle && room.Stage != protocol.Battling {
		h.Detail = widgets.Dotted(resultText(f, last), h.Detail)
	}
	return h
}

func resultText(f *game.Frame, result protocol.RoomResult) string {
	if result.WinnerID == "" {
		return f.T("online.room.drawn", "how", widgets.HowText(f, result.How))
	}
	return f.T("online.room.won", "name", result.Winner, "how", widgets.HowText(f, result.How))
}

// actions takes a nil content for an arena that is no longer installed.
func (page *Page) actions(f *game.Frame, content *loader.Content) []widgets.Action {
	room := page.conn.State.Room
	seat, seated := page.conn.State.Seat()
	actions := page.quickActions(f)
	if page.library.LacksCart() {
		actions = append(actions, widgets.Action{Label: f.T("online.left_cart.get"), Do: page.library.GetMissingCart})
	}
	add := func(applies bool, key string, do func(*game.Frame)) {
		if applies && content != nil {
			actions = append(actions, widgets.Action{Label: f.T(key), Do: do, Irreversible: key == "online.room.rematch"})
		}
	}
	idle, battle := seated && room.Stage != protocol.Battling && room.Queue == "", room.Intent == protocol.Battle
	ready := "online.room.ready"
	if room.Last.Match != "" {
		ready = "online.room.rematch"
	}
	add(idle && battle && !seat.Ready, ready, func(f *game.Frame) {
		page.conn.Request(protocol.RoomReady{Party: protocol.PackParty(page.library.TeamFor(f, content, room.Profile.Rule).Creatures)}, nil)
	})
	add(idle && battle && seat.Ready, "online.room.unready", func(*game.Frame) { page.conn.Request(protocol.RoomReady{}, nil) })
	add(idle && !battle && !seat.Ready, "online.room.trade_from", func(f *game.Frame) { page.trades.GetReady(f, content) })
	actions = append(actions, page.table.OpenAction(f)...)
	add(idle && battle && !seat.Ready, "online.team.label", func(f *game.Frame) { page.library.PickTeam(f, content, room.Profile.Rule, nil) })
	add(true, "online.invite.button", page.ui.ShowInvite)
	owner := room.Owner == page.conn.State.You.ID
	add(owner && battle && len(room.Players) < 2, "online.room.add_bot", func(f *game.Frame) {
		page.library.AskBots(f, f.T("online.room.add_bot"), content, room.Profile.Rule)
	})
	add(owner && battle && len(room.Players) < 2, "talk.challenge.button", page.ui.Talk.ShowOnline)
	add(seated, "online.emote.button", page.table.Emotes.Pick)
	add(room.Last.Replay != "", "online.room.replay", func(f *game.Frame) { page.library.ShowReplay(f, room.Last.Replay) })
	add(owner && len(room.Players)+len(room.Spectators) > 1, "online.people.kick", page.kick)
	return append(actions, page.ui.AccountAction(f))
}

func (page *Page) leaveAction(f *game.Frame) widgets.Action {
	label := f.T("online.leave")
	if room := page.conn.State.Room; room.Queue != "" && room.Stage != protocol.Battling {
		return widgets.Action{Label: label, Do: func(*game.Frame) { page.conn.Request(protocol.RoomLeave{}, nil) }}
	}
	if page.conn.State.Room.Owner == page.conn.State.You.ID {
		return widgets.Action{Label: label, Do: widgets.Confirm(f.T("online.room.really_close"), label, func(*game.Frame) { page.conn.Request(protocol.RoomClose{}, nil) })}
	}
	return widgets.Action{Label: label, Do: widgets.Confirm(f.T("online.room.really_leave"), label, func(*game.Frame) { page.conn.Request(protocol.RoomLeave{}, nil) })}
}

func (page *Page) kick(f *game.Frame) {
	var people []widgets.Action
	add := func(p protocol.Person) {
		if p.ID != page.conn.State.You.ID {
			people = append(people, widgets.Action{Label: p.Name, Irreversible: true, Do: func(*game.Frame) { page.conn.Request(protocol.RoomKick{ID: p.ID}, nil) }})
		}
	}
	if room := page.conn.State.Room; room != nil {
		for _, seat := range room.Players {
			add(seat.Person)
		}
		for _, p := range room.Spectators {
			add(p)
		}
		f.Push(page.ui.Menu(f.T("online.people.kick"), people))
	}
}

func (page *Page) drawSeat(f *game.Frame, r image.Rectangle, content *loader.Content, side int) {
	room := page.conn.State.Room
	if side >= len(room.Players) {
		f.Box("button.off", r)
		words := f.T("online.room.empty_seat")
		if room.Queue != "" {
			words = f.T("quick.empty_seat")
		}
		f.TextIn(r.Inset(4), game.AlignCentre, game.Ink2, words)
		return
	}
	seat := room.Players[side]
	f.Box("row", r)
	top, rest := game.CutTop(r.Inset(2), 15)
	f.Fill(top, [2]game.Colour{game.Flame1, game.Sea1}[side])
	widgets.DrawPerson(f, game.Centred(top, top.Dx()-8, top.Dy()), game.Snow4, seat.Person)
	foot, middle := game.CutBottom(rest, 15)
	status, ink := f.T("online.seat.choosing"), game.Ink2
	switch {
	case !seat.Online:
		status, ink = f.T("online.seat.away", "time", widgets.ClockText(page.conn.State.Until(seat.HeldUntil))), game.Flame1
	case room.Stage == protocol.Battling:
		status = f.T("online.seat.playing")
	case seat.Ready:
		status, ink = f.T("online.seat.ready"), game.Moss1
	case room.Queue != "":
		status = ""
	}
	f.TextIn(foot, game.AlignCentre, ink, status)
	switch {
	case room.Intent == protocol.Trade || content == nil:
		f.DrawWith("icon.team", middle.Min.X+middle.Dx()/2-9, middle.Min.Y+middle.Dy()/2-8, game.Look{Zoom: 2})
	case seat.ID == page.conn.State.You.ID && room.Queue != protocol.RandomTeams:
		library.DrawLineup(f, middle, content, page.library.TeamFor(f, content, room.Profile.Rule).Creatures)
	default: // teams are fixed before either is shown
		library.DrawHiddenTeam(f, middle, cmp.Or(room.Profile.Rule.PartySize, battle.MaxParty))
	}
	if words := page.table.Emotes.Saying(f, seat.ID); words != "" {
		speech := game.Centred(middle, min(f.Width(words)+18, middle.Dx()), 21)
		f.Box("panel.paper", speech)
		f.TextIn(speech, game.AlignCentre, game.Ink0, words)
	}
}

// AnnouncePartner calls a room's player when the other seat is taken, and when its player is ready first.
func (page *Page) AnnouncePartner(f *game.Frame) {
	s, before := page.conn.State, page.partner
	page.partner = protocol.Seat{}
	if s.Tour != nil || s.Room == nil {
		return
	}
	for _, seat := range s.Room.Players {
		if seat.ID != s.You.ID {
			page.partner = seat
		}
	}
	now := page.partner
	came := now.ID != "" && now.ID != before.ID && s.Room.Owner == s.You.ID
	if s.Called() && (came || now.Ready && !before.Ready) {
		f.Alert()
	}
}
