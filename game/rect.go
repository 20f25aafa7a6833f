package game

import "image"

// Rect makes a rectangle from a corner and a size.
func Rect(x, y, w, h int) image.Rectangle {
	return image.Rectangle{image.Pt(x, y), image.Pt(x+max(w, 0), y+max(h, 0))}
}

// CutTop splits a strip of height h off the top of r.
func CutTop(r image.Rectangle, h int) (strip, rest image.Rectangle) {
	strip, rest = r, r
	strip.Max.Y = min(r.Min.Y+h, r.Max.Y)
	rest.Min.Y = strip.Max.Y
	return strip, rest
}

// CutBottom splits a strip of height h off the bottom of r.
func CutBottom(r image.Rectangle, h int) (strip, rest image.Rectangle) {
	rest, strip = CutTop(r, max(r.Dy()-h, 0))
	return strip, rest
}

// CutLeft splits a strip of width w off the left of r.
func CutLeft(r image.Rectangle, w int) (strip, rest image.Rectangle) {
	strip, rest = r, r
	strip.Max.X = min(r.Min.X+w, r.Max.X)
	rest.Min.X = strip.Max.X
	return strip, rest
}

// CutRight splits a strip of width w off the right of r.
func CutRight(r image.Rectangle, w int) (strip, rest image.Rectangle) {
	rest, strip = CutLeft(r, max(r.Dx()-w, 0))
	return strip, rest
}

// Centred returns a w by h rectangle in the middle of r.
func Centred(r image.Rectangle, w, h int) image.Rectangle {
	return Rect(r.Min.X+(r.Dx()-w)/2, r.Min.Y+(r.Dy()-h)/2, w, h)
}

// Cell returns cell i, in reading order, of r divided into a grid with gaps.
func Cell(r image.Rectangle, columns, rows, gap, i int) image.Rectangle {
	x, y, w, h := i%columns, i/columns, r.Dx()+gap, r.Dy()+gap
	return image.Rect(x*w/columns, y*h/rows, (x+1)*w/columns-gap, (y+1)*h/rows-gap).Add(r.Min)
}

func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Size().Div(2)) }

func insetX(r image.Rectangle, n int) image.Rectangle {
	return Rect(r.Min.X+n, r.Min.Y, r.Dx()-2*n, r.Dy())
}
