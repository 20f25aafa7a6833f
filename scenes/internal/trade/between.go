package trade

import (
	"image"
	"slices"
	"strconv"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/page"
)

type between struct {
	seats     [2]Seat
	localised [2]game.Content
	// titles and held are copies, to draw while the saves are being written.
	titles [2]string
	held   [2][]battle.Creature
	picked [2]*battle.Creature
	done   func(*game.Frame)
}

// Between makes the scene that trades between two of the player's own saves,
// boxes included. It calls done, which may be nil, after closing.
func Between(a *app.App, seats [2]Seat, done func(*game.Frame)) game.Scene {
	b := &between{seats: seats, localised: [2]game.Content{a.Localise(seats[0].Content), a.Localise(seats[1].Content)}, done: done}
	b.readSaves()
	return b
}

func (b *between) readSaves() {
	for side, seat := range b.seats {
		b.titles[side], b.held[side] = seat.Slot.Save.Title(), slices.DeleteFunc(seat.all(), seat.Slot.Save.State.Rests)
	}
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
	title := b.titles[side]
	c.Heading(title)
	for _, creature := range b.held[side] {
		picked := b.picked[side] != nil && b.picked[side].ID == creature.ID
		if !row(f, c, b.localised[side], title+": "+nameOf(b.localised[side], creature), creature, picked) {
			continue
		}
		if b.picked[side] = &creature; b.picked[1-side] != nil {
			question := f.T("trade.between_ask", "first", nameOf(b.localised[0], *b.picked[0]), "second", nameOf(b.localised[1], *b.picked[1]))
			f.Push(game.Ask(question, f.T("trade.confirm"), b.exchange))
		}
	}
}

func (b *between) exchange(f *game.Frame) {
	var configs [2]link.TradeConfig
	for side, seat := range b.seats {
		configs[side] = seat.config([]battle.Creature{*b.picked[side]})
	}
	b.picked = [2]*battle.Creature{}
	var (
		swaps   [2]link.Swap
		refuser int
		refusal error
	)
	show := func(f *game.Frame) {
		if b.readSaves(); refusal != nil {
			// Only the edition that refused is sure to have the name of what it refused.
			f.Push(game.Notice(b.localised[refuser].Explain(refusal)))
			return
		}
		b.showJourneys(f, swaps)
	}
	errand.Run(f, func() error {
		swaps, refuser, refusal = link.Exchange(configs)
		return nil
	}, func(f *game.Frame) { Keep(f, show, b.seats[:]...) })
}

func (b *between) showJourneys(f *game.Frame, swaps [2]link.Swap) {
	// The second save's side is worth watching only if something evolves there.
	for _, side := range []int{1, 0} {
		if swap := swaps[side]; side == 0 || swap.Kept.Species != swap.Got.Species {
			journey := newJourney(b.seats[side].Content.Rules, swap, b.titles[1-side])
			f.PushSkinned(journey, game.NewSkin(b.localised[side]))
		}
	}
}
