package game

import (
	"image"
	"image/color"
	"image/draw"
	"maps"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// A quad stretches part of a picture over a rectangle, cut to a clip.
type quad struct {
	textureKey
	from, to, clip image.Rectangle
	colour         Colour // multiplies the picture
	flip           bool
}

type textureKey struct {
	source *image.RGBA // nil for a plain fill
	solid  bool        // the picture's shape in white
}

type texture struct {
	image *ebiten.Image
	used  int
}

const textureLife = 600 // paints; an arena's or a left map's pictures must not pile up

// A painter draws the shell's pictures with Ebitengine.
type painter struct {
	textures map[textureKey]*texture
	surface  *ebiten.Image
	screen   *ebiten.Image
	last     picture
	paints   int
	corners  [4]ebiten.Vertex
}

var quadIndices = []uint32{0, 1, 2, 1, 2, 3}

func (p *painter) paint(screen *ebiten.Image, next *picture) {
	if next.view.place.Empty() || screen == p.screen && next.view == p.last.view && slices.Equal(next.quads, p.last.quads) {
		return
	}
	p.screen, p.last.view, p.last.quads = screen, next.view, append(p.last.quads[:0], next.quads...)
	size, place := next.view.size, next.view.place
	if p.surface == nil || p.surface.Bounds().Size() != size {
		p.surface = ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
	}
	p.surface.Fill(letterbox)
	for i := range next.quads {
		p.draw(&next.quads[i])
	}

	var options ebiten.DrawImageOptions
	options.GeoM.Scale(float64(place.Dx())/float64(size.X), float64(place.Dy())/float64(size.Y))
	options.GeoM.Translate(float64(place.Min.X), float64(place.Min.Y))
	if place.Dx()%size.X != 0 {
		options.Filter = ebiten.FilterPixelated
	}
	if place != screen.Bounds() {
		screen.Fill(letterbox)
	}
	screen.DrawImage(p.surface, &options)

	if p.paints++; p.paints%textureLife == 0 {
		maps.DeleteFunc(p.textures, func(_ textureKey, t *texture) bool { return p.paints-t.used > textureLife })
	}
}

var letterbox color.Color = color.RGBA{0x1c, 0x18, 0x30, 0xff}

func (p *painter) draw(q *quad) {
	seen := q.to.Intersect(q.clip)
	channel := func(shift int) float32 { return float32(uint8(q.colour>>shift)) / 255 }
	for i, at := range [4]image.Point{seen.Min, {seen.Max.X, seen.Min.Y}, {seen.Min.X, seen.Max.Y}, seen.Max} {
		across := at.X - q.to.Min.X
		if q.flip {
			across = q.to.Max.X - at.X
		}
		p.corners[i] = ebiten.Vertex{
			DstX: float32(at.X), DstY: float32(at.Y),
			SrcX:   float32(q.from.Min.X) + float32(across*q.from.Dx())/float32(q.to.Dx()),
			SrcY:   float32(q.from.Min.Y) + float32((at.Y-q.to.Min.Y)*q.from.Dy())/float32(q.to.Dy()),
			ColorR: channel(24), ColorG: channel(16), ColorB: channel(8), ColorA: channel(0),
		}
	}
	p.surface.DrawTriangles32(p.corners[:], quadIndices, p.texture(q.textureKey), &ebiten.DrawTrianglesOptions{})
}

func (p *painter) texture(key textureKey) *ebiten.Image {
	t := p.textures[key]
	if t == nil {
		t = &texture{image: ebiten.NewImageFromImageWithOptions(key.pixels(), &ebiten.NewImageFromImageOptions{PreserveBounds: true})}
		if p.textures == nil {
			p.textures = map[textureKey]*texture{}
		}
		p.textures[key] = t
	}
	t.used = p.paints
	return t.image
}

// plainFill is the middle of a 3 by 3 white texture, away from its edges.
var plainFill = image.Rect(1, 1, 2, 2)

func (key textureKey) pixels() *image.RGBA {
	switch {
	case key.source == nil:
		white := image.NewRGBA(plainFill.Inset(-1))
		draw.Draw(white, white.Rect, image.White, image.Point{}, draw.Src)
		return white
	case key.solid:
		shape := image.NewRGBA(key.source.Rect)
		draw.DrawMask(shape, shape.Rect, image.White, image.Point{}, key.source, shape.Rect.Min, draw.Src)
		return shape
	}
	return key.source
}
