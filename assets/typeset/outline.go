//go:build !js

package typeset

import (
	"image"
	"image/color"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

// rasterise returns nil for a glyph that is blank, damaged or far too large.
func (s *shaper) rasterise(o outline) *image.RGBA {
	defer func() { _ = recover() }() // a damaged font draws nothing
	const em, mostSegments = emSize * Detail, 4096
	face := s.face(o.font)
	data, _ := face.GlyphDataOutline(o.id)
	scale := em / float32(face.Upem())
	place := func(p font.SegmentPoint) (x, y float32) {
		return float32(o.at.X) + p.X*scale, float32(o.at.Y+CapHeight*Detail) - p.Y*scale
	}
	var bounds image.Rectangle
	for _, segment := range data.Segments {
		for _, point := range segment.ArgsSlice() {
			x, y := place(point)
			corner := image.Pt(int(math.Floor(float64(x/Detail))), int(math.Floor(float64(y/Detail)))).Mul(Detail)
			bounds = bounds.Union(image.Rectangle{corner, corner.Add(image.Pt(Detail, Detail))})
		}
	}
	if bounds.Empty() || !bounds.In(image.Rect(-8*em, -2*em, 8*em, 2*em)) || len(data.Segments) > mostSegments {
		return nil
	}

	path := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, segment := range data.Segments {
		var x, y [3]float32
		for i, point := range segment.ArgsSlice() {
			x[i], y[i] = place(point)
			x[i], y[i] = x[i]-float32(bounds.Min.X), y[i]-float32(bounds.Min.Y)
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			path.ClosePath()
			path.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			path.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			path.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			path.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	path.ClosePath()
	picture := image.NewRGBA(bounds)
	path.Draw(picture, bounds, image.NewUniform(color.White), image.Point{})
	darken(picture)
	return picture
}
