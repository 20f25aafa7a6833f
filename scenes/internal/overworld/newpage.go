package overworld

import (
	"image"
	"slices"

	"linklings/game"
	"linklings/game/world"
)

// newPage opens the catalogue at a species that has just been caught for the first time.
type newPage struct {
	cataloguePage
	id    string
	cried bool
}

func (p *newPage) Run(f *game.Frame) {
	if !p.cried {
		p.cried = true
		f.Sound("cry." + p.id)
	}
	page(f, f.T("world.catalogue.new"), "", func(r image.Rectangle) {
		card, side := game.CutRight(r, world.EntryWidth+12)
		side.Max.X -= 2
		f.Box("panel.card", card)
		p.entry(f, card.Inset(6), p.id)

		button, side := game.CutBottom(side, 24)
		side.Max.Y -= 2
		f.Box("panel.card", side)
		middle := side.Min.X + side.Dx()/2
		f.DrawWith("bag.ring", middle-18, side.Min.Y+14, game.Look{Zoom: 3})
		number := threeDigits(f, slices.Index(p.species, p.id)+1)
		f.BigText(middle-f.Width(number), side.Min.Y+60, 2, game.Gold1, number)
		caught, _ := p.tally()
		f.TextIn(game.Rect(side.Min.X+4, side.Min.Y+88, side.Dx()-8, 7), game.AlignCentre, game.Ink1, f.T("world.catalogue.caught", "caught", fraction(f, caught, len(p.species))))
		bar := game.Rect(side.Min.X+10, side.Min.Y+102, side.Dx()-20, 3)
		f.Fill(bar, game.Cream2)
		bar, _ = game.CutLeft(bar, max(1, bar.Dx()*caught/len(p.species)))
		f.Fill(bar, game.Sea3)
		if f.Button(button, f.T("fight.continue"), true) {
			f.Pop()
		}
	})
}
