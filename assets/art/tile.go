package art

import (
	"image"
	"image/draw"
	"strconv"
)

const tileSize = 16 // the side of a map cell, in pixels

// Detail ends the name of a picture that is repeated across the map over a tile,
// each cell showing its own part, so that the ground has features larger than a cell.
const Detail = ".detail"

// A Tile is the pictures of one kind of ground. NAME.0 to NAME.6, where present,
// each replace NAME in one cell in seven. Given NAME.edge (a 24x24 island) and
// NAME.hole (16x16, the inner corners) it is autotiled, quarter by quarter.
type Tile struct {
	variants           [7]*image.RGBA
	detail, edge, hole *image.RGBA
}

// A Piece is a part of a picture, and where it goes from the corner of its cell.
type Piece struct {
	Picture *image.RGBA
	From    image.Rectangle
	At      image.Point
}

// FindTile looks up the pictures of the tile called name.
func FindTile(picture func(name string) (*image.RGBA, bool), name string) *Tile {
	find := func(name string, otherwise *image.RGBA) *image.RGBA {
		if img, ok := picture(name); ok {
			return img
		}
		return otherwise
	}
	t, plain := &Tile{detail: find(name+Detail, nil), edge: find(name+".edge", nil), hole: find(name+".hole", nil)}, find(name, nil)
	for i := range t.variants {
		t.variants[i] = find(name+"."+strconv.Itoa(i), plain)
	}
	return t
}

// AppendPieces adds what draws the tile in a cell, standing on the cell's foot.
// same tells whether the cell at an offset continues the tile.
func (t *Tile) AppendPieces(pieces []Piece, cell image.Point, same func(dx, dy int) bool) []Piece {
	const half = tileSize / 2
	whole := t.variants[uint32(cell.X*cell.X*31+cell.X*cell.Y*17+cell.Y*101+cell.X)*2654435761>>16%7]
	if whole == nil {
		return pieces
	}
	pieces = append(pieces, Piece{whole, whole.Rect, image.Pt(half-whole.Rect.Dx()/2, tileSize-whole.Rect.Dy())})
	if t.detail != nil {
		pieces = appendDetail(pieces, t.detail, cell)
	}
	if t.edge == nil || t.hole == nil {
		return pieces
	}
	for _, q := range [...]image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		dx, dy := q.X*2-1, q.Y*2-1
		src, quarter := t.edge, image.Pt(1, 1)
		if !same(dx, 0) {
			quarter.X += dx
		}
		if !same(0, dy) {
			quarter.Y += dy
		}
		if quarter == image.Pt(1, 1) && !same(dx, dy) {
			src, quarter = t.hole, image.Pt(1-q.X, 1-q.Y)
		}
		pieces = append(pieces, Piece{src, image.Rect(0, 0, half, half).Add(quarter.Mul(half)), q.Mul(half)})
	}
	return pieces
}

func appendDetail(pieces []Piece, detail *image.RGBA, cell image.Point) []Piece {
	cells := image.Rectangle{Max: detail.Rect.Size().Div(tileSize)}
	if cells.Empty() {
		return pieces
	}
	corner := detail.Rect.Min.Add(cell.Mod(cells).Mul(tileSize))
	return append(pieces, Piece{Picture: detail, From: image.Rect(0, 0, tileSize, tileSize).Add(corner)})
}

// PaintTile draws the tile called name in a cell of dst.
func PaintTile(dst *image.RGBA, picture func(name string) (*image.RGBA, bool), name string, cell image.Point, same func(dx, dy int) bool) {
	for _, p := range FindTile(picture, name).AppendPieces(nil, cell, same) {
		draw.Draw(dst, image.Rectangle{Max: p.From.Size()}.Add(cell.Mul(tileSize)).Add(p.At), p.Picture, p.From.Min, draw.Over)
	}
}
