package animator

import (
	"image"

	"linklings/game"
)

// A layer is a depth on the field.
type layer int

const (
	background layer = iota
	behind
	bodies // the creatures' tints, which are measured here and drawn by the scene
	inFront
	overAll
	layers
)

// maxMarks bounds a frame's work.
const maxMarks = 2048

// A mark is a picture, or else a rectangle of colour.
type mark struct {
	layer    layer
	picture  *image.RGBA
	from, to image.Rectangle
	colour   game.Colour // the rectangle's, or the picture's tint
	opacity  uint8
	flip     bool
}

// A canvas holds a frame's marks, so that they can be measured before they are drawn.
type canvas struct {
	marks [maxMarks]mark
	used  int
	layer layer // that marks are being added to
}

func (c *canvas) clear() { c.used = 0 }

func (c *canvas) put(m mark) {
	if c.used < maxMarks && m.opacity > 0 && !m.to.Empty() {
		m.layer = c.layer
		c.marks[c.used] = m
		c.used++
	}
}

func (c *canvas) fill(r image.Rectangle, colour game.Colour) {
	c.put(mark{to: r, colour: colour, opacity: uint8(colour)})
}

func (c *canvas) draw(f *game.Frame, layer layer, strength float64) {
	for i := range c.marks[:c.used] {
		m := &c.marks[i]
		opacity := uint8(float64(m.opacity) * strength)
		switch {
		case m.layer != layer:
		case m.picture == nil:
			f.Fill(m.to, m.colour.Alpha(opacity))
		default:
			look := game.Look{From: m.from, Flip: m.flip, Zoom: m.to.Dx() / m.from.Dx(), Fade: 255 - opacity, Cover: m.colour}
			f.DrawImage(m.picture, m.to.Min.X, m.to.Min.Y, look)
		}
	}
}

func centred(centre image.Point, w, h int) image.Rectangle {
	return game.Rect(centre.X-w/2, centre.Y-h/2, w, h)
}
