package animator

import (
	"cmp"
	"image"
	"math"

	"linklings/assets/animation"
	"linklings/game"
)

const (
	goldenTurn   = 0.382      // spreads any number of things evenly round a circle
	tintStrength = 0.6        // leaves a tinted picture its shading
	usualPicture = "fx.plain" // for a type that has none of its own
)

// A traveller is one of a path's things, as it is now.
type traveller struct {
	at, radius vec
	age        int
	lived      float64 // from 0 to 1
	along      float64 // the same, eased
}

func (s *sketch) travel(p *animation.Path, i int) (tr traveller, alive bool) {
	span := p.Ticks.Or(animation.BlowTick)
	life := cmp.Or(p.Life, span.Length())
	tr.age = s.age - span[0] - i*(span.Length()-life)/max(p.Count-1, 1)
	if tr.age < 0 || tr.age >= life {
		return tr, false
	}
	tr.lived = float64(tr.age) / float64(life)
	t := eased(p.Ease, float64(tr.age)/float64(max(life-1, 1)))
	from := s.place(p.From, s.foe)
	to := s.place(p.To, from).add(s.stray(i, p.Scatter))
	from = from.add(s.stray(i, p.Spread))
	tr.along, tr.at = t, from.towards(to, t)
	tr.at.y -= float64(p.Arc) * 4 * t * (1 - t)
	if p.Wave != 0 {
		tr.at = tr.at.add(to.sub(from).across().mul(float64(p.Wave) * heading(1.5*t+float64(i)*goldenTurn).y))
	}
	radius := float64(p.Radius[0]) + float64(p.Radius[1]-p.Radius[0])*t
	oval := cmp.Or(p.Oval, [2]int{100, 100})
	tr.radius = vec{float64(oval[0]), float64(oval[1])}.mul(radius / 100)
	return tr, true
}

func eased(ease animation.Ease, t float64) float64 {
	switch ease {
	case animation.In:
		return t * t
	case animation.Out:
		return t * (2 - t)
	case animation.Snap:
		return min(1, t*t*6)
	case animation.Back:
		return math.Sin(t * math.Pi)
	}
	return t
}

func (s *sketch) enter(p *animation.Path) {
	s.layer = inFront
	if p.Behind {
		s.layer = behind
	}
}

func (s *sketch) particles(f *game.Frame, p *animation.Particles) {
	if _, playing := s.progress(p.Ticks.Or(animation.BlowTick)); !playing {
		return
	}
	s.enter(&p.Path)
	name := p.Picture
	if !f.HasPicture(name) {
		name = usualPicture
	}
	strip, count := f.Picture(name), max(p.Count, 1)
	side := strip.Rect.Dy()
	width := max(1, min(side, strip.Rect.Dx()))
	frames, zoom := max(1, strip.Rect.Dx()/width), max(p.Zoom, 1)
	apart := goldenTurn
	if p.Life == 0 { // those that come together make an even circle
		apart = 1 / float64(count)
	}
	m := mark{picture: strip, flip: p.Flip != (s.facing < 0 && !p.Upright)}
	if p.Colour != 0 {
		m.colour = faded(p.Colour, tintStrength)
	}
	for i := range count {
		tr, alive := s.travel(&p.Path, i)
		if !alive {
			continue
		}
		frame := int(tr.lived * float64(frames))
		if p.Loop > 0 {
			frame = (tr.age/p.Loop + i) % frames
		}
		round := heading(float64(i)*apart + (float64(p.Angle)+float64(p.Spin)*tr.along)/360)
		at := tr.at.add(vec{round.x * tr.radius.x * s.facing, round.y * tr.radius.y})
		m.from, m.to = game.Rect(frame*width, 0, width, side).Add(strip.Rect.Min), centred(at.point(), width*zoom, side*zoom)
		m.opacity = 255
		if p.Fade {
			m.opacity = uint8(255 * min(1, (1-tr.lived)*4))
		}
		s.put(m)
	}
}

func (s *sketch) rings(r *animation.Rings) {
	s.enter(&r.Path)
	for i := range max(r.Count, 1) {
		if tr, alive := s.travel(&r.Path, i); alive {
			width := float64(cmp.Or(r.Width, 2)) * min(1, (1-tr.lived)*2.5)
			s.ring(tr.at.point(), tr.radius, math.Max(1, width), faded(r.Colour, (1-tr.lived)*6))
		}
	}
}

// ring draws the pixels between two ellipses, in strips of the rows that are alike.
func (s *sketch) ring(centre image.Point, radius vec, width float64, colour game.Colour) {
	reach := func(r vec, y int) int {
		rise := (float64(y) + 0.5) / r.y
		if r.x <= 0 || r.y <= 0 || rise >= 1 {
			return 0
		}
		return int(r.x*math.Sqrt(1-rise*rise) + 0.5)
	}
	hole := radius.sub(vec{width, width})
	for y := 0; float64(y) < radius.y; {
		top, inner, outer := y, reach(hole, y), reach(radius, y)
		for y++; float64(y) < radius.y && reach(hole, y) == inner && reach(radius, y) == outer; {
			y++
		}
		for _, mirror := range [...]image.Point{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
			strip := image.Rect(inner*mirror.X, top*mirror.Y, outer*mirror.X, y*mirror.Y).Add(centre)
			if strip.Overlaps(s.area) {
				s.fill(strip, colour)
			}
		}
	}
}
