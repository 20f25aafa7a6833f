package club

import (
	"image"
	"math"

	"linklings/game"
	"linklings/game/world"
)

// trainer is one end of the banner's cable. The zero one is an empty place.
type trainer struct {
	name, species string
}

// linkProgress is how far the link has got.
type linkProgress int

const (
	searching linkProgress = iota
	calling
	joined
)

func trainerOf(state *world.State) trainer {
	player := trainer{name: state.Name}
	if len(state.Party) > 0 {
		player.species = state.Party[0].Species
	}
	return player
}

// drawBanner draws the two trainers and the cable between them across the top
// of a card, and returns the rest of it.
func drawBanner(f *game.Frame, card image.Rectangle, player, peer trainer, state linkProgress) image.Rectangle {
	const roomy, rowsWidth = 260, 420
	height, suffix := 44, ".icon"
	if card.Dy() >= roomy {
		height, suffix = 104, ""
	}
	banner, rest := game.CutTop(card, height)
	f.Box("panel.night", banner)
	drawStars(f, banner.Inset(5))
	inside := game.Centred(banner, min(banner.Dx()-12, 520), min(height-8, 76))
	left, inside := game.CutLeft(inside, inside.Dx()*3/8)
	right, between := game.CutRight(inside, left.Dx())
	drawCable(f, between, state)

	picture, name := game.CutRight(left, left.Dy())
	drawPartner(f, picture, player, suffix, true)
	f.TextIn(name.Inset(3), game.AlignRight, game.Gold4, player.name)
	picture, name = game.CutLeft(right, right.Dy())
	drawPartner(f, picture, peer, suffix, false)
	f.TextIn(name.Inset(3), game.AlignLeft, game.Foam3, peer.name)
	rest.Min.Y += 5
	return game.Centred(rest, min(rest.Dx(), rowsWidth), rest.Dy())
}

func drawStars(f *game.Frame, r image.Rectangle) {
	for i := range r.Dx() * r.Dy() / 900 {
		colour := game.Ink2
		if (f.Ticks()/15+i*7)%20 == 0 {
			colour = game.Snow2
		}
		f.Fill(game.Rect(r.Min.X+(i*i*37+i*91)%r.Dx(), r.Min.Y+(i*i*13+i*53)%r.Dy(), 1, 1), colour)
	}
}

// drawPartner draws a trainer's first creature, or else a ring of beads,
// which turns while the place is empty.
func drawPartner(f *game.Frame, r image.Rectangle, t trainer, suffix string, flip bool) {
	if t.species != "" {
		picture := f.Join(f.Figure(t.species), suffix)
		size := f.Picture(picture).Rect.Size()
		at := game.Centred(r, size.X, size.Y).Min
		f.DrawWith(picture, at.X, at.Y, game.Look{Flip: flip})
		return
	}
	const beads = 16
	centre, radius := r.Min.Add(r.Size().Div(2)), float64(r.Dy())/3
	for i := range beads {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / beads)
		colour := game.Ink2
		if t.name != "" {
			colour = game.Gold3
		} else if (f.Ticks()/8-i+beads)%beads < 3 {
			colour = game.Foam3
		}
		f.Fill(game.Rect(centre.X+int(math.Round(radius*cos))-1, centre.Y+int(math.Round(radius*sin))-1, 2, 2), colour)
	}
}

func drawCable(f *game.Frame, r image.Rectangle, state linkProgress) {
	const gap = 5
	beads := r.Dx() / gap
	for i := range beads {
		colour, pulse := game.Ink2, (f.Ticks()/6-i+beads*8)%8 == 0
		switch {
		case state == joined && pulse:
			colour = game.Gold4
		case state == joined:
			colour = game.Gold2
		case pulse && (state == calling || i < beads/2):
			colour = game.Foam3
		}
		sag := math.Sin(math.Pi*float64(i)/float64(beads-1)) * float64(r.Dy()) / 6
		f.Fill(game.Rect(r.Min.X+1+i*gap, r.Min.Y+r.Dy()/2+int(math.Round(sag)), 3, 2), colour)
	}
}
