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

const lightBand = 2 // pixels; light is laid a row of this height at a time

// A pool is an oval of light on the screen.
type pool struct {
	centre image.Point
	radius int
}

func poolAt(foot image.Point, radius int) pool { return pool{foot.Sub(image.Pt(0, 12)), radius} }

// halfWidth is half of what a row has of the pool, at some tenths of its size.
func (p pool) halfWidth(y, tenths int) int { return halfChord(p.radius*tenths/10, (y-p.centre.Y)*5/4) }

func (p pool) fill(f *game.Frame, tenths int, colour game.Colour) {
	for y := 0; y < game.StageHeight; y += lightBand {
		if half := p.halfWidth(y, tenths); half > 0 {
			f.Fill(game.Rect(p.centre.X-half, y, 2*half, lightBand), colour)
		}
	}
}

// drawDark lays night over the map, with a pool of light round whatever glows.
func (v *view) drawDark(f *game.Frame, stage world.Stage, shift image.Point) {
	if stage.Darkness == 0 {
		return
	}
	shade := nightBlue.Alpha(uint8(stage.Darkness * 50 / 100))
	if stage.Indoors {
		shade = game.Ink0.Alpha(120)
	}
	f.Fill(f.Bounds(), shade.Alpha(uint8(shade)/2))
	v.pools = v.cutScene.appendPools(v.pools[:0], shift)
	for _, s := range v.sprites {
		if s.Glow != 0 {
			v.pools = append(v.pools, poolAt(s.Foot.Add(shift), s.Glow))
		}
	}
	shadeRound(f, v.pools, shade)
}

// shadeRound lays a shade three times over all but the pools, which so get soft edges.
func shadeRound(f *game.Frame, pools []pool, shade game.Colour) {
	crossing := make([]pool, 0, 128) // on the stack, and enough for a screen of lava
	for y := 0; y < game.StageHeight; y += lightBand {
		crossing = crossing[:0]
		for _, p := range pools {
			if y > p.centre.Y-p.radius && y < p.centre.Y+p.radius { // even its largest oval is no taller
				crossing = append(crossing, p)
			}
		}
		for _, tenths := range [...]int{8, 10, 12} {
			shadeRow(f, y, crossing, tenths, shade)
		}
	}
}

func shadeRow(f *game.Frame, y int, pools []pool, tenths int, shade game.Colour) {
	lit := make([][2]int, 0, 64)
	for _, p := range pools {
		half := p.halfWidth(y, tenths)
		left, right := p.centre.X-half, p.centre.X+half
		if last := len(lit) - 1; half > 0 && last >= 0 && left <= lit[last][1] && right >= lit[last][0] {
			lit[last] = [2]int{min(left, lit[last][0]), max(right, lit[last][1])} // neighbours, so there is less to sort
		} else if half > 0 {
			lit = append(lit, [2]int{left, right})
		}
	}
	slices.SortFunc(lit, func(a, b [2]int) int { return cmp.Compare(a[0], b[0]) })
	x := 0
	for _, span := range append(lit, [2]int{game.StageWidth, game.StageWidth}) {
		if span[0] > x {
			f.Fill(game.Rect(x, y, span[0]-x, lightBand), shade)
		}
		x = max(x, span[1])
	}
}

// halfChord is half the width of a circle, at some distance from its middle.
func halfChord(radius, distance int) int {
	return int(math.Sqrt(float64(max(0, radius*radius-distance*distance))))
}
