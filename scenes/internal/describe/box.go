package describe

import (
	"image"

	"linklings/game"
)

// TightLine is the distance between the lines of a [Box].
const TightLine = 11

// A Box shows a description in a space of a fixed size. One that is too long
// for it turns its pages by itself, so it needs no control of its own.
type Box struct {
	text  string
	since int // the tick at which the text came
	lines []string
}

// Draw writes text from the top of r, a line to each [TightLine] of its height.
func (b *Box) Draw(f *game.Frame, r image.Rectangle, ink game.Colour, text string) {
	const ticksToALine, dotsWidth = 110, 5
	if text != b.text {
		b.text, b.since = text, f.Ticks()
	}
	fit := max(1, r.Dy()/TightLine)
	b.lines = f.AppendLines(b.lines[:0], text, r.Dx())
	shown := b.lines
	if len(shown) > fit {
		var dots image.Rectangle
		dots, r = game.CutRight(r, dotsWidth)
		b.lines = f.AppendLines(b.lines[:0], text, r.Dx())
		pages := (len(b.lines) + fit - 1) / fit
		page := (f.Ticks() - b.since) / (fit * ticksToALine) % pages
		shown = b.lines[page*fit : min(len(b.lines), (page+1)*fit)]
		drawDots(f, dots, ink, page, pages)
	}
	for i, line := range shown {
		f.Paragraph(r.Min.X, r.Min.Y+2+i*TightLine, r.Dx(), ink, line)
	}
}

// drawDots shows which page is open, down the right of r.
func drawDots(f *game.Frame, r image.Rectangle, ink game.Colour, open, pages int) {
	const step = 4
	for page := range min(pages, r.Dy()/step) {
		colour := ink.Alpha(70)
		if page == open {
			colour = ink
		}
		f.Fill(game.Rect(r.Max.X-2, r.Min.Y+2+page*step, 2, 2), colour)
	}
}
