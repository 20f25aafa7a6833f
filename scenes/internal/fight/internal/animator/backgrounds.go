package animator

import (
	"cmp"
	"image"
	"math"

	"linklings/assets/animation"
	"linklings/game"
)

const white animation.Colour = 0xffffffff

func (s *sketch) flash(f animation.Flash) {
	const flashTicks = 12
	if t, playing := s.progress(animation.Span{f.Tick, f.Tick + flashTicks}); playing {
		s.layer = background
		s.fill(s.area, faded(cmp.Or(f.Colour, white), 0.75*(1-t)))
	}
}

func (s *sketch) palette(p *animation.Palette) {
	if t, playing := s.progress(p.Ticks.Or(animation.Ticks)); playing {
		s.layer = overAll
		s.fill(s.area, faded(p.Colour, float64(cmp.Or(p.Strength, 30))/100*plateau(t, 0.35)))
	}
}

func (s *sketch) background(b *animation.Background) {
	t, playing := s.progress(b.Ticks.Or(animation.Ticks))
	if !playing {
		return
	}
	s.layer = background
	shown := plateau(t, 0.2)
	s.fill(s.area, faded(b.Colour, float64(cmp.Or(b.Strength, 90))/100*shown))
	s.pattern(b.Pattern, faded(cmp.Or(b.Light, white), 0.6*shown))
}

func (s *sketch) pattern(pattern animation.Pattern, colour game.Colour) {
	const things = 40
	size, forward := s.area.Size(), int(s.facing)
	for i := range things {
		at, speed := s.stray(i, [2]int{size.X / 2, size.Y / 2}).point().Add(size.Div(2)), 3+i%4
		// wrapped comes in at one edge as it goes out at the other.
		wrapped := func(dx, dy, w, h int) {
			corner := at.Add(image.Pt(dx, dy)).Mod(image.Rect(-w, -h, size.X, size.Y))
			s.fill(game.Rect(corner.X, corner.Y, w, h).Add(s.area.Min), colour)
		}
		switch pattern {
		case animation.Streaks:
			wrapped(-forward*s.age*speed*3, 0, 12*speed, 1)
		case animation.Falling:
			wrapped(0, s.age*speed*2, 1, 4*speed)
		case animation.Rising:
			wrapped(0, -s.age*speed/2, 1+i%2, 2+i%5)
		case animation.Stars:
			arm := (s.age/8 + i) % 4 * (i % 3) / 2
			wrapped(-arm, 0, 1+2*arm, 1)
			wrapped(0, -arm, 1, 1+2*arm)
		case animation.Waves:
			drift, bob := forward*s.age*speed/3, int(2*math.Sin(float64(s.age)/6+float64(i)))
			wrapped(drift, bob, 5, 1)
			wrapped(drift+5, bob-1, 8, 1)
			wrapped(drift+13, bob, 5, 1)
		case animation.Rays:
			s.ray(heading(float64(i)*goldenTurn), float64(20+(s.age*speed*2+i*37)%220), colour)
		case animation.Swirl:
			s.eddy(i, colour)
		}
	}
}

// ray draws a dash that flies outwards from the foe.
func (s *sketch) ray(direction vec, distance float64, colour game.Colour) {
	for dot := range 10 {
		s.fill(centred(s.foe.add(direction.mul(distance+float64(2*dot))).point(), 2, 2), colour)
	}
}

// eddy draws a curved dash that circles the foe.
func (s *sketch) eddy(i int, colour game.Colour) {
	radius := float64(36 + 5*i)
	for dot := range 10 {
		round := heading(float64(i)*goldenTurn + (float64(s.age)*0.8+float64(dot)*0.45)/radius)
		s.fill(centred(s.foe.add(vec{round.x * s.facing, round.y * 0.55}.mul(radius)).point(), 3, 2), colour)
	}
}
