package playtab

import (
	"image"
	"strconv"

	"linklings/assets/art"
	"linklings/game"
)

const (
	looksAcross = 5
	lookHeight  = 58
	figureSize  = 64
)

// lookPicker is the dialog in which a new player chooses how they are drawn.
type lookPicker struct {
	game.Scene
	looks  []string
	shown  int // the one that last had the focus
	chosen func(f *game.Frame, look string)
	back   func(f *game.Frame)
}

func newLookPicker(title string, looks []string, chosen func(*game.Frame, string), back func(*game.Frame)) *lookPicker {
	p := &lookPicker{looks: looks, chosen: chosen, back: back}
	p.Scene = game.Dialog(title, p.body)
	return p
}

func (p *lookPicker) body(f *game.Frame, c *game.Column) {
	p.drawFigures(f, c.Row(figureSize+6))
	across := min(len(p.looks), looksAcross)
	var row image.Rectangle
	for i, look := range p.looks {
		if i%across == 0 {
			row = c.Row(lookHeight)
		}
		item := f.Item(game.Cell(row, across, 1, 2, i%across), f.T("play.look", "n", strconv.Itoa(i+1)), true)
		if item.Focused {
			p.shown = i
		}
		drawWalker(f, item, look)
		if item.Pressed {
			f.Pop()
			p.chosen(f, look)
			return
		}
	}
	if c.Button(f.T("play.other_name")) || f.Pressed(game.Back) {
		f.Pop()
		p.back(f)
	}
}

// drawFigures shows a look as a battle will: to a friend, and over its own shoulder.
func (p *lookPicker) drawFigures(f *game.Frame, r image.Rectangle) {
	r.Max.Y -= 2
	sky, lawn := game.CutTop(r, r.Dy()-14)
	f.Fill(sky, game.Foam3)
	f.Fill(lawn, game.Moss3)
	for i, view := range [...]string{art.Behind, art.Front} {
		if picture := p.looks[p.shown] + view; f.HasPicture(picture) {
			at := game.Centred(game.Cell(r, 2, 1, 0, i), figureSize, figureSize).Min
			f.Draw(picture, at.X, r.Max.Y-figureSize-2*i)
		}
	}
}

// drawWalker has the one with the focus walk on the spot.
func drawWalker(f *game.Frame, item game.Item, look string) {
	const wide, high, zoom = 16, 24, 2
	column := 0
	if item.Focused {
		column = [...]int{0, 1, 0, 2}[f.Ticks()/10%4]
	}
	at := game.Centred(item.Rect, wide*zoom, high*zoom).Min
	f.DrawWith(look+".sheet", at.X, at.Y, game.Look{From: game.Rect(column*wide, 0, wide, high), Zoom: zoom})
}
