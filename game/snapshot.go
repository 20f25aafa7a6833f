package game

import (
	"image"
	"image/color"
	"slices"
)

// A Snapshot is some drawing, kept so that it can be measured before it is shown, or shown again.
type Snapshot struct{ quads []quad }

// Capture puts what draw draws in a snapshot, in place of showing it.
func (f *Frame) Capture(into *Snapshot, draw func()) {
	drawing := &f.shell.drawing
	first := len(drawing.quads)
	draw()
	// With as much room as the frame has, it grows no more often than that does.
	into.quads = append(slices.Grow(into.quads[:0], cap(drawing.quads)), drawing.quads[first:]...)
	drawing.quads = drawing.quads[:first]
}

// Show draws a snapshot.
func (f *Frame) Show(s *Snapshot) { f.shell.drawing.quads = append(f.shell.drawing.quads, s.quads...) }

// Equal reports whether two snapshots were drawn alike.
func (s *Snapshot) Equal(other *Snapshot) bool { return slices.Equal(s.quads, other.quads) }

// SampleGap is the side of the square of pixels that one sample stands for.
const SampleGap = 4

// Sample paints the snapshot over black, on one pixel of each square of an
// area, row by row. It uses room if that is large enough.
func (s *Snapshot) Sample(room []color.RGBA, area image.Rectangle) []color.RGBA {
	size := area.Size().Div(SampleGap)
	samples := slices.Grow(room[:0], size.X*size.Y)[:size.X*size.Y]
	clear(samples)
	for _, q := range s.quads {
		q.to, q.clip = q.to.Sub(area.Min), q.clip.Sub(area.Min)
		q.paintSamples(samples, size)
	}
	return samples
}

// paintSamples does to the sampled pixels what the painter does to all.
func (q *quad) paintSamples(samples []color.RGBA, size image.Point) {
	seen := q.to.Intersect(q.clip).Intersect(image.Rectangle{Max: size.Mul(SampleGap)})
	plain := q.source != nil && !q.flip && q.from.Size() == q.to.Size()
	for row := seen.Min.Y / SampleGap; row*SampleGap < seen.Max.Y; row++ {
		for column := seen.Min.X / SampleGap; column*SampleGap < seen.Max.X; column++ {
			// The pixels are staggered, so that no thin line lies along a row or a column of them.
			at := image.Pt(column*SampleGap+row%SampleGap, row*SampleGap+column%SampleGap)
			if !at.In(seen) {
				continue
			}
			pixel := color.RGBA{255, 255, 255, 255}
			if q.source != nil {
				at = at.Sub(q.to.Min)
				if !plain {
					at = q.unstretched(at)
				}
				pixel = q.source.RGBAAt(q.from.Min.X+at.X, q.from.Min.Y+at.Y)
			}
			if q.solid {
				pixel.R, pixel.G, pixel.B = pixel.A, pixel.A, pixel.A
			}
			switch sample := &samples[row*size.X+column]; {
			case pixel.A == 255 && q.colour == white:
				*sample = pixel
			case pixel.A > 0:
				*sample = over(*sample, pixel, q.colour)
			}
		}
	}
}

// unstretched finds the pixel of the picture that is drawn at an offset in the quad.
func (q *quad) unstretched(at image.Point) image.Point {
	from, to := q.from.Size(), q.to.Size()
	if q.flip {
		at.X = to.X - 1 - at.X
	}
	return image.Pt((2*at.X+1)*from.X/(2*to.X), (2*at.Y+1)*from.Y/(2*to.Y))
}

// over lays a premultiplied pixel, multiplied by a tint, on an opaque one.
func over(below, above color.RGBA, tint Colour) color.RGBA {
	const full = 255 * 255
	opacity := uint32(uint8(tint))
	left := full - uint32(above.A)*opacity
	blend := func(below, above, tint uint8) uint8 {
		return uint8((uint32(below)*left + uint32(above)*uint32(tint)*opacity + full/2) / full)
	}
	return color.RGBA{blend(below.R, above.R, uint8(tint>>24)), blend(below.G, above.G, uint8(tint>>16)), blend(below.B, above.B, uint8(tint>>8)), 255}
}
