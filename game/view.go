package game

import (
	"image"
	"math"
)

// A Surface is what a scene draws on.
type Surface uint8

const (
	// Stage is 320 by 180, letterboxed in the window.
	Stage Surface = iota
	// Desk fills the window: 320 by 240 in the smallest, 640 by 360 in most, and
	// 320 by over 500 on an upright phone.
	Desk
	// Overlay is drawn over the scene beneath, on that scene's surface.
	Overlay
)

// StageWidth and StageHeight are the size of a [Stage].
const StageWidth, StageHeight = 320, 180

const (
	minWindowWidth, minWindowHeight = 640, 480
	deskHeight, leastDeskHeight     = 360, 240

	barHeight, barWidth = 44, 50 // under the scene, or beside it
	leastDeckHeight     = 140
	mostDeckHeight      = 330
)

// A view places a surface in the window. All but place is in the scene's pixels.
type view struct {
	size      image.Point     // of the surface
	canvas    image.Rectangle // the surface, and what a handheld has around it
	place     image.Rectangle // of the canvas, in window pixels
	rowHeight int
	// On a handheld, the bar has the actions, and the deck large copies of a stage's controls.
	bar, deck image.Rectangle
	room      image.Rectangle // for dialogs: the canvas without the bar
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
	bounds := image.Rectangle{Max: size}
	return view{size: size, canvas: bounds, room: bounds, rowHeight: rowHeight, place: Centred(image.Rectangle{Max: window}, scaled.X, scaled.Y)}
}

// fitHandheld fills a window that has some device pixels to a point.
func fitHandheld(surface Surface, window image.Point, density float64) view {
	const thumb, mostRowHeight, mostRowHeightSideways = 40, 30, 24 // points, and pixels
	window = image.Pt(max(window.X, 1), max(window.Y, 1))
	upright := window.Y > window.X
	scale := handheldScale(surface, window, density)
	within := func(length int) int { return int(float64(length)/scale + 1e-6) }
	v := view{canvas: Rect(0, 0, within(window.X), within(window.Y))}
	v.place = Centred(image.Rectangle{Max: window}, int(math.Round(float64(v.canvas.Dx())*scale)), int(math.Round(float64(v.canvas.Dy())*scale)))
	v.rowHeight = max(rowHeight, min(int(thumb*density/scale)-rowGap, mostRowHeight))
	if upright {
		v.bar, v.room = CutBottom(v.canvas, barHeight)
	} else {
		v.bar, v.room = CutRight(v.canvas, barWidth)
		v.rowHeight = min(v.rowHeight, mostRowHeightSideways)
	}
	v.size = v.room.Size()
	if surface == Desk {
		return v
	}

	stage := Centred(v.room, StageWidth, StageHeight)
	if spare := v.room.Dy() - StageHeight; upright && spare >= leastDeckHeight {
		v.deck, _ = CutBottom(v.room, min(spare, mostDeckHeight))
		stage = stage.Add(image.Pt(0, v.deck.Min.Y-stage.Max.Y))
		v.deck = v.deck.Sub(stage.Min)
	}
	v.size = stage.Size()
	v.canvas, v.room, v.bar = v.canvas.Sub(stage.Min), v.room.Sub(stage.Min), v.bar.Sub(stage.Min)
	return v
}

// handheldScale gives the window's pixels along one of the scene's.
func handheldScale(surface Surface, window image.Point, density float64) float64 {
	const readable = 1.3 // points to a pixel
	least := image.Pt(StageWidth, StageHeight)
	if surface == Desk {
		least.Y = leastDeskHeight
	}
	if window.Y > window.X {
		least.Y += barHeight
	} else {
		least.X += barWidth
	}
	most := min(float64(window.X)/float64(least.X), float64(window.Y)/float64(least.Y))
	if most >= 1 && most < 2 { // so few pixels would blur at a fraction
		return 1
	}
	if surface == Desk {
		return min(most, max(math.Ceil(readable*density), float64(min(window.X, window.Y)/deskHeight)))
	}
	return most
}

// nowhere is off every canvas.
func nowhere() image.Point { return image.Pt(-1<<20, -1<<20) }

func (v view) fromWindow(p image.Point) image.Point {
	if !p.In(v.place) {
		return nowhere()
	}
	p = p.Sub(v.place.Min)
	return image.Pt(p.X*v.canvas.Dx()/v.place.Dx(), p.Y*v.canvas.Dy()/v.place.Dy()).Add(v.canvas.Min)
}

func (v view) toWindow(p image.Point) image.Point {
	p = p.Sub(v.canvas.Min)
	return image.Pt(p.X*v.place.Dx()/v.canvas.Dx(), p.Y*v.place.Dy()/v.canvas.Dy()).Add(v.place.Min)
}

func (v view) rectToWindow(r image.Rectangle) image.Rectangle {
	return image.Rectangle{v.toWindow(r.Min), v.toWindow(r.Max)}
}

// RowHeight is the height of a button or a line of a list, which is greater for a thumb.
func (f *Frame) RowHeight() int { return f.shell.drawing.view.rowHeight }
