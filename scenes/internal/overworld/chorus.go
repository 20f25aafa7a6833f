package overworld

import (
	"image"
	"math"

	"linklings/game"
	"linklings/game/world"
)

// chorusRing shows all the stones round the one that has just woken: those that sing, and those that are left.
type chorusRing struct {
	level  int // up to easeFrames
	stones []world.Stone
}

func (r *chorusRing) draw(f *game.Frame, g *world.Adventure, foot image.Point, calm bool) {
	if r.level == 0 {
		return
	}
	r.stones = g.AppendStones(r.stones[:0])
	spread := math.Sin(float64(r.level) / easeFrames * math.Pi / 2)
	if calm {
		spread = 1
	}
	for i, stone := range r.stones {
		at := foot.Add(onRing(i, len(r.stones), 76*spread, 52*spread)).Sub(image.Pt(0, 12))
		if stone.Awake && !calm {
			at.Y += int(2.5 * math.Sin(float64(f.Ticks())/13-float64(i)))
		}
		drawStone(f, at, stone.Awake, uint8(255-255*r.level/easeFrames))
	}
}

// onRing places the ith of some stones as they lie round the Vale: from the south, sunwise.
func onRing(i, count int, across, down float64) image.Point {
	sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(count))
	return image.Pt(int(math.Round(-across*sin)), int(math.Round(down*cos)))
}

func drawStone(f *game.Frame, at image.Point, awake bool, fade uint8) {
	picture := "song.dozing"
	if awake {
		picture = "song.awake"
	}
	drawCentred(f, image.Rectangle{at, at}, picture, game.Look{Fade: fade})
}
