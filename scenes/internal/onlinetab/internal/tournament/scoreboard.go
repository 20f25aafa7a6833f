package tournament

import (
	"image"
	"strconv"

	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/online/client"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/table"
	"linklings/scenes/internal/teams"
)

// A scoreboard follows the battle that an idle member is attached to, beside the bracket.
type scoreboard struct {
	conn  *connection.Connection
	table *table.Table

	game    *client.Match
	source  *client.Source // nil if the battle cannot be followed
	tableau battle.Tableau
}

func (board *scoreboard) stop() { *board = scoreboard{conn: board.conn, table: board.table} }

func (board *scoreboard) follow(live *client.Match, rules *battle.Rules) {
	if board.game != live {
		board.stop()
		board.game = live
		board.source, _ = live.Source(rules) // pressing the card tells why it failed
	}
	if board.source != nil {
		for _, e := range board.source.Poll().Events {
			board.tableau.Apply(e)
		}
	}
}

// draw adds the scoreboard, which opens the battle when pressed.
func (board *scoreboard) draw(f *game.Frame, c *game.Column, content *loader.Content) {
	live := board.conn.State.Match
	if _, seated := board.conn.State.Seat(); live == nil || seated || live.Over() {
		board.stop()
		return
	}
	board.follow(live, content.Rules)
	c.Heading(f.T("online.tour.on_now", "turn", strconv.Itoa(max(1, board.tableau.Turn))))
	item := c.Item(f.T("online.tour.watch_this"), 2*teams.IconSize+8)
	for side, name := range [2]string{live.Start.HostName, live.Start.GuestName} {
		team := &board.tableau.Sides[side]
		icon, words := game.CutLeft(game.Cell(item.Rect, 1, 2, 2, side), teams.IconSize+3)
		active := team.Party[team.Active]
		line, words := game.CutTop(words, 14)
		f.TextIn(line, game.AlignLeft, item.Ink, name)
		if team.Size == 0 { // they are picking their orders
			continue
		}
		library.DrawIcon(f, content, active.Species, icon.Min.X, icon.Min.Y, game.Look{Flip: true})
		f.Gauge(game.Rect(words.Min.X, words.Min.Y, words.Dx(), 7), active.HP, active.MaxHP)
		for i, who := range team.Party[:team.Size] {
			drawPip(f, game.Rect(words.Min.X+1+8*i, words.Min.Y+10, 6, 6), who.HP > 0)
		}
	}
	if item.Pressed {
		board.table.Open(f, live)
	}
}

func drawPip(f *game.Frame, r image.Rectangle, standing bool) {
	f.Fill(r, game.Ink2)
	if standing {
		f.Fill(r.Inset(1), game.Moss3)
	}
}
