package game

import (
	"cmp"
	"image"
	"image/draw"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	pageSide  = 1024
	mostPages = 4 // an arena's or a mod's pictures must not pile up
	shelfStep = 8 // pictures whose heights round up alike share a shelf
)

// An atlas packs pictures on to a few large textures, so that a whole frame is
// one call to Ebitengine and not one a picture.
type atlas struct {
	placed  map[textureKey]texture
	shelves map[int]shelf // the open one of each height
	pages   []*ebiten.Image
	unused  shelf // all that lies below the last page's shelves

	firstFrame int // the pictures of the frame after it started afresh, which may crowd it by themselves
}

type textureKey struct {
	source *image.RGBA // nil for a plain fill
	solid  bool        // the picture's shape in white
}

// A texture is where a picture lies.
type texture struct {
	page  *ebiten.Image
	shift image.Point // from the picture's pixels to the page's
}

// A shelf is a strip of a page that is still free.
type shelf struct {
	page *ebiten.Image
	free image.Rectangle
}

// makeRoom starts afresh before the first page is full, since a frame that goes to and fro between
// pages costs a call each time. Call it between frames.
func (a *atlas) makeRoom() {
	crowded := len(a.pages) > 1 || len(a.pages) == 1 && a.unused.free.Dy() < pageSide/4
	a.firstFrame = cmp.Or(a.firstFrame, len(a.placed))
	movedOn := len(a.placed) > a.firstFrame+a.firstFrame/8
	if a.placed != nil && len(a.pages) <= mostPages && (!crowded || !movedOn) {
		return
	}
	pages := a.pages
	*a = atlas{placed: map[textureKey]texture{}, shelves: map[int]shelf{}}
	for i, page := range pages {
		if i == 0 && page.Bounds().Size() == image.Pt(pageSide, pageSide) {
			a.pages, a.unused = pages[:1], shelf{page, page.Bounds()}
		} else {
			page.Deallocate()
		}
	}
}

// find uploads a picture the first time that it is asked for.
func (a *atlas) find(key textureKey) texture {
	t, ok := a.placed[key]
	if !ok {
		pixels := key.pixels()
		page, at := a.reserve(pixels.Rect.Size())
		t = texture{page, at.Sub(pixels.Rect.Min)}
		place := page.RecyclableSubImage(pixels.Rect.Add(t.shift))
		place.WritePixels(pixels.Pix)
		place.Recycle()
		a.placed[key] = t
	}
	return t
}

func (a *atlas) reserve(size image.Point) (page *ebiten.Image, at image.Point) {
	height := (size.Y + shelfStep - 1) / shelfStep * shelfStep
	s := a.shelves[height]
	if s.free.Dx() < size.X {
		if a.unused.free.Dy() < height || a.unused.free.Dx() < size.X {
			whole := image.Rect(0, 0, max(size.X, pageSide), max(height, pageSide))
			a.unused = shelf{ebiten.NewImageWithOptions(whole, &ebiten.NewImageOptions{Unmanaged: true}), whole}
			a.pages = append(a.pages, a.unused.page)
		}
		s.page = a.unused.page
		s.free, a.unused.free = CutTop(a.unused.free, height)
	}
	at = s.free.Min
	_, s.free = CutLeft(s.free, size.X)
	a.shelves[height] = s
	return s.page, at
}

// plainFill is the middle of a 3 by 3 white picture, away from its edges.
var plainFill = image.Rect(1, 1, 2, 2)

func (key textureKey) pixels() *image.RGBA {
	if key.source == nil {
		white := image.NewRGBA(plainFill.Inset(-1))
		draw.Draw(white, white.Rect, image.White, image.Point{}, draw.Src)
		return white
	}
	pixels := image.NewRGBA(key.source.Rect)
	draw.Draw(pixels, pixels.Rect, key.source, pixels.Rect.Min, draw.Src)
	if key.solid {
		for i := range pixels.Pix {
			pixels.Pix[i] = pixels.Pix[i|3] // premultiplied, so white is the alpha four times
		}
	}
	return pixels
}
