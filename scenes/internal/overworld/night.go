package overworld

import (
	"cmp"
	"image"
	"math"
	"slices"

	"linklings/game"
	"linklings/game/world"
)

const nightBlue game.Colour = 0x181870ff

// drawDark lays night over the map a row at a time, with a pool of light round
// whatever glows.
func (v *view) drawDark(f *game.Frame, stage world.Stage, shift image.Point) {
	if stage.Darkness == 0 {
		return
	}
	shade := nightBlue.Alpha(uint8(stage.Darkness * 50 / 100))
	if stage.Indoors {
		shade = game.Ink0.Alpha(120)
	}
	f.Fill(f.Bounds(), shade.Alpha(uint8(shade)/2))
	v.lights = slices.DeleteFunc(append(v.lights[:0], v.sprites...), func(s world.Sprite) bool { return s.Glow == 0 })
	const band = 2 // pixels
	lit := make([][2]int, 0, 32)
	for _, tenths := range [...]int{8, 10, 12} {
		for y := 0; y < game.StageHeight; y += band {
			lit = lit[:0]
			for _, s := range v.lights {
				centre, radius := s.Foot.Add(shift).Sub(image.Pt(0, 12)), s.Glow*tenths/10
				if half := halfChord(radius, (y-centre.Y)*5/4); half > 0 {
					lit = append(lit, [2]int{centre.X - half, centre.X + half})
				}
			}
			slices.SortFunc(lit, func(a, b [2]int) int { return cmp.Compare(a[0], b[0]) })
			x := 0
			for _, span := range append(lit, [2]int{game.StageWidth, game.StageWidth}) {
				if span[0] > x {
					f.Fill(game.Rect(x, y, span[0]-x, band), shade)
				}
				x = max(x, span[1])
			}
		}
	}
}

// halfChord is half the width of a circle, at some distance from its middle.
func halfChord(radius, distance int) int {
	return int(math.Sqrt(float64(max(0, radius*radius-distance*distance))))
}
