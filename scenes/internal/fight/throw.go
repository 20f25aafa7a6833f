package fight

import (
	"image"
	"math"

	"linklings/battle"
	"linklings/game"
)

// A throw flies, draws the creature in, drops, and then shakes.
const (
	flightTicks = 22
	drawInTicks = 16
	throwTicks  = flightTicks + drawInTicks + 14
	shakeTicks  = 30
)

func (s *scene) heldPose() (p pose, visible bool) {
	b := &s.show.beat
	if left := b.length - b.age; !b.held && left < 8 {
		p.look.Cover = game.Gold4.Alpha(level(float64(left) / 8))
		return p, true
	}
	t := float64(b.age-flightTicks) / drawInTicks
	p.look.Cover, p.look.Fade = game.Gold4.Alpha(level(3*t)), level(2*t-1)
	return p, t < 1
}

func (s *scene) drawThrow(f *game.Frame) {
	far, b := 1-s.Side, &s.show.beat
	target, rest := s.heart(far).Sub(image.Pt(0, 14)), s.heart(far).Add(image.Pt(0, 13))
	_, throwing := s.show.during(far, battle.EventThrow)
	at, turn := rest, 0
	switch since := b.age - throwTicks; {
	case !throwing && s.show.caught == "", throwing && !b.held && b.length-b.age < 8:
		return
	case !throwing:
	case b.age < flightTicks:
		at, turn = arc(image.Pt(-8, 120), target, 24, float64(b.age)/flightTicks), b.age/3
	case b.age < flightTicks+drawInTicks:
		at = target
	case since < 0:
		t := 1 + float64(since)/(throwTicks-flightTicks-drawInTicks)
		at = arc(target, rest, 0, t*t)
	case since/shakeTicks < b.Amount && since%shakeTicks < 16:
		at.X += int(4 * math.Sin(float64(since%shakeTicks)*math.Pi/8))
	}
	ring := s.show.caught
	if throwing {
		ring = b.Item
	}
	picture := f.Picture(s.ringPicture(f, ring))
	side := picture.Rect.Dy()
	frame := turn % max(1, picture.Rect.Dx()/side)
	f.DrawImage(picture, at.X-side/2, at.Y-side/2, game.Look{From: game.Rect(frame*side, 0, side, side)})
}

// ringPicture names a strip of square frames, in which a ring turns as it
// flies. One that has none is thrown as it looks in the bag.
func (s *scene) ringPicture(f *game.Frame, ring string) string {
	for _, name := range [...]string{f.Join("thrown.", ring), s.ringIcon} {
		if f.HasPicture(name) {
			return name
		}
	}
	return "fx.ring"
}

func arc(from, to image.Point, height, t float64) image.Point {
	d := to.Sub(from)
	return from.Add(image.Pt(int(float64(d.X)*t), int(float64(d.Y)*t-height*4*t*(1-t))))
}
