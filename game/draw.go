package game

import (
	"image"
	"slices"

	"linklings/assets/art"
)

// A Look changes how a picture is drawn. The zero Look draws it as it is.
type Look struct {
	From  image.Rectangle // the part to draw, such as a frame of a sheet; all if empty
	Flip  bool            // left to right
	Zoom  int             // whole-number magnification
	Fade  uint8           // 255 is invisible
	Cover Colour          // laid over the picture's shape; opaque gives a silhouette
}

const white Colour = 0xffffffff

// Draw draws a named picture with its top left corner at x, y.
func (f *Frame) Draw(name string, x, y int) { f.DrawImage(f.Picture(name), x, y, Look{}) }

// DrawWith draws a named picture with a look.
func (f *Frame) DrawWith(name string, x, y int, look Look) { f.DrawImage(f.Picture(name), x, y, look) }

// DrawImage draws an image, which must not change afterwards: it is uploaded once.
func (f *Frame) DrawImage(img *image.RGBA, x, y int, look Look) {
	from, zoom := look.From.Intersect(img.Rect), max(look.Zoom, 1)
	if look.From.Empty() {
		from = img.Rect
	}
	q := quad{
		textureKey: textureKey{source: img}, from: from, to: Rect(x, y, from.Dx()*zoom, from.Dy()*zoom),
		colour: white.Alpha(255 - look.Fade), flip: look.Flip,
	}
	cover := uint8(look.Cover)
	if cover < 255 {
		f.add(q)
	}
	if cover > 0 {
		q.solid, q.colour = true, look.Cover.Alpha(uint8(int(cover)*int(255-look.Fade)/255))
		f.add(q)
	}
}

// Fill paints a rectangle.
func (f *Frame) Fill(r image.Rectangle, colour Colour) {
	f.add(quad{from: plainFill, to: r, colour: colour})
}

// Box draws a nine-slice picture over r: its outer thirds are the border.
func (f *Frame) Box(name string, r image.Rectangle) {
	img := f.Picture(name)
	size := img.Rect.Size()
	edge := image.Pt(min(size.X/3, r.Dx()/2), min(size.Y/3, r.Dy()/2))
	fromX, fromY := [4]int{0, edge.X, size.X - edge.X, size.X}, [4]int{0, edge.Y, size.Y - edge.Y, size.Y}
	toX := [4]int{r.Min.X, r.Min.X + edge.X, r.Max.X - edge.X, r.Max.X}
	toY := [4]int{r.Min.Y, r.Min.Y + edge.Y, r.Max.Y - edge.Y, r.Max.Y}
	for i := range 9 {
		x, y := i%3, i/3
		f.add(quad{
			textureKey: textureKey{source: img}, colour: white,
			from: image.Rect(fromX[x], fromY[y], fromX[x+1], fromY[y+1]),
			to:   image.Rect(toX[x], toY[y], toX[x+1], toY[y+1]),
		})
	}
}

// Gauge draws a health bar: moss, gold below half, flame below a fifth. Any
// value above zero shows.
func (f *Frame) Gauge(r image.Rectangle, value, most int) {
	f.Box("gauge", r)
	bar := r.Inset(2)
	bar, _ = CutLeft(bar, (bar.Dx()*max(value, 0)+most-1)/max(most, 1))
	base, light := Moss3, Moss4
	if value*5 < most {
		base, light = Flame1, Flame2
	} else if value*2 < most {
		base, light = Gold2, Gold3
	}
	f.Fill(bar, base)
	top, _ := CutTop(bar, 1)
	f.Fill(top, light)
}

// Clip confines what draw draws, and the mouse's reach to its controls, to r.
func (f *Frame) Clip(r image.Rectangle, draw func()) {
	outer := f.clip
	f.clip = r.Intersect(outer)
	draw()
	f.clip = outer
}

// Stretch makes what draw draws wider and taller by some percent, about a point that stays still.
func (f *Frame) Stretch(about, percent image.Point, draw func()) {
	first := len(f.shell.drawing.quads)
	draw()
	moved := func(p image.Point) image.Point {
		return p.Add(image.Pt((p.X-about.X)*percent.X/100, (p.Y-about.Y)*percent.Y/100))
	}
	for i := first; i < len(f.shell.drawing.quads); i++ {
		to := &f.shell.drawing.quads[i].to
		to.Min, to.Max = moved(to.Min), moved(to.Max)
		to.Max = image.Pt(max(to.Max.X, to.Min.X+1), max(to.Max.Y, to.Min.Y+1))
	}
}

func (f *Frame) add(q quad) {
	q.clip = f.clip
	switch {
	case !q.to.Overlaps(q.clip) || uint8(q.colour) == 0:
	case f.onWingPlane:
		f.shell.drawing.wings = append(f.shell.drawing.wings, q)
	default:
		f.shell.drawing.quads = append(f.shell.drawing.quads, q)
	}
}

// Picture returns a named picture. One that does not exist, as when a mod
// forgets a back view, comes as a question mark.
func (f *Frame) Picture(name string) *image.RGBA {
	if img := f.layer.skin.picture(name); img != nil {
		return img
	}
	f.shell.noteMissing("picture " + name)
	return f.layer.skin.picture("missing")
}

// Figure is [art.Figure] for the scene's content.
func (f *Frame) Figure(species string) string {
	if apart := f.Join(art.CreatureApart, species); f.HasPicture(apart) {
		return apart
	}
	return species
}

// HasPicture reports whether a picture exists.
func (f *Frame) HasPicture(name string) bool { return f.layer.skin.picture(name) != nil }

func (s *Shell) noteMissing(what string) {
	const most = 32
	if len(s.missing) < most && !slices.Contains(s.missing, what) {
		s.missing = append(s.missing, what)
	}
}
