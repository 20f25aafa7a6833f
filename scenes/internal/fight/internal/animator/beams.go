package animator

import (
	"cmp"
	"math"

	"linklings/assets/animation"
	"linklings/game"
)

const (
	jagLength = 14 // pixels between a bolt's corners
	jagTicks  = 5  // that it keeps a shape
)

func (s *sketch) beam(b *animation.Beam) {
	t, playing := s.progress(b.Ticks.Or(animation.BlowTick))
	if !playing {
		return
	}
	s.layer = inFront
	from, reached := s.place(b.From, s.user), min(1, 0.1+t*3.5)
	width := float64(cmp.Or(b.Width, 3)) * min(1, (1-t)*4)
	for i := range max(b.Count, 1) {
		to := s.place(b.To, s.foe).add(s.stray(i, b.Scatter))
		s.stroke(b, i, from, to, reached, width, b.Colour)
		if b.Core != 0 && width >= 2 {
			s.stroke(b, i, from, to, reached, width/2-0.5, b.Core)
		}
	}
}

// stroke draws strand i of a beam as a row of squares, which taper towards its source.
func (s *sketch) stroke(b *animation.Beam, i int, from, to vec, reached, width float64, colour animation.Colour) {
	length, across := max(1, to.sub(from).length()), to.sub(from).across()
	step := max(1, min(width/2, 3))
	if b.Jag == 0 && b.Wave == 0 {
		step = max(step, math.Floor(min(width, 2)))
	}
	shape := i*31 + s.age/jagTicks*97
	if s.calm {
		shape = i * 31
	}
	for gone := 0.0; gone <= length*reached; gone += step {
		t := gone / length
		corner, part := math.Modf(gone / jagLength)
		aside := float64(b.Jag) * (jag(shape, int(corner))*(1-part) + jag(shape, int(corner)+1)*part)
		if b.Wave != 0 {
			aside += float64(b.Wave) * heading(gone/48-float64(s.age)/14+float64(i)/float64(max(b.Count, 1))).y
		}
		at := from.towards(to, t).add(across.mul(aside * plateau(t, 0.1)))
		at.y -= float64(b.Arc) * 4 * t * (1 - t)
		side := max(1, int(width*min(1, 0.4+gone/40)+0.5))
		s.fill(centred(at.point(), side, side), game.Colour(colour))
	}
}

// jag is how far aside a bolt's corner is, from -1 to 1, on each side in turn.
func jag(shape, corner int) float64 {
	return (0.6 + 0.4*Scatter(shape+corner)) * float64((corner+shape)%2*2-1)
}
