package lobby

import (
	"context"
	"image"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/loader"
	"linklings/online/client"
	"linklings/scenes/internal/teams"
)

// A glance follows the battle that an idle member is attached to, for a small
// scoreboard beside the bracket.
type glance struct {
	game    *client.Game
	match   *link.Match // nil if the battle cannot be followed
	hangUp  context.CancelFunc
	tableau battle.Tableau
}

func (t *Tab) endGlance() {
	match, hangUp := t.visit.glance.match, t.visit.glance.hangUp
	if t.visit.glance = (glance{}); hangUp == nil {
		return
	}
	t.workers.Go(func() {
		if match != nil {
			match.Close()
		}
		hangUp()
	})
}

func (t *Tab) glanceAt(live *client.Game, rules *battle.Rules) {
	g := &t.visit.glance
	if g.game != live {
		t.endGlance()
		ctx, hangUp := context.WithCancel(context.Background())
		g.game, g.hangUp = live, hangUp
		if setup, err := live.Setup(rules); err == nil {
			g.match, _ = link.Watch(setup, live.Open(ctx)) // pressing the card tells why it failed
		}
	}
	if g.match != nil {
		for _, e := range g.match.Poll().Events {
			g.tableau.Apply(e)
		}
	}
}

// liveCard adds the scoreboard, which opens the battle when pressed.
func (t *Tab) liveCard(f *game.Frame, c *game.Column, content *loader.Content) {
	live, g := t.state.Game, &t.visit.glance
	if _, seated := t.state.Seat(); live == nil || seated || live.Over() {
		t.endGlance()
		return
	}
	t.glanceAt(live, content.Rules)
	c.Heading(f.T("online.tour.on_now", "turn", number(max(1, g.tableau.Turn))))
	item := c.Item(f.T("online.tour.watch_this"), 2*teams.IconSize+8)
	for side, name := range [2]string{live.Start.HostName, live.Start.GuestName} {
		team := &g.tableau.Sides[side]
		icon, words := game.CutLeft(game.Cell(item.Rect, 1, 2, 2, side), teams.IconSize+3)
		active := team.Party[team.Active]
		drawIcon(f, content, active.Species, icon.Min.X, icon.Min.Y, game.Look{Flip: true})
		line, words := game.CutTop(words, 14)
		f.TextIn(line, game.AlignLeft, item.Ink, name)
		f.Gauge(game.Rect(words.Min.X, words.Min.Y, words.Dx(), 7), active.HP, active.MaxHP)
		for i, who := range team.Party[:team.Size] {
			drawPip(f, game.Rect(words.Min.X+1+8*i, words.Min.Y+10, 6, 6), who.HP > 0)
		}
	}
	if item.Pressed {
		t.boot(f, live)
	}
}

func drawPip(f *game.Frame, r image.Rectangle, standing bool) {
	f.Fill(r, game.Ink2)
	if standing {
		f.Fill(r.Inset(1), game.Moss3)
	}
}
