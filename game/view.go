package game

import "image"

// A Surface is what a scene draws on.
type Surface uint8

const (
	// Stage is 320 by 180, letterboxed in the window.
	Stage Surface = iota
	// Desk fills the window at a whole-number scale: 320 by 240 in the smallest
	// window, 640 by 360 in most.
	Desk
	// Overlay is drawn over the scene beneath, on that scene's surface.
	Overlay
)

// StageWidth and StageHeight are the size of a [Stage].
const StageWidth, StageHeight = 320, 180

const (
	minWindowWidth, minWindowHeight = 640, 480
	deskHeight                      = 360
)

// A view places a surface in the window.
type view struct {
	size  image.Point     // of the surface
	place image.Rectangle // in window pixels
}

func fit(surface Surface, window image.Point, whole bool) view {
	window = image.Pt(max(window.X, minWindowWidth), max(window.Y, minWindowHeight))
	size := image.Pt(StageWidth, StageHeight)
	scale := min(window.X/size.X, window.Y/size.Y)
	if surface == Desk {
		scale = max(2, min(window.Y/deskHeight, window.X/StageWidth))
		size = window.Div(scale)
	}
	scaled := size.Mul(scale)
	if surface != Desk && !whole {
		scaled = image.Pt(min(window.X, window.Y*size.X/size.Y), min(window.Y, window.X*size.Y/size.X))
	}
	return view{size, Centred(image.Rectangle{Max: window}, scaled.X, scaled.Y)}
}

func (v view) fromWindow(p image.Point) image.Point {
	if !p.In(v.place) {
		return image.Pt(-1, -1)
	}
	p = p.Sub(v.place.Min)
	return image.Pt(p.X*v.size.X/v.place.Dx(), p.Y*v.size.Y/v.place.Dy())
}

func (v view) toWindow(p image.Point) image.Point {
	return image.Pt(p.X*v.place.Dx()/v.size.X, p.Y*v.place.Dy()/v.size.Y).Add(v.place.Min)
}
