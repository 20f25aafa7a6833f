package animator

import (
	"image"
	"image/color"
	"math"

	"linklings/game"
)

// A guard's zones are an eighth of the field each, and overlap by halves, so
// that nothing escapes by lying across two.
const (
	cellsAcross, cellsDown = 8, 4
	guardedZones           = (cellsAcross - 1) * (cellsDown - 1)
	guardedSwing           = 0.95 * swingSize // since samples only estimate it
)

// A Guard measures all that is drawn on the field: creatures, cards and weather
// as well as animations. In place of a frame that would be one flash too many,
// it shows the last one again. The battle goes on meanwhile.
type Guard struct {
	shown, next game.Snapshot
	samples     []color.RGBA
	levels      [guardedZones]float64 // of shown
	zones       [guardedZones]swings
	begun       bool
	holding     bool
}

// Draw shows what draw draws in an area, unless that would flash too often.
func (g *Guard) Draw(f *game.Frame, area image.Rectangle, draw func()) {
	f.Capture(&g.next, func() { f.Clip(area, draw) })
	levels, now := g.levels, f.Ticks()
	if !g.next.Equal(&g.shown) {
		levels = g.measure(area)
	}
	g.holding = false
	for i, level := range levels {
		z := &g.zones[i]
		if !g.begun {
			z.low, z.high = level, level
		}
		g.holding = g.holding || z.direction(level, guardedSwing) != 0 && z.recent(now) == maxSwings
	}
	if !g.holding {
		g.shown, g.next, g.levels, g.begun = g.next, g.shown, levels, true
		for i, level := range levels {
			z := &g.zones[i]
			if z.goesOn(level) { // since an eye may date a slow swing by any part of it
				z.prolong(now)
			}
			z.record(level, guardedSwing, now)
		}
	}
	f.Show(&g.shown)
}

// Holding reports that this frame repeats the last.
func (g *Guard) Holding() bool { return g.holding }

// measure gives the mean luminance of each zone of the next frame.
func (g *Guard) measure(area image.Rectangle) (levels [guardedZones]float64) {
	g.samples = g.next.Sample(g.samples, area)
	size := area.Size().Div(game.SampleGap)
	var sums, counts [cellsDown][cellsAcross]float64
	for y := range size.Y {
		line, row := g.samples[y*size.X:], y*cellsDown/size.Y
		for column := range cellsAcross {
			part := line[column*size.X/cellsAcross : (column+1)*size.X/cellsAcross]
			sums[row][column] += totalLuminance(part)
			counts[row][column] += float64(len(part))
		}
	}
	for i := range levels {
		y, x := i/(cellsAcross-1), i%(cellsAcross-1)
		total := func(cells *[cellsDown][cellsAcross]float64) float64 {
			return cells[y][x] + cells[y][x+1] + cells[y+1][x] + cells[y+1][x+1]
		}
		levels[i] = total(&sums) / total(&counts)
	}
	return levels
}

func totalLuminance(pixels []color.RGBA) float64 {
	var red, green, blue float64
	for _, pixel := range pixels {
		red, green, blue = red+linear[pixel.R], green+linear[pixel.G], blue+linear[pixel.B]
	}
	return 0.2126*red + 0.7152*green + 0.0722*blue
}

// linear is the light that a screen gives for each value of a channel.
var linear = func() (light [256]float64) {
	for value := range light {
		light[value] = math.Pow(float64(value)/255, 2.2)
	}
	return light
}()
