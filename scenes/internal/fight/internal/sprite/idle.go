package sprite

import (
	"image"
	"math"

	"linklings/assets/manner"
	"linklings/battle"
	"linklings/game"
)

const (
	altitude   = 4   // of one that floats
	blinkEvery = 200 // ticks, or as soon after as its loop comes round
	blinkTicks = 8
	markEvery  = 96
)

// Still is the stance of a creature when animations are off.
func (c Creature) Still() Stance { return Stance{shut: c.Status == battle.Asleep} }

// Idle is the stance of a creature that has nothing to do.
func (c Creature) Idle(f *game.Frame, tick int) (s Stance) {
	pace := c.Manner.Pace
	switch {
	case c.Status == battle.Asleep:
		pace = 150
	case c.Weak:
		pace = min(pace*2/3, 42) // it pants
	case c.Status == battle.Poisoned:
		pace = pace * 3 / 2
	}
	s.phase = part(tick, pace)
	switch c.Status {
	case battle.Asleep:
		s.shut = true
	case battle.Frozen:
		s.phase = 0
	case battle.Paralysed:
		// It moves in fits, and is caught stiff between them.
		if tick%markEvery < markEvery*2/3 {
			s.phase = 0.5
		}
	default:
		start := tick - tick%pace
		s.shut = start%blinkEvery < pace && tick-start < min(blinkTicks, pace/6)
		s.offset = c.wander(tick, pace)
	}
	s.marks[0] = c.condition(c.Size(f), tick)
	return s
}

// part is how far, from 0 to 1, a tick is through a cycle.
func part(tick, length int) float64 { return float64(tick%length) / float64(length) }

func wave(tick, length int) float64 { return math.Sin(2 * math.Pi * part(tick, length)) }

// wander is where the whole body is.
func (c Creature) wander(tick, pace int) (at image.Point) {
	lift := altitude
	if c.Weak {
		lift = altitude / 2
	}
	switch c.Manner.Idle {
	case manner.Hover:
		at.Y = round(2*wave(tick, pace*max(1, 120/pace))) - lift
	case manner.Drift:
		at = image.Pt(round(2*wave(tick, 4*pace)), round(2*wave(tick, 2*pace))-lift)
	case manner.Bob:
		at.Y = round(wave(tick, 2*pace))
	case manner.Skip:
		// It leaves the ground as its third breath comes up.
		const ticks = 18
		if into := (tick + ticks/3) % (3 * pace); into < ticks && !c.Weak {
			at.Y = -round(5 * math.Sin(math.Pi*part(into, ticks)))
		}
	case manner.Sidle:
		if !c.Weak {
			at.X = round(3 * max(-1, min(1, 4*wave(tick, 4*pace))))
		}
	}
	if c.Back { // it is cropped at the bar, and must not lift off it
		at.Y = max(at.Y, -at.Y)
	}
	return at
}

// condition is the mark that now and then tells how a creature is.
func (c Creature) condition(size, tick int) mark {
	t, nth := part(tick, markEvery), tick/markEvery
	// Each is at another place on the body than the last.
	body := image.Pt((nth%3-1)*size/5, -size*(3+nth%2*2)/8)
	brief := func(picture string, rise float64) mark {
		const lasts = 0.4
		if t >= lasts {
			return mark{}
		}
		return mark{picture: picture, at: body.Sub(image.Pt(0, round(rise*t/lasts))), phase: t / lasts}
	}
	switch {
	case c.Status == battle.Asleep:
		return mark{picture: "idle.sleep", at: image.Pt(size*2/5+round(8*t), -size*2/3-round(12*t)), phase: t, flip: c.Back}
	case c.Status == battle.Frozen:
		return brief("fx.glint", 0)
	case c.Weak && (c.Status == battle.Healthy || nth%2 == 0):
		t = part(tick, markEvery/2)
		return mark{picture: "idle.sweat", at: image.Pt(size*2/5+round(6*t), -size*2/3+round(22*t*t-10*t)), phase: t}
	case c.Status == battle.Paralysed:
		return brief("fx.spark", 0)
	case c.Status == battle.Poisoned:
		return brief("fx.venom", 12)
	case c.Status == battle.Burned:
		return brief("fx.fire", 8)
	}
	return mark{}
}
