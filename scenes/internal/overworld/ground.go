package overworld

import (
	"image"

	"linklings/assets/art"
	"linklings/game"
	"linklings/game/world"
)

const (
	patchCells = 4
	patchSize  = patchCells * world.CellSize
)

// ground is painted a patch at a time as it comes into sight: a whole map would
// take most of a frame.
type ground map[patch]*image.RGBA

type patch struct {
	at     image.Point // counted in patches
	ripple bool        // tiles show their NAME.alt
}

func (gr ground) draw(f *game.Frame, g *world.Game, shift image.Point, ripple bool) {
	seen := f.Bounds().Sub(shift)
	// Division rounds towards zero, so start one early and skip what is out of sight.
	for y := seen.Min.Y/patchSize - 1; y*patchSize < seen.Max.Y; y++ {
		for x := seen.Min.X/patchSize - 1; x*patchSize < seen.Max.X; x++ {
			box := game.Rect(x*patchSize, y*patchSize, patchSize, patchSize)
			if !box.Overlaps(seen) {
				continue
			}
			p := patch{image.Pt(x, y), ripple}
			if gr[p] == nil {
				gr[p] = p.paint(f, g)
			}
			f.DrawImage(gr[p], box.Min.X+shift.X, box.Min.Y+shift.Y, game.Look{})
		}
	}
}

func (p patch) paint(f *game.Frame, g *world.Game) *image.RGBA {
	cells := game.Rect(p.at.X*patchCells, p.at.Y*patchCells, patchCells, patchCells)
	return g.Ground(cells, world.Art{PaintTile: art.PaintTile, Picture: func(name string) (*image.RGBA, bool) {
		if !f.HasPicture(name) {
			return nil, false
		}
		if p.ripple && f.HasPicture(name+".alt") {
			name += ".alt"
		}
		return f.Picture(name), true
	}})
}
