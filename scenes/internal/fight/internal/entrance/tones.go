package entrance

import (
	"image"
	"image/color"

	"linklings/game"
)

// Tones are a boss's colour as a ramp, with shadows that lean to violet and lights to yellow.
type Tones struct{ Line, Deep, Shade, Base, Light game.Colour }

// TonesOf makes the ramp whose base is a colour.
func TonesOf(c color.RGBA) Tones {
	base := game.Colour(c.R)<<24 | game.Colour(c.G)<<16 | game.Colour(c.B)<<8 | 0xff
	return Tones{
		Line: mix(base, game.Ink0, 86), Deep: mix(base, game.Plum0, 66), Shade: mix(base, game.Plum1, 32),
		Base: base, Light: mix(base, game.Cream4, 55),
	}
}

func mix(from, to game.Colour, percent game.Colour) (mixed game.Colour) {
	for shift := 0; shift < 32; shift += 8 {
		mixed |= (from>>shift&0xff*(100-percent) + to>>shift&0xff*percent) / 100 << shift
	}
	return mixed
}

// grain is the side of the pixels that shapes are drawn in, to match a doubled figure's.
const grain = 2

// Slant fills a rectangle that leans to the right from its foot.
func Slant(f *game.Frame, r image.Rectangle, colour game.Colour) {
	const rise = 2 * grain
	for y := r.Max.Y; y > r.Min.Y; y -= rise {
		top := max(y-rise, r.Min.Y)
		f.Fill(game.Rect(r.Min.X+(r.Max.Y-y)/rise*grain, top, r.Dx(), y-top), colour)
	}
}

// Eased is how far, of a distance, something has yet to come that sets out at
// one tick and slows to a stop by another.
func Eased(distance, now, from, to int) int {
	left := max(0, min(to-now, to-from))
	return distance * left * left / ((to - from) * (to - from)) / grain * grain
}
