package game

import (
	"image"
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"linklings/assets/typeset"
)

// A quad stretches part of a picture over a rectangle, cut to a clip.
type quad struct {
	textureKey
	from, to, clip image.Rectangle
	colour         Colour // multiplies the picture
	flip           bool
	fine           bool // the picture has more detail than the surface's pixels can show
}

// A painter draws the shell's pictures with Ebitengine.
type painter struct {
	atlas        atlas
	scene, wings painting
	screen       *ebiten.Image
	view         view // as last painted

	// The quads that are yet to be drawn, all from one page.
	page    *ebiten.Image
	corners []ebiten.Vertex
	indices []uint32
}

// A painting is a plane as it was last painted.
type painting struct {
	plane
	quads  []quad
	image  *ebiten.Image
	detail int // the image's pixels along one of the plane's
}

// usualQuads is room for the busiest map, so that no list has to grow on coming to it.
const usualQuads = 4096

func newPainter() painter {
	return painter{
		scene: painting{quads: make([]quad, 0, usualQuads)}, wings: painting{quads: make([]quad, 0, usualQuads)},
		corners: make([]ebiten.Vertex, 0, 4*usualQuads), indices: make([]uint32, 0, 6*usualQuads),
	}
}

var letterbox color.Color = color.RGBA{0x1c, 0x18, 0x30, 0xff}

// Draw paints the last tick on screen, unless that already shows the same. It reports whether it painted.
func (s *Shell) Draw(screen *ebiten.Image) bool { return s.painter.paint(screen, &s.shown) }

func (p *painter) paint(screen *ebiten.Image, next *picture) bool {
	v := next.view
	afresh := screen != p.screen || v != p.view
	newWings := !v.wingPlane.place.Empty() && (afresh || !slices.Equal(next.wings, p.wings.quads))
	if v.place.Empty() || !afresh && !newWings && slices.Equal(next.quads, p.scene.quads) {
		return false
	}
	p.screen, p.view = screen, v
	p.atlas.makeRoom()
	if afresh {
		screen.Fill(letterbox)
	}
	if newWings {
		p.repaint(&p.wings, v.wingPlane, next.wings)
	}
	p.repaint(&p.scene, v.plane, next.quads)
	return true
}

func (p *painter) repaint(onto *painting, where plane, quads []quad) {
	onto.plane, onto.quads, onto.detail = where, append(onto.quads[:0], quads...), 1
	if slices.ContainsFunc(quads, func(q quad) bool { return q.fine }) {
		onto.detail = typeset.Detail
	}
	size, place := where.canvas.Size().Mul(onto.detail), where.place
	if onto.image == nil || onto.image.Bounds().Size() != size {
		if onto.image != nil {
			onto.image.Deallocate()
		}
		onto.image = ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
	}
	onto.image.Fill(letterbox)
	for i := range quads {
		p.add(onto, &quads[i])
	}
	p.flush(onto)

	var options ebiten.DrawImageOptions
	options.GeoM.Scale(float64(place.Dx())/float64(size.X), float64(place.Dy())/float64(size.Y))
	options.GeoM.Translate(float64(place.Min.X), float64(place.Min.Y))
	if place.Dx()%size.X != 0 {
		options.Filter = ebiten.FilterPixelated
	}
	p.screen.DrawImage(onto.image, &options)
}

func (p *painter) add(onto *painting, q *quad) {
	t := p.atlas.find(q.textureKey)
	if t.page != p.page {
		p.flush(onto)
		p.page = t.page
	}
	n := uint32(len(p.corners))
	p.indices = append(p.indices, n, n+1, n+2, n+1, n+2, n+3)
	seen, from := q.to.Intersect(q.clip), q.from.Add(t.shift)
	origin := onto.canvas.Min
	channel := func(shift int) float32 { return float32(uint8(q.colour>>shift)) / 255 }
	corner := ebiten.Vertex{ColorR: channel(24), ColorG: channel(16), ColorB: channel(8), ColorA: channel(0)}
	for _, at := range [4]image.Point{seen.Min, {seen.Max.X, seen.Min.Y}, {seen.Min.X, seen.Max.Y}, seen.Max} {
		across := at.X - q.to.Min.X
		if q.flip {
			across = q.to.Max.X - at.X
		}
		corner.DstX, corner.DstY = float32((at.X-origin.X)*onto.detail), float32((at.Y-origin.Y)*onto.detail)
		corner.SrcX = float32(from.Min.X) + float32(across*from.Dx())/float32(q.to.Dx())
		corner.SrcY = float32(from.Min.Y) + float32((at.Y-q.to.Min.Y)*from.Dy())/float32(q.to.Dy())
		p.corners = append(p.corners, corner)
	}
}

func (p *painter) flush(onto *painting) {
	if len(p.indices) > 0 {
		onto.image.DrawTriangles32(p.corners, p.indices, p.page, &ebiten.DrawTrianglesOptions{})
	}
	p.corners, p.indices = p.corners[:0], p.indices[:0]
}
