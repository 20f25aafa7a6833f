package overworld

import (
	"image"

	"linklings/assets/art"
	"linklings/game"
	"linklings/game/world"
)

// ground draws the cells in sight straight from their tiles, so that there is
// nothing to paint on coming to a map.
type ground struct {
	tiles  map[tileName]*art.Tile
	turf   []world.Turf
	pieces []art.Piece
}

type tileName struct {
	picture string
	ripple  bool // its pictures give way to their NAME.alt
}

func (gr *ground) draw(f *game.Frame, g *world.Adventure, shift image.Point, ripple bool) {
	f.Fill(f.Bounds(), game.Ink0)
	seen := f.Bounds().Sub(shift)
	// One more all round, as division rounds towards zero and tall grass overhangs its cell.
	cells := image.Rectangle{seen.Min.Div(world.CellSize), seen.Max.Div(world.CellSize).Add(image.Pt(1, 1))}.Inset(-1)
	gr.turf = g.AppendGround(gr.turf[:0], cells)
	for i := range gr.turf {
		turf := &gr.turf[i]
		corner := turf.Cell.Mul(world.CellSize).Add(shift)
		gr.pieces = gr.tile(f, tileName{turf.Picture, ripple}).AppendPieces(gr.pieces[:0], turf.Own, turf.Continues)
		for _, p := range gr.pieces {
			f.DrawImage(p.Picture, corner.X+p.At.X, corner.Y+p.At.Y, game.Look{From: p.From})
		}
	}
}

func (gr *ground) tile(f *game.Frame, name tileName) *art.Tile {
	if tile := gr.tiles[name]; tile != nil {
		return tile
	}
	if gr.tiles == nil {
		gr.tiles = map[tileName]*art.Tile{}
	}
	gr.tiles[name] = art.FindTile(func(picture string) (*image.RGBA, bool) {
		if !f.HasPicture(picture) {
			return nil, false
		}
		if name.ripple && f.HasPicture(picture+".alt") {
			picture += ".alt"
		}
		return f.Picture(picture), true
	}, name.picture)
	return gr.tiles[name]
}
