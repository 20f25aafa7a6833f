package art

import (
	"image"
	"math"
	"strings"
)

type vec struct{ x, y float64 }

func (a vec) add(b vec) vec      { return vec{a.x + b.x, a.y + b.y} }
func (a vec) sub(b vec) vec      { return vec{a.x - b.x, a.y - b.y} }
func (a vec) mul(k float64) vec  { return vec{a.x * k, a.y * k} }
func (a vec) length() float64    { return math.Sqrt(a.x*a.x + a.y*a.y) }
func (a vec) pixel() image.Point { return image.Pt(int(math.Floor(a.x)), int(math.Floor(a.y))) }
func (a vec) turn(degrees float64) vec {
	s, c := math.Sincos(degrees * math.Pi / 180)
	return vec{a.x*c - a.y*s, a.x*s + a.y*c}
}

// A frame places a group's own coordinates on the canvas.
type frame struct {
	origin       vec
	angle, scale float64
	flip         bool
	bend         bend
	// The whole figure is magnified, and then moved to corner.
	zoom   float64
	corner vec
	// count is told how many samples a curve will have.
	count func(l line, samples int)
}

func (f frame) place(p vec) vec {
	if b := f.bend; b.turn != 0 || b.grow != 0 {
		// This comes before the flip, so that a mirrored pair of wings beats together.
		pivot := b.at.sub(f.origin).turn(-f.angle).mul(1 / f.scale)
		p = p.sub(pivot).turn(b.turn).mul(1 + b.grow).add(pivot)
	}
	if f.flip {
		p.x = -p.x
	}
	return p.turn(f.angle).mul(f.scale).add(f.origin).mul(f.zoom).add(f.corner).add(f.bend.shift)
}

// A shape is a region of the canvas.
type shape struct {
	covers func(vec) bool
	area   float64 // of the box around it
	knots  int     // that a point in that box is tested against
}

// A knot is a point on a curve, with the radius of a limb there.
type knot struct {
	vec
	radius float64
	corner bool
}

// knots reads points of n numbers each (x,y or x,y,radius); ! marks a corner.
func knots(l line, n int, f frame) []knot {
	l.word(1)
	var out []knot
	for i := 1; i < len(l.words); i++ {
		v := append(l.nums(i, n), 0)
		at, corner := vec{v[0], v[1]}, strings.HasSuffix(l.words[i], "!")
		if corner || l.word(0) == "poly" {
			at = at.add(f.bend.lick(at))
		}
		out = append(out, knot{f.place(at), v[2] * f.scale * f.zoom * (1 + f.bend.grow), corner})
	}
	return out
}

// curve reads knots, and samples a smooth curve through them.
func curve(l line, n int, f frame, closed bool) []knot {
	ks := knots(l, n, f)
	f.count(l, samplesAlong(ks))
	return spline(ks, closed)
}

// samplesAlong is the most samples that spline makes of the knots.
func samplesAlong(ks []knot) (samples int) {
	for i, k := range ks {
		samples += 2 + int(2*k.sub(ks[(i+1)%len(ks)].vec).length())
	}
	return samples
}

// spline samples a smooth curve through the knots about twice per pixel.
func spline(ks []knot, closed bool) []knot {
	n := len(ks)
	at := func(i int) knot {
		if closed {
			return ks[(i+n)%n]
		}
		return ks[min(max(i, 0), n-1)]
	}
	tangent := func(i int, chord vec) vec {
		d := at(i + 1).sub(at(i - 1).vec)
		if at(i).corner || d.length() == 0 {
			return chord
		}
		return d.mul(1.08 * chord.length() / d.length())
	}
	var out []knot
	for i := range n {
		a, b := at(i), at(i+1)
		chord := b.sub(a.vec)
		ta, tb := tangent(i, chord), tangent(i+1, chord)
		steps := math.Ceil(chord.length()*2) + 1
		for s := 0.0; s < steps; s++ {
			t := s / steps
			p := a.add(chord.mul(t * t * (3 - 2*t))).add(ta.mul(t * (1 - t) * (1 - t))).add(tb.mul(t * t * (t - 1)))
			out = append(out, knot{vec: p, radius: a.radius + (b.radius-a.radius)*t})
		}
	}
	return out
}

// parseShape reads a blob, poly, limb or oval.
func parseShape(l line, f frame) shape {
	switch l.word(0) {
	case "blob":
		return polygon(curve(l, 2, f, true))
	case "poly":
		return polygon(knots(l, 2, f))
	case "limb":
		discs := curve(l, 3, f, false)
		return bounded(discs, func(p vec) bool {
			for _, d := range discs {
				if p.sub(d.vec).length() <= d.radius {
					return true
				}
			}
			return false
		})
	case "oval": // centre, radii, [angle]
		centre, radii, angle := l.vec(1), l.vec(2), 0.0
		if len(l.words) > 3 {
			angle = l.nums(3, 1)[0]
		}
		rim := make([]knot, 60)
		f.count(l, len(rim))
		for i := range rim {
			u := vec{1, 0}.turn(float64(i) * 6)
			rim[i].vec = f.place(vec{u.x * radii.x, u.y * radii.y}.turn(angle).add(centre))
		}
		return polygon(rim)
	}
	l.fail("unknown word %q", l.word(0))
	return shape{}
}

func polygon(ks []knot) shape {
	return bounded(ks, func(p vec) (in bool) {
		a := ks[len(ks)-1]
		for _, b := range ks {
			if (a.y > p.y) != (b.y > p.y) && p.x < a.x+(p.y-a.y)/(b.y-a.y)*(b.x-a.x) {
				in = !in
			}
			a = b
		}
		return in
	})
}

// bounded skips the full test outside the knots' bounding box.
func bounded(ks []knot, s func(vec) bool) shape {
	lo, hi := ks[0].vec, ks[0].vec
	for _, k := range ks {
		lo = vec{min(lo.x, k.x-k.radius), min(lo.y, k.y-k.radius)}
		hi = vec{max(hi.x, k.x+k.radius), max(hi.y, k.y+k.radius)}
	}
	covers := func(p vec) bool { return p.x >= lo.x && p.y >= lo.y && p.x <= hi.x && p.y <= hi.y && s(p) }
	return shape{covers, max(hi.x-lo.x, 0) * max(hi.y-lo.y, 0), len(ks)}
}

// stroke returns a one-pixel line along the samples of a curve with no doubled corners.
func stroke(samples []knot) []image.Point {
	var out []image.Point
	for _, k := range samples {
		p, n := k.pixel(), len(out)
		if n > 0 && out[n-1] == p {
			continue
		}
		if n > 1 {
			if d := p.Sub(out[n-2]); d.X*d.X == 1 && d.Y*d.Y == 1 {
				out = out[:n-1]
			}
		}
		out = append(out, p)
	}
	return out
}
