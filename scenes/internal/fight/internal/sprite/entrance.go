package sprite

import (
	"image"
	"math"

	"linklings/assets/manner"
	"linklings/battle"
	"linklings/game"
)

// An entrance's ticks: the creature arrives, cries as it settles, and then idles.
const (
	CryTick     = 20
	arriveTicks = 28
	criedTick   = 52
	dustTicks   = 16
)

// Entrance is the stance of a creature some ticks after it was sent in, given
// the idle that it settles into. calm leaves out shaking.
func (c Creature) Entrance(f *game.Frame, idle Stance, age int, calm bool) Stance {
	if age >= criedTick {
		return idle
	}
	s, size := idle, c.Size(f)
	s.marks = [len(s.marks)]mark{}
	lively := c.Status != battle.Asleep && c.Status != battle.Frozen
	if lively {
		s.phase, s.shut = part(age, criedTick/2), false
	}
	way := manner.Waver // one that cannot move only appears
	if lively {
		way = c.Manner.Entrance
	}
	t := min(1, float64(age)/arriveTicks)
	x, y, lands := path(way, t, float64(size))
	switch way {
	case manner.Twirl:
		s.flip = !calm && int(t*5) == 1 || int(t*5) == 3
	case manner.Rise:
		s.sunk = t < 1
	case manner.Waver:
		s.waver, s.fade = 7*(1-t), uint8(255*max(0, 1-1.5*t))
	case manner.Stomp:
		if t > lands && !calm {
			x = float64(age/2%2*2-1) * 5 * (1 - t)
		}
	}
	if c.Back { // it is cropped at the bar, so it comes up from there and never lifts off it
		y = backHeight(way, t, y)
	}
	s.offset = s.offset.Add(image.Pt(round(x), round(y)))

	if since := age - round(lands*arriveTicks); lands > 0 && since >= 0 && since < dustTicks {
		phase := part(since, dustTicks)
		out := size*3/8 + round(12*math.Sqrt(phase))
		s.marks[0] = mark{"entrance.dust", image.Pt(out, -7), phase, false}
		s.marks[1] = mark{"entrance.dust", image.Pt(-out, -7), phase, true}
	}
	if since := age - CryTick; since >= 0 && lively {
		s.marks[2] = mark{picture: "entrance.cry", at: image.Pt(size/2+6, -size*5/8), phase: part(since, (criedTick-CryTick)/2)}
	}
	return s
}

// path gives where an entrance is, t (0 to 1) of the way through, and when it
// raises dust: never, if that is 0.
func path(way manner.Entrance, t, size float64) (x, y, lands float64) {
	left := 1 - t
	bounce := func(times float64) float64 { return math.Abs(math.Sin(times * math.Pi * t)) }
	switch way {
	case manner.Hop:
		return -36 * left, -13 * bounce(2) * (1 - t/2), 0
	case manner.Pounce:
		lands = 0.7
		if t >= lands {
			return 7 * left / (1 - lands), 0, lands
		}
		leap := t / lands
		return 57*leap - 50, -96 * leap * (1 - leap), lands
	case manner.Stomp:
		lands = 0.55
		return 0, -56 * max(0, 1-t*t/(lands*lands)), lands
	case manner.Dash:
		return -120*left*left*left + 10*bounce(1), 0, 0.55
	case manner.Spring:
		return 0, -30 * bounce(3) * (1 - 0.9*t), 0
	case manner.Twirl:
		return 0, -16 * bounce(1), 0.95
	case manner.Swoop:
		return -80 * left * left, -64*left*left + 9*bounce(1), 0
	case manner.Rise:
		return 0, size * left * left, 0.2
	}
	return 0, 0, 0
}

func backHeight(way manner.Entrance, t, y float64) float64 {
	switch way {
	case manner.Hop, manner.Pounce, manner.Spring, manner.Twirl:
		return max(0, y+24*(1-t*t*t))
	default:
		return math.Abs(y)
	}
}

// DrawGlints draws a ring of glints that opens round the creature, as t goes from 0 to 1.
func (c Creature) DrawGlints(f *game.Frame, t float64) {
	const count = 8
	if t < 0 || t >= 1 {
		return
	}
	strip, size := f.Picture("fx.glint"), c.Size(f)
	radius, corner := float64(size)*(0.15+0.5*math.Sqrt(t)), c.Feet.Sub(image.Pt(strip.Rect.Dy()/2, (size+strip.Rect.Dy())/2))
	for i := range count {
		sin, cos := math.Sincos(2*math.Pi*float64(i)/count + t)
		f.DrawImage(strip, corner.X+round(cos*radius), corner.Y+round(sin*radius*0.8), game.Look{From: frameOf(strip, t)})
	}
}
