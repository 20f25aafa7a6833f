package overworld

import (
	"image"
	"math"

	"linklings/game"
	"linklings/game/world"
)

// A particle is worked out afresh on each frame from its number and its age, so none is stored.
type particle struct {
	number int
	life   float64 // from 0 at its birth to 1
}

// chance is the nth of a particle's own numbers from 0 to 1.
func (p particle) chance(n int) float64 {
	x := uint32(p.number*8+n+1) * 0x9e3779b1
	x = (x ^ x>>15) * 0x85ebca6b
	x = (x ^ x>>13) * 0xc2b2ae35
	return float64(x>>16) / (1 << 16)
}

// rhythm gives the frames between an emitter's births, the particles in each, and the frames that they live.
func rhythm(kind world.EmitterKind) (every, count, life int) {
	switch kind {
	case world.EmitNotes:
		return 14, 1, 120
	case world.EmitRings:
		return 82, ringParticles, 130
	case world.EmitSparks:
		return 3, 1, 50
	case world.EmitPetals:
		return 8, 1, 150
	case world.EmitMotes:
	}
	return 9, 1, 140
}

const ringParticles = 28

// offset is how far a particle is from the foot of its thing.
func (p particle) offset(kind world.EmitterKind) (x, y float64) {
	t, side := p.life, 2*p.chance(0)-1
	slowing, sway := 1-(1-t)*(1-t), math.Sin(2*math.Pi*(t*1.5+p.chance(1)))
	switch kind {
	case world.EmitNotes:
		return side*(6+58*slowing) + 3*sway, -18 - (30+26*p.chance(2))*t
	case world.EmitRings:
		sin, cos := math.Sincos(2 * math.Pi * float64(p.number%ringParticles) / ringParticles)
		radius := 12 + 120*slowing
		return radius * cos, radius*sin*0.62 - 12
	case world.EmitSparks:
		return side * 44 * t, -14 - (70+60*p.chance(2))*t + 95*t*t
	case world.EmitPetals:
		return side*34 - 36*t + 6*sway + 18, -52 + 64*t
	case world.EmitMotes:
	}
	return side*34 + 3*sway, 4 - 26*p.chance(2) - 26*t
}

// drawParticles draws an emitter. For a calm player, particles come and go where they are.
func drawParticles(f *game.Frame, e easedEffect, shift image.Point, calm bool) {
	strip := f.Picture(e.Picture).Rect.Size()
	side := max(strip.Y, 1)
	frames := max(strip.X/side, 1)
	every, count, life := rhythm(e.Kind)
	scattered := e.Screen && e.Kind != world.EmitRings
	if scattered {
		count *= 3
	}
	for birth := max(0, e.age-life+every) / every; birth*every <= e.age; birth++ {
		age := e.age - birth*every
		strength := min(1, float64(age)/10, float64(life-age)/float64(life)*3) * float64(e.level) / easeFrames
		for i := range count {
			p, frame := particle{birth*count + i, float64(age) / float64(life)}, birth+i+age/20
			if calm {
				p.life, frame = 0.2+0.5*particle{number: birth}.chance(5), birth+i
			}
			at := e.At.Add(shift)
			if scattered {
				at = image.Pt(int(p.chance(3)*game.StageWidth), 20+int(p.chance(4)*game.StageHeight))
			} else if e.Screen {
				at = image.Pt(game.StageWidth/2, game.StageHeight/2)
			}
			x, y := p.offset(e.Kind)
			look := game.Look{From: game.Rect(frame%frames*side, 0, side, side), Fade: uint8(255 * (1 - strength))}
			f.DrawWith(e.Picture, at.X+int(x)-side/2, at.Y+int(y)-side/2, look)
		}
	}
}
