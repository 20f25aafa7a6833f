// Package table takes the player to the battle or trade at their table, and
// carries what its players say.
package table

import (
	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/arena"
	"linklings/scenes/internal/fight"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/quick"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// A Table opens battles and trades over whatever is on screen.
type Table struct {
	Arena   *arena.Arena // the last battle opened, or nil
	ShownAt int          // the last tick on which it was on screen
	Awaited int          // a match to watch as soon as its battle starts
	Emotes  *Emotes
	// Organise adds any button that an organiser has to a battle's menu.
	Organise func(*game.Frame, *game.Column)

	conn    *connection.Connection
	ui      *widgets.Kit
	library *library.Library
	trades  *Trades
	quick   *quick.Play
	opened  *client.Match // the last that opened by itself
}

// New makes a table.
func New(conn *connection.Connection, ui *widgets.Kit, lib *library.Library, trades *Trades, play *quick.Play) *Table {
	return &Table{conn: conn, ui: ui, library: lib, trades: trades, quick: play, Emotes: &Emotes{conn, ui, map[string]bubble{}}}
}

// Reset forgets what belonged to the last venue.
func (t *Table) Reset() {
	t.opened, t.Awaited, t.trades.source = nil, 0, nil
	clear(t.Emotes.bubbles)
}

// OpenWhenDue takes a player to their battle or trade as it starts, since their clock is running.
func (t *Table) OpenWhenDue(f *game.Frame, tabShown, beingCalled bool) {
	if t.Arena.Up() {
		t.ShownAt = f.Ticks()
	}
	g := t.conn.State.Match
	if g == nil || g == t.opened || g.Over() || beingCalled || t.library.Arenas == nil {
		return
	}
	if t.conn.State.Status != client.Online { // a resume names the game before requests can be made
		return
	}
	if t.library.LacksCart() {
		return
	}
	_, playing := g.Side()
	// A room's spectator came for this battle; a tournament's may prefer the bracket.
	wanted := t.conn.State.Tour == nil || t.conn.State.Table == t.Awaited
	if playing || wanted && tabShown && !t.Arena.Up() {
		t.opened = g
		f.Alert()
		t.Open(f, g)
	}
}

// Open shows a battle or a trade, in place of any battle on screen.
func (t *Table) Open(f *game.Frame, g *client.Match) {
	if t.Arena.Up() {
		t.Arena.Leave(f)
	}
	if !t.conn.App.InBrowser() && g.Room.Intent == protocol.Trade {
		t.trades.open(f, g)
		return
	}
	_, playing := g.Side()
	again := t.Arena != nil && t.Arena.Game().Start.Match == g.Start.Match
	t.Arena = arena.Boot(f, t.conn.App, g, again, fight.LinkOptions{
		Dealt:  g.Room.Queue == protocol.RandomTeams,
		Bubble: func(f *game.Frame, side int) string { return t.Emotes.Saying(f, g.Room.Players[side].ID) },
		Over:   func(f *game.Frame) { t.drawTimeLimit(f, g) },
		Menu: func(f *game.Frame, c *game.Column) {
			t.quick.RivalButton(f, c)
			t.Organise(f, c)
			if playing && c.Button(f.T("online.emote.button")) {
				f.Pop()
				t.Emotes.Pick(f)
			}
			if c.Button(f.T("talk.chat.title")) {
				f.Pop()
				t.ui.Talk.ShowChat(f)
			}
			t.ui.MuteToggle(f, c)
		},
	})
}

// OpenAction is the way into a battle that is on, if there is one.
func (t *Table) OpenAction(f *game.Frame) []widgets.Action {
	g := t.conn.State.Match
	if g == nil || g.Over() || g.Room.Intent == protocol.Trade {
		return nil
	}
	label := f.T("online.join.watch")
	if _, playing := g.Side(); playing {
		label = f.T("online.room.return")
	}
	return []widgets.Action{{Label: label, Do: func(f *game.Frame) { t.Open(f, g) }}}
}

func (t *Table) drawTimeLimit(f *game.Frame, g *client.Match) {
	if ends := g.Ends(); ends != 0 && !g.Over() {
		text := f.T("online.status.limit", "time", widgets.ClockText(t.conn.State.Until(ends)))
		f.Fill(game.Rect(0, 74, f.Width(text)+6, 11), game.Ink1.Alpha(200))
		f.Text(3, 76, game.Ink4, text)
	}
}
