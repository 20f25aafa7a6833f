// Package versus draws the screen on which a link battle opens.
package versus

import (
	"image"

	"linklings/battle"
	"linklings/game"
)

// The screen's timeline, in ticks. All of it fits in the time that a clock adds for the opening.
const (
	namesIn   = 12 // the halves have met, and carry the names
	markLands = 26
	leaves    = 88 // the halves part again
	length    = 98
)

const (
	middle = game.StageHeight / 2
	slant  = 12 // the seam climbs a pixel for this many across
)

// A Screen shows two players and what may be known of their teams.
type Screen struct {
	names [2]string
	near  int
	age   int
}

// New makes one with a side in the lower half.
func New(names [2]string, near int) *Screen { return &Screen{names: names, near: near} }

// Wait shows the names for as long as the battle takes to load.
func (s *Screen) Wait(f *game.Frame) {
	s.age = min(s.age+1, namesIn)
	s.draw(f, &battle.View{})
}

// Run shows a tick of the rest, and reports whether there is more. Any press ends it.
func (s *Screen) Run(f *game.Frame, view *battle.View) (more bool) {
	s.age++
	if s.age == markLands {
		f.Sound("versus")
	}
	s.draw(f, view)
	skipped := f.Pressed(game.Confirm) || f.Pressed(game.Back) || f.Clicked()
	return s.age < length && !skipped
}

// still gives how much of a distance is yet to go in a movement that slows to its end.
func still(distance, ticks, of int) int {
	left := min(max(of-ticks, 0), of)
	return distance * left * left / (of * of)
}

func (s *Screen) draw(f *game.Frame, view *battle.View) {
	f.Fill(f.Bounds(), game.Ink0)
	apart := still(middle+20, s.age, namesIn) + still(middle+20, length-s.age, length-leaves)
	f.Clip(f.Bounds(), func() {
		far := half{f: f, age: s.age, way: -1, shift: -apart, deep: game.Flame0, ground: game.Flame1, light: game.Flame3}
		near := half{f: f, age: s.age, way: 1, shift: apart, deep: game.Sea0, ground: game.Sea1, light: game.Sea3}
		far.drawGround()
		near.drawGround()
		far.drawTeam(view.Sides[1-s.near].Party)
		near.drawTeam(view.Sides[s.near].Party)
		far.drawName(s.names[1-s.near])
		near.drawName(s.names[s.near])
		s.drawMark(f)
	})
}

// drawMark stamps "VS" on the seam, and sends out one ring.
func (s *Screen) drawMark(f *game.Frame) {
	const falling, ringTicks = 6, 16
	centre := image.Pt(game.StageWidth/2, middle)
	since := s.age - markLands
	if since < -falling || s.age > leaves {
		return
	}
	if since >= 0 {
		if since < ringTicks {
			drawDiamond(f, centre, 120-still(90, since, ringTicks), 3, game.Gold4.Alpha(uint8(220-220*since/ringTicks)))
		}
		drawDiamond(f, centre, 29, 29, game.Ink0)
		drawDiamond(f, centre, 27, 2, game.Gold3)
	}
	zoom, text := 2-min(since, 0), f.T("fight.versus")
	outlined(f, centre.X-zoom*f.Width(text)/2, centre.Y-zoom*7/2, zoom, game.Gold3, text)
}

// drawDiamond draws the edge of one, as thick as asked.
func drawDiamond(f *game.Frame, centre image.Point, radius, thick int, colour game.Colour) {
	for y := -radius; y < radius; y++ {
		reach := radius - max(y, -y-1)
		width := min(thick, reach)
		f.Fill(game.Rect(centre.X-reach, centre.Y+y, width, 1), colour)
		f.Fill(game.Rect(centre.X+reach-width, centre.Y+y, width, 1), colour)
	}
}

func outlined(f *game.Frame, x, y, zoom int, colour game.Colour, text string) {
	for _, by := range [...]image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 2}, {1, 2}, {-1, 1}, {2, 1}} {
		f.BigText(x+by.X, y+by.Y, zoom, game.Ink0, text)
	}
	f.BigText(x, y, zoom, colour, text)
}
