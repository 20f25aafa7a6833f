package overworld

import (
	"image"
	"math"

	"linklings/game"
	"linklings/game/world"
)

const (
	seaShade  game.Colour = 0x1050a0ff
	seaLight  game.Colour = 0xe8fff0ff
	hoseBrown game.Colour = 0x563430ff
)

// undersea draws the water over a sea bed. All of it is a function of the tick, which stands still for a calm player.
type undersea struct {
	tick  int
	shift image.Point // from the map to the screen
}

func drawUndersea(f *game.Frame, g *world.Adventure, stage world.Stage, shift image.Point, moving bool) {
	if !stage.Undersea {
		return
	}
	sea := undersea{shift: shift}
	if moving {
		sea.tick = f.Ticks()
	}
	if vessel, foot, seen := g.Diver(); seen {
		crown := foot.Add(shift).Sub(image.Pt(0, f.Picture(vessel).Rect.Dy()))
		sea.drawHose(f, crown)
		sea.drawBreath(f, crown)
	}
	sea.drawShoals(f)
	sea.drawDepth(f)
	if stage.Darkness == 0 {
		sea.drawShafts(f)
	}
	sea.drawBubbles(f)
}

// drawDepth tints the screen, more deeply towards its foot.
func (undersea) drawDepth(f *game.Frame) {
	const bands, height = 6, game.StageHeight / 6
	for band := range bands {
		f.Fill(game.Rect(0, band*height, game.StageWidth, height), seaShade.Alpha(uint8(40+band*5)))
	}
}

// drawShafts slants daylight down from the surface. It slides past at half the speed of the ground.
func (s undersea) drawShafts(f *game.Frame) {
	const shafts, span, step = 4, game.StageWidth + 160, 4
	for i := range shafts {
		sway := math.Sin(float64(s.tick)/110 + float64(i)*2)
		left, width := wrap(i*span/shafts+i*i*7+s.shift.X/2+int(6*sway), span)-140, 16+i%3*9
		for y := 0; y < game.StageHeight; y += step {
			f.Fill(game.Rect(left+y/2, y, width+y/12, step), seaLight.Alpha(uint8(34-y/6)))
		}
	}
}

func (s undersea) drawShoals(f *game.Frame) {
	const shoals, fish, wide, high = 3, 5, game.StageWidth + 240, game.StageHeight + 100
	for shoal := range shoals {
		eastward := shoal%2 == 1
		swum := -s.tick / (3 + shoal)
		if eastward {
			swum = -swum
		}
		lead := image.Pt(wrap(shoal*190+swum+s.shift.X, wide)-120, wrap(shoal*93+s.shift.Y, high)-50)
		for i := range fish {
			p := particle{number: shoal*fish + i}
			bob := 2 * math.Sin(float64(s.tick)/30+float64(i))
			f.DrawWith("undersea.fish", lead.X+i*9+int(6*p.chance(0)), lead.Y+int(26*p.chance(1)+bob), game.Look{Flip: eastward})
		}
	}
}

func (s undersea) drawBubbles(f *game.Frame) {
	const bubbles, wide, high = 14, game.StageWidth + 16, game.StageHeight + 16
	for i := range bubbles {
		p := particle{number: i}
		x := int(p.chance(0)*wide+2*math.Sin(float64(s.tick)/20+float64(i))) + s.shift.X
		y := int(p.chance(1)*high) - s.tick/(2+i%3) + s.shift.Y
		drawBubble(f, image.Pt(wrap(x, wide)-8, wrap(y, high)-8), 2-i%3)
	}
}

// drawBreath lets three bubbles out of the vessel every few seconds. They swell as they rise.
func (s undersea) drawBreath(f *game.Frame, crown image.Point) {
	const every, life = 170, 90
	for i := range 3 {
		if age := s.tick%every - i*12; age > 0 && age < life {
			drawBubble(f, crown.Add(image.Pt(7+int(3*math.Sin(float64(age)/8)), 6-age*2/3)), age*3/life)
		}
	}
}

// drawHose runs the air line from the vessel's crown up out of sight.
func (s undersea) drawHose(f *game.Frame, crown image.Point) {
	const step = 3
	for up := 0; up < crown.Y+step; up += step {
		slack := float64(min(up, 40)) / 8
		x := crown.X - 1 + int(math.Round(slack*math.Sin(float64(up)/17-float64(s.tick)/40)))
		f.Fill(game.Rect(x, crown.Y+2-up-step, 2, step), hoseBrown.Alpha(uint8(max(60, 255-up*2))))
	}
}

// drawBubble draws one of the strip's three sizes.
func drawBubble(f *game.Frame, centre image.Point, size int) {
	side := f.Picture("undersea.bubbles").Rect.Dy()
	f.DrawWith("undersea.bubbles", centre.X-side/2, centre.Y-side/2, game.Look{From: game.Rect(size*side, 0, side, side)})
}

func wrap(n, span int) int { return (n%span + span) % span }
