package art

import (
	"image"
	"image/draw"
	"strconv"
)

// TileSize is the side of a map cell, in pixels.
const TileSize = 16

// PaintTile draws the tile called name in a cell of dst, standing on the
// cell's foot. NAME.0 to NAME.6, where present, each replace it in one cell in
// seven. Given NAME.edge (a 24x24 island) and NAME.hole (16x16, the inner
// corners) it is autotiled, quarter by quarter: same tells whether the cell at
// an offset continues the tile.
func PaintTile(dst *image.RGBA, picture func(name string) (*image.RGBA, bool), name string, cell image.Point, same func(dx, dy int) bool) {
	const half = TileSize / 2
	scatter := uint32(cell.X*cell.X*31+cell.X*cell.Y*17+cell.Y*101+cell.X) * 2654435761 >> 16 % 7
	tile, ok := picture(name + "." + strconv.Itoa(int(scatter)))
	if !ok {
		if tile, ok = picture(name); !ok {
			return
		}
	}
	at := cell.Mul(TileSize)
	foot := at.Add(image.Pt(half-tile.Rect.Dx()/2, TileSize-tile.Rect.Dy()))
	draw.Draw(dst, tile.Rect.Add(foot), tile, image.Point{}, draw.Over)

	edge, hasEdge := picture(name + ".edge")
	hole, hasHole := picture(name + ".hole")
	if !hasEdge || !hasHole {
		return
	}
	for _, q := range [...]image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		dx, dy := q.X*2-1, q.Y*2-1
		src, piece := edge, image.Pt(1, 1)
		if !same(dx, 0) {
			piece.X += dx
		}
		if !same(0, dy) {
			piece.Y += dy
		}
		if piece == image.Pt(1, 1) && !same(dx, dy) {
			src, piece = hole, image.Pt(1-q.X, 1-q.Y)
		}
		draw.Draw(dst, image.Rect(0, 0, half, half).Add(at.Add(q.Mul(half))), src, piece.Mul(half), draw.Over)
	}
}
