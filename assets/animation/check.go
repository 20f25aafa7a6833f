package animation

import (
	"fmt"
	"strconv"
)

// The limits keep the heaviest animation well within a frame.
const (
	maxParts     = 16 // in each list
	maxParticles = 200
	maxRings     = 16
	maxBeams     = 16
	maxDistance  = 400 // pixels
	maxRadius    = 200
	flashGap     = 20 // ticks, which makes three a second
)

// A Fault is a mistake in a field, such as particles.2.count.
type Fault struct {
	Field  []string
	Reason string
}

// Check returns the animation's first fault, or nil.
func (a *Animation) Check() *Fault {
	c := new(checker)
	each(c, "sounds", a.Sounds, c.sound)
	each(c, "user", a.User, c.motion)
	each(c, "foe", a.Foe, c.motion)
	each(c, "beams", a.Beams, c.beam)
	each(c, "rings", a.Rings, c.rings)
	each(c, "particles", a.Particles, c.particles)
	each(c, "flashes", a.Flashes, c.flash)
	c.item = 0
	if b := a.Background; b != nil {
		c.part = "background"
		c.span(b.Ticks)
		c.needs("colour", b.Colour != 0)
		c.within("strength", 0, 100, b.Strength)
	}
	if p := a.Palette; p != nil {
		c.part = "palette"
		c.span(p.Ticks)
		c.needs("colour", p.Colour != 0)
		c.within("strength", 0, 100, p.Strength)
	}
	if s := a.Shake; s != nil {
		c.part = "shake"
		c.span(s.Ticks)
		c.within("size", 1, 8, s.Size)
	}
	return c.fault
}

// A checker goes through the parts, and keeps the first fault.
type checker struct {
	part  string
	item  int // of the part's list, from 1; 0 if it is not a list
	total int // of the counts in the list so far
	fault *Fault

	nextFlash int // the first tick on which one may come
}

func each[Part any](c *checker, name string, parts []Part, check func(*Part)) {
	c.part, c.item, c.total = name, 0, 0
	if len(parts) > maxParts {
		c.fail("", "there may be %d at most", maxParts)
	}
	for i := range parts {
		c.item = i + 1
		check(&parts[i])
	}
}

func (c *checker) fail(field, format string, args ...any) {
	if c.fault != nil {
		return
	}
	c.fault = &Fault{[]string{c.part}, fmt.Sprintf(format, args...)}
	if c.item > 0 {
		c.fault.Field = append(c.fault.Field, strconv.Itoa(c.item))
	}
	if field != "" {
		c.fault.Field = append(c.fault.Field, field)
	}
}

func (c *checker) needs(field string, given bool) {
	if !given {
		c.fail(field, "is needed")
	}
}

func (c *checker) within(field string, least, most int, values ...int) {
	for _, value := range values {
		if value < least || value > most {
			c.fail(field, "must be from %d to %d", least, most)
		}
	}
}

func (c *checker) span(s Span) {
	c.within("ticks", 0, Ticks, s[0], s[1])
	if s != (Span{}) && s.Length() <= 0 {
		c.fail("ticks", "must end after it starts")
	}
}

func (c *checker) count(count, most int) {
	c.within("count", 0, most, count)
	c.total += max(count, 1)
	if c.total > most {
		c.fail("count", "an animation's %s may add up to %d at most", c.part, most)
	}
}

func (c *checker) sound(s *Sound) {
	c.needs("name", s.Name != "")
	c.within("tick", 0, Ticks-1, s.Tick)
}

func (c *checker) flash(f *Flash) {
	c.within("tick", 0, Ticks-1, f.Tick)
	if f.Tick < c.nextFlash {
		c.fail("tick", "must be at least %d after the flash before it, as more than three a second can cause seizures", flashGap)
	}
	c.nextFlash = f.Tick + flashGap
}

func (c *checker) motion(m *Motion) {
	c.needs("do", m.Do != "")
	c.span(m.Ticks)
	c.within("size", 0, 160, m.Size)
	c.within("count", 0, 8, m.Count)
	c.needs("colour", m.Colour != 0 || m.Do != Tint)
}

func (c *checker) path(p *Path, most int) {
	c.span(p.Ticks)
	c.count(p.Count, most)
	c.within("life", 0, p.Ticks.Or(BlowTick).Length(), p.Life)
	c.distances("spread", p.Spread[:]...)
	c.distances("scatter", p.Scatter[:]...)
	c.distances("arc", p.Arc)
	c.distances("wave", p.Wave)
	c.within("radius", 0, maxRadius, p.Radius[:]...)
	c.within("oval", 0, 100, p.Oval[:]...)
}

func (c *checker) distances(field string, pixels ...int) {
	c.within(field, -maxDistance, maxDistance, pixels...)
}

func (c *checker) particles(p *Particles) {
	c.needs("picture", p.Picture != "")
	c.path(&p.Path, maxParticles)
	c.within("angle", -360, 360, p.Angle)
	c.within("spin", -3600, 3600, p.Spin)
	c.within("loop", 0, Ticks, p.Loop)
	c.within("zoom", 0, 4, p.Zoom)
}

func (c *checker) rings(r *Rings) {
	c.needs("colour", r.Colour != 0)
	c.needs("radius", r.Radius != [2]int{})
	c.path(&r.Path, maxRings)
	c.within("width", 0, 8, r.Width)
}

func (c *checker) beam(b *Beam) {
	c.needs("colour", b.Colour != 0)
	c.span(b.Ticks)
	c.count(b.Count, maxBeams)
	c.within("width", 0, 32, b.Width)
	c.distances("scatter", b.Scatter[:]...)
	c.distances("arc", b.Arc)
	c.within("wave", -40, 40, b.Wave)
	c.within("jag", 0, 40, b.Jag)
}
