package tournament

import (
	"context"
	"image"
	"strconv"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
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

	game    *client.Game
	match   *link.Match // nil if the battle cannot be followed
	hangUp  context.CancelFunc
	tableau battle.Tableau
}

func (board *scoreboard) stop() {
	match, hangUp := board.match, board.hangUp
	*board = scoreboard{conn: board.conn, table: board.table}
	if hangUp == nil {
		return
	}
	board.conn.Tasks.Go(func() func(*game.Frame) {
		if match != nil {
			match.Close()
		}
		hangUp()
		return nil
	})
}

func (board *scoreboard) follow(live *client.Game, rules *battle.Rules) {
	if board.game != live {
		board.stop()
		ctx, hangUp := context.WithCancel(context.Background())
		board.game, board.hangUp = live, hangUp
		if setup, err := live.Setup(rules); err == nil {
			board.match, _ = link.Watch(setup, live.Open(ctx)) // pressing the card tells why it failed
		}
	}
	if board.match != nil {
		for _, e := range board.match.Poll().Events {
			board.tableau.Apply(e)
		}
	}
}

// draw adds the scoreboard, which opens the battle when pressed.
func (board *scoreboard) draw(f *game.Frame, c *game.Column, content *loader.Content) {
	live := board.conn.State.Game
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
		library.DrawIcon(f, content, active.Species, icon.Min.X, icon.Min.Y, game.Look{Flip: true})
		line, words := game.CutTop(words, 14)
		f.TextIn(line, game.AlignLeft, item.Ink, name)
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
