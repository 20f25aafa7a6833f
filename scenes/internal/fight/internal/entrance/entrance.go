// Package entrance is the card that a boss's battle opens on.
package entrance

import (
	"image"
	"math"

	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/fight/internal/animator"
)

// The ticks of an entrance.
const (
	swept   = 18  // the colours have crossed the screen
	arrived = 32  // the figure stands, still in shadow
	lit     = 44  // it has its colours
	settled = 56  // the words are all there
	leaving = 150 // the dark sweeps back
	over    = 166
)

// A Card is one boss's entrance. Only its name and tones are needed.
type Card struct {
	Name, Title string
	Tones       Tones
	// Figure is a picture, of which From is drawn Zoom times as large.
	Figure string
	From   image.Rectangle
	Zoom   int
	Emblem string
	Team   int // how many creatures they have
	// Calm has the card fade in and out whole, with nothing moving.
	Calm bool

	age   int
	guard animator.Guard
}

// Run shows some more ticks of the card. A press completes it, and another dismisses it.
func (c *Card) Run(f *game.Frame, ticks int) (done bool) {
	if c.age == 0 {
		f.Sound("entrance")
	}
	switch pressed := f.Pressed(game.Confirm) || f.Pressed(game.Back) || f.Clicked(); {
	case f.Covered():
	case pressed && c.age < settled:
		c.age = settled
	case pressed && c.age < leaving:
		c.age = leaving
	case f.Held(game.Sprint):
		c.age += 3 * ticks
	default:
		c.age += ticks
	}
	c.guard.Draw(f, f.Bounds(), func() { c.draw(f) })
	return c.age >= over
}

func (c *Card) draw(f *game.Frame) {
	now := c.age
	if c.Calm {
		now = settled
	}
	f.Fill(f.Bounds(), game.Ink0)
	c.drawGround(f, now)
	c.drawWords(f, now)
	c.drawFigure(f, now)
	const letterbox = 14
	f.Fill(game.Rect(0, 0, game.StageWidth, letterbox), game.Ink0)
	f.Fill(game.Rect(0, game.StageHeight-letterbox, game.StageWidth, letterbox), game.Ink0)
	gone := max(0, c.age-leaving)
	if c.Calm {
		dark := max(255-255*c.age/swept, 255*gone/(over-leaving), 0)
		f.Fill(f.Bounds(), game.Ink0.Alpha(uint8(min(dark, 255))))
	} else if gone > 0 {
		Slant(f, game.Rect(game.StageWidth-crossing*gone/(over-leaving), 0, 2*crossing, game.StageHeight), game.Ink0)
	}
}

// crossing is how far a slanted edge goes to pass the whole screen.
const crossing = game.StageWidth + game.StageHeight/2

// drawGround sweeps the colours in from the right, the darkest first.
func (c *Card) drawGround(f *game.Frame, now int) {
	band := func(x, delay int, colour game.Colour) {
		Slant(f, game.Rect(x+Eased(crossing, now, delay, swept+delay), 0, crossing, game.StageHeight), colour)
	}
	band(game.StageWidth-crossing, 0, c.Tones.Deep)
	if now >= swept && c.Emblem != "" {
		c.drawEmblems(f, now)
	}
	band(96, 3, c.Tones.Line)
	band(104, 4, c.Tones.Light)
	band(108, 5, c.Tones.Shade)
	grown := 100 - Eased(100, now, swept, lit)
	for _, ring := range [...]struct {
		radius int
		colour game.Colour
	}{{84, c.Tones.Base}, {80, c.Tones.Shade}, {72, c.Tones.Base}, {58, c.Tones.Light}} {
		disc(f, image.Pt(244, 96), ring.radius*grown/100, ring.colour)
	}
}

// drawEmblems has them drift up the slant in staggered rows.
func (c *Card) drawEmblems(f *game.Frame, now int) {
	const gap = 36
	drift := now / 4 % gap
	look := game.Look{Fade: uint8(170 + Eased(85, now, swept, lit))}
	for y := -drift; y < game.StageHeight; y += gap {
		for x := -y/2 - 3*gap; x < 2*game.StageWidth/3; x += gap {
			f.DrawWith(c.Emblem, x, y, look)
		}
	}
}

func disc(f *game.Frame, centre image.Point, radius int, colour game.Colour) {
	radius = radius / grain * grain
	for y := -radius; y < radius; y += grain {
		middle := y + grain/2
		half := int(math.Sqrt(float64(radius*radius-middle*middle))/grain+0.5) * grain
		f.Fill(game.Rect(centre.X-half, centre.Y+y, 2*half, grain), colour)
	}
}

func (c *Card) drawFigure(f *game.Frame, now int) {
	size := c.From.Size().Mul(c.Zoom)
	x, y := 244-size.X/2+Eased(180, now, swept/2, arrived), 162-size.Y
	look := game.Look{From: c.From, Zoom: c.Zoom, Cover: c.Tones.Deep}
	f.DrawWith(c.Figure, x+2*grain, y+grain, look) // its shadow
	look.Cover = c.Tones.Line.Alpha(uint8(Eased(255, now, arrived, lit)))
	f.DrawWith(c.Figure, x, y, look)
}

// drawWords slides a plate in from the left, with the name as large as fits.
func (c *Card) drawWords(f *game.Frame, now int) {
	const margin, room, capitals = 12, 156, 7
	var buffer [2]string
	title := f.AppendLines(buffer[:0], c.Title, world.TitleWidth)
	title = title[:min(len(title), len(buffer))]
	zoom := max(1, min(room/max(f.Width(c.Name), 1), 3))
	height := 18 + capitals*zoom + 4*min(len(title), 1) + len(title)*game.LineHeight
	plate := game.Rect(-60-Eased(240, now, arrived-8, lit), (game.StageHeight-height)/2/grain*grain, 222, height)
	Slant(f, game.Rect(plate.Min.X, plate.Min.Y-grain, plate.Dx()+2*grain, height+2*grain), c.Tones.Base)
	Slant(f, plate, game.Ink0)

	x, y := margin-Eased(240, now, arrived-4, lit+4), plate.Min.Y+9
	f.BigText(x+zoom, y+zoom, zoom, c.Tones.Deep, c.Name)
	f.BigText(x, y, zoom, game.Snow4, c.Name)
	x, y = margin-Eased(240, now, arrived+4, settled), y+capitals*zoom+8
	for i, line := range title {
		f.Text(x, y+i*game.LineHeight, c.Tones.Light, line)
	}
	for i := range min(c.Team, max(0, now-lit)/2) {
		at := image.Pt(margin+6+i*16, plate.Max.Y+14)
		disc(f, at, 8, game.Ink0)
		disc(f, at, 6, c.Tones.Light)
		disc(f, at, 2, game.Ink0)
	}
}
