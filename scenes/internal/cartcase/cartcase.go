// Package cartcase draws what a cart's author chose for its case.
package cartcase

import (
	"image"

	"linklings/game"
	"linklings/mods"
)

// Colour is that of a cart's case.
func Colour(cart *mods.Cart) game.Colour {
	return game.Colour(cart.Shell.R)<<24 | game.Colour(cart.Shell.G)<<16 | game.Colour(cart.Shell.B)<<8 | 0xff
}

// Finish draws a cart's finish over the case that fills r. It does not move, so
// that a still launcher stays still.
func Finish(f *game.Frame, r image.Rectangle, finish mods.Finish) {
	switch finish {
	case mods.Gloss:
		streak(f, r, r.Dx()/2, game.Snow4)
	case mods.Holo:
		for i, colour := range [...]game.Colour{game.Flame3, game.Gold4, game.Foam3, game.Plum2} {
			streak(f, r, r.Dx()/2+i*r.Dx()/5, colour)
		}
	case mods.Sparkle:
		for _, tenths := range [...]image.Point{{2, 2}, {8, 4}, {3, 8}} {
			x, y := r.Min.X+r.Dx()*tenths.X/10, r.Min.Y+r.Dy()*tenths.Y/10
			f.Fill(game.Rect(x-1, y, 3, 1), game.Gold4)
			f.Fill(game.Rect(x, y-1, 1, 3), game.Gold4)
			f.Fill(game.Rect(x, y, 1, 1), game.Snow4)
		}
	}
}

// streak draws a slanting band of light down from a point on the top edge.
func streak(f *game.Frame, r image.Rectangle, from int, colour game.Colour) {
	for y := range r.Dy() {
		f.Fill(game.Rect(r.Min.X+from-y, r.Min.Y+y, r.Dx()/5, 1).Intersect(r), colour.Alpha(90))
	}
}
