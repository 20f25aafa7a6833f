package trade

import (
	"errors"
	"image"
	"strconv"
	"strings"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/loader"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/page"
)

type between struct {
	seats  [2]Seat
	dress  [2]game.Content
	picked [2]*battle.Creature
	done   func(*game.Frame)
}

// Between makes the scene that trades between two of the player's own saves,
// boxes included. It calls done, which may be nil, after closing.
func Between(a *app.App, seats [2]Seat, done func(*game.Frame)) game.Scene {
	return &between{seats: seats, dress: [2]game.Content{a.Dress(seats[0].Content), a.Dress(seats[1].Content)}, done: done}
}

func (*between) Surface() game.Surface { return game.Desk }

func (b *between) Run(f *game.Frame) {
	back := page.Draw(f, f.T("trade.between"), func(card image.Rectangle) {
		prompt, body := game.CutBottom(card, game.LineHeight+2)
		f.TextIn(prompt, game.AlignCentre, game.Ink1, f.T("trade.between_pick"))
		for side := range b.seats {
			f.Column("save"+strconv.Itoa(side), game.Cell(body, 2, 1, 6, side), func(c *game.Column) { b.list(f, c, side) })
		}
	})
	if back {
		f.Pop()
		if b.done != nil {
			b.done(f)
		}
	}
}

func (b *between) list(f *game.Frame, c *game.Column, side int) {
	title := b.seats[side].Slot.Save.Title()
	c.Heading(title)
	for _, creature := range b.seats[side].all() {
		picked := b.picked[side] != nil && b.picked[side].ID == creature.ID
		if !row(f, c, b.dress[side], title+": "+nameOf(b.dress[side], creature), creature, picked) {
			continue
		}
		if b.picked[side] = &creature; b.picked[1-side] != nil {
			question := f.T("trade.between_ask", "first", nameOf(b.dress[0], *b.picked[0]), "second", nameOf(b.dress[1], *b.picked[1]))
			f.Push(game.Ask(question, f.T("trade.confirm"), b.exchange))
		}
	}
}

// explain words a refusal in the second save's edition if the first lacks what it names.
func (b *between) explain(err error) string {
	if refusal, ok := errors.AsType[*link.Refusal](err); ok && len(refusal.Args) == 2 {
		entry := strings.TrimPrefix(refusal.Key, "link.bar.") + "." + refusal.Args[1]
		if !b.seats[0].Content.Catalogue(loader.English).Has(entry) {
			return b.dress[1].Explain(err)
		}
	}
	return b.dress[0].Explain(err)
}

func (b *between) exchange(f *game.Frame) {
	var configs [2]link.TradeConfig
	for side, seat := range b.seats {
		configs[side] = seat.config([]battle.Creature{*b.picked[side]})
	}
	b.picked = [2]*battle.Creature{}
	swaps, err := link.Exchange(configs)
	for _, seat := range b.seats {
		seat.keep(f)
	}
	if err != nil {
		f.Push(game.Notice(b.explain(err)))
		return
	}
	// The second save's side is worth watching only if something evolves there.
	for _, side := range []int{1, 0} {
		if swap := swaps[side]; side == 0 || swap.Kept.Species != swap.Got.Species {
			journey := newJourney(b.seats[side].Content.Rules, swap, b.seats[1-side].Slot.Save.Title())
			f.PushSkinned(journey, game.NewSkin(b.dress[side]))
		}
	}
}
