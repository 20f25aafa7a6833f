package animator

import (
	"image"
	"math"

	"linklings/assets/animation"
	"linklings/game"
)

// A sketch adds one run's parts to a canvas.
type sketch struct {
	*canvas
	area      image.Rectangle
	user, foe vec
	facing    float64 // 1 if the user faces right, and -1 if left
	age       int
	calm      bool
}

func newSketch(c *canvas, field Field, run *Run) sketch {
	user, foe := vecOf(field.Hearts[run.User]), vecOf(field.Hearts[1-run.User])
	return sketch{c, field.Area, user, foe, math.Copysign(1, foe.x-user.x), run.Age, field.Calm}
}

// progress tells how far, from 0 to 1, the run is through a span.
func (s *sketch) progress(span animation.Span) (t float64, playing bool) {
	return float64(s.age-span[0]) / float64(span.Length()), s.age >= span[0] && s.age < span[1]
}

// place finds a place, or gives usual for one that was left out.
func (s *sketch) place(p animation.Place, usual vec) vec {
	offset := vec{float64(p.X) * s.facing, float64(p.Y)}
	switch p.Anchor {
	case animation.User:
		return s.user.add(offset)
	case animation.Foe:
		return s.foe.add(offset)
	case animation.Middle:
		return vecOf(s.area.Min.Add(s.area.Max).Div(2)).add(offset)
	}
	return usual
}

// stray is thing i's own offset, of up to some pixels across and down.
func (s *sketch) stray(i int, most [2]int) vec {
	// These steps fill a box evenly, however few are taken.
	const across, down = math.Phi - 1, math.Sqrt2 - 1
	_, x := math.Modf(0.5 + float64(i)*across)
	_, y := math.Modf(0.5 + float64(i)*down)
	return vec{(2*x - 1) * float64(most[0]) * s.facing, (2*y - 1) * float64(most[1])}
}

// Scatter is a steady, uneven number from -1 to 1 for each i.
func Scatter(i int) float64 {
	x := uint32(i+1) * 2654435761
	x = (x ^ x>>15) * 2246822519 // without this, Scatter(i) and Scatter(i+n) lie on a line
	return float64(x>>16%201)/100 - 1
}

// faded gives a colour an opacity from 0 to 1.
func faded(c animation.Colour, opacity float64) game.Colour {
	return game.Colour(c).Alpha(uint8(255 * max(0, min(opacity, 1))))
}

// plateau rises from 0 to 1 over the first part of t, and falls over the last.
func plateau(t, part float64) float64 { return min(1, t/part, (1-t)/part) }

type vec struct{ x, y float64 }

func vecOf(p image.Point) vec { return vec{float64(p.X), float64(p.Y)} }

func (a vec) add(b vec) vec                { return vec{a.x + b.x, a.y + b.y} }
func (a vec) sub(b vec) vec                { return vec{a.x - b.x, a.y - b.y} }
func (a vec) mul(k float64) vec            { return vec{a.x * k, a.y * k} }
func (a vec) towards(b vec, t float64) vec { return a.add(b.sub(a).mul(t)) }
func (a vec) length() float64              { return math.Hypot(a.x, a.y) }
func (a vec) point() image.Point           { return image.Pt(int(math.Round(a.x)), int(math.Round(a.y))) }

// across is one pixel at a right angle to a, or upwards if a has no length.
func (a vec) across() vec {
	if a == (vec{}) {
		return vec{0, -1}
	}
	return vec{a.y, -a.x}.mul(1 / a.length())
}

// heading is one pixel at an angle in turns, clockwise from the right.
func heading(turns float64) vec {
	sin, cos := math.Sincos(turns * 2 * math.Pi)
	return vec{cos, sin}
}
