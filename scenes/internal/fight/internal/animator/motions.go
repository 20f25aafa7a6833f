package animator

import (
	"cmp"
	"image"
	"math"

	"linklings/assets/animation"
	"linklings/game"
)

// A Pose is a change to how a creature is drawn. The zero Pose changes nothing.
type Pose struct {
	Offset  image.Point
	Stretch image.Point // percent added to its width and height, about its feet
	Flip    bool
	Sunk    bool // what is below its feet is in the ground
	Fade    uint8
	Cover   game.Colour
}

// move adds a motion to the pose of a creature, whose opponent is some way off.
func (s *sketch) move(p *Pose, m *animation.Motion, opponent vec) {
	whole, playing := s.progress(m.Ticks.Or(animation.BlowTick))
	if !playing {
		return
	}
	_, t := math.Modf(whole * float64(max(m.Count, 1)))
	size := func(usual int) float64 { return float64(cmp.Or(m.Size, usual)) }
	forward, swell := opponent.mul(1/opponent.length()), math.Sin(t*math.Pi)
	var offset, stretch vec
	switch m.Do {
	case animation.Lunge:
		offset = forward.mul(size(24) * thrust(t))
	case animation.Recoil:
		offset.x = -forward.x * size(8) * math.Sin(math.Sqrt(t)*math.Pi)
	case animation.Hop:
		offset.y = -size(8) * swell
	case animation.Sink:
		offset.y, p.Sunk = size(16)*plateau(t, 0.35), true
	case animation.Sway:
		offset.x = math.Copysign(size(6), forward.x) * heading(t).y
	case animation.Shiver:
		if !s.calm {
			offset.x = size(2) * float64(s.age/2%2*2-1) * min(1, 2-2*whole)
		}
	case animation.Spin:
		facing := heading(t).x
		p.Flip, stretch.x = facing < 0, 70*(math.Abs(facing)-1)
	case animation.Grow:
		stretch = vec{1, 1}.mul(size(20) * plateau(t, 0.4))
	case animation.Shrink:
		stretch = vec{-1, -1}.mul(size(25) * plateau(t, 0.4))
	case animation.Squash:
		stretch = vec{0.6, -1}.mul(size(25) * math.Sin(math.Sqrt(t)*math.Pi))
	case animation.Tint:
		strength := size(60) / 100 * plateau(t, 0.4)
		if s.calm {
			strength = size(60) / 300 * plateau(whole, 0.4)
		}
		p.cover(faded(m.Colour, strength))
	case animation.Blink:
		if !s.calm {
			p.cover(faded(cmp.Or(m.Colour, white), 2-2*whole))
		}
	case animation.Vanish:
		if s.calm {
			t = whole
		}
		p.Fade = max(p.Fade, uint8(2.55*min(100, size(100))*plateau(t, 0.3)))
	}
	p.Offset, p.Stretch = p.Offset.Add(offset.point()), p.Stretch.Add(stretch.point())
	p.Stretch = image.Pt(max(-90, min(p.Stretch.X, 60)), max(-90, min(p.Stretch.Y, 60)))
}

func (p *Pose) cover(colour game.Colour) {
	if uint8(colour) > uint8(p.Cover) {
		p.Cover = colour
	}
}

// thrust draws back, is furthest forward at two thirds, and returns.
func thrust(t float64) float64 {
	switch t *= 3; {
	case t < 1:
		return -0.15 * t
	case t < 2:
		return -0.15 + 1.15*(t-1)*(t-1)
	}
	return (3 - t) * (3 - t)
}
