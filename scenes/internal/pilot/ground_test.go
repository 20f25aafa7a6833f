package pilot

import (
	"bytes"
	"image"
	"image/draw"
	"testing"

	"linklings/assets/art"
	"linklings/game/world"
)

func TestPiecesOfGroundFitWithNoSeam(t *testing.T) {
	g := afterTheEnding(t, "dawn").Game()
	pictures := world.Art{Picture: edition(t, "dawn").Picture, PaintTile: art.PaintTile}
	// The north of the village, with the tall grass and pond of the next map.
	all := image.Rect(-4, -12, 28, 4)
	whole := g.Ground(all, pictures)
	pieced := image.NewRGBA(whole.Rect)
	for y := 0; y < all.Dy(); y += 4 {
		for x := 0; x < all.Dx(); x += 4 {
			piece := g.Ground(image.Rect(x, y, x+4, y+4).Add(all.Min), pictures)
			draw.Draw(pieced, piece.Rect.Add(image.Pt(x, y).Mul(world.CellSize)), piece, image.Point{}, draw.Src)
		}
	}
	if !bytes.Equal(pieced.Pix, whole.Pix) {
		t.Error("the pieces differ from the whole")
	}
}
