package world

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
)

// Turf is one layer of what lies flat in a cell.
type Turf struct {
	Picture string
	Cell    image.Point // counted from the corner of the map being drawn
	// Own is the cell on the map that it belongs to. A tile's variant goes by
	// this, to look the same from either side of a join.
	Own image.Point

	continues [3][3]bool
}

// Continues tells whether the same kind of ground lies in a cell that touches this one.
func (t *Turf) Continues(dx, dy int) bool { return t.continues[dy+1][dx+1] }

// layers is what lies in a cell, from the bottom up.
type layers [3]*tile

// AppendGround adds, in drawing order, the turf of some cells of the player's
// map, or beyond its edges.
func (g *Adventure) AppendGround(all []Turf, cells image.Rectangle) []Turf {
	return g.appendGround(all, g.area, cells, &g.layers)
}

func (t terrain) appendGround(all []Turf, a *area, cells image.Rectangle, scratch *[]layers) []Turf {
	known, grid := cells.Inset(-1), (*scratch)[:0]
	for p := range cellsIn(known) {
		grid = append(grid, t.layersAt(a, p))
	}
	*scratch = grid
	at := func(x, y int) *layers { return &grid[(y-known.Min.Y)*known.Dx()+x-known.Min.X] }
	for layer := range len(layers{}) {
		for p := range cellsIn(cells) {
			here := at(p.X, p.Y)
			kind := here[layer]
			if kind == nil || kind.Stands || layer > 0 && kind == here[0] {
				continue
			}
			turf := Turf{Picture: kind.Picture, Cell: p}
			_, turf.Own = a.locate(p)
			for i := range 9 {
				turf.continues[i/3][i%3] = slices.ContainsFunc(at(p.X+i%3-1, p.Y+i/3-1)[:], kind.runsInto)
			}
			all = append(all, turf)
		}
	}
	return all
}

func (t terrain) layersAt(a *area, p image.Point) layers {
	if owner, q := a.locate(p); owner != nil {
		top := t.tileAt(mapCell{owner, q})
		return layers{owner.ground, top.under, top}
	}
	if kind := a.beyond(p); kind != nil {
		return layers{a.ground, kind.under, kind}
	}
	return layers{}
}

func (t terrain) paintGround(a *area, view image.Rectangle, art Art) *image.RGBA {
	ground := image.NewRGBA(image.Rectangle{Max: view.Size().Mul(CellSize)})
	draw.Draw(ground, ground.Rect, image.NewUniform(color.RGBA{0x1c, 0x18, 0x30, 0xff}), image.Point{}, draw.Src)
	canvas := *ground
	for _, turf := range t.appendGround(nil, a, view.Inset(-1), new([]layers)) {
		canvas.Rect = ground.Rect.Sub(turf.Cell.Sub(view.Min).Sub(turf.Own).Mul(CellSize))
		art.PaintTile(&canvas, art.Picture, turf.Picture, turf.Own, turf.Continues)
	}
	return ground
}
