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
	// WingedStage is a stage that shares the window with its [Wings].
	WingedStage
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
	easyDeckHeight      = 230 // it gives up the rest to a wing
)

// A plane is a grid of pixels, and the place in the window that it is stretched over.
type plane struct{ canvas, place image.Rectangle }

// A view places a surface in the window, and is measured in the scene's pixels.
type view struct {
	plane                 // the surface, and what a handheld has around it
	size      image.Point // of the surface
	rowHeight int
	// On a handheld, the bar has the actions, and the deck large copies of a stage's controls.
	bar, deck image.Rectangle
	room      image.Rectangle // for dialogs: the canvas without the bar
	// The wings have finer pixels than the stage, on a plane under it. A handheld's are on the stage's own.
	wings     Wings
	wingPlane plane
}

func fit(surface Surface, window image.Point, whole bool) view {
	if surface == WingedStage {
		return fitWinged(window, whole)
	}
	window = image.Pt(max(window.X, minWindowWidth), max(window.Y, minWindowHeight))
	size := image.Pt(StageWidth, StageHeight)
	scale := min(window.X/size.X, window.Y/size.Y)
	if surface == Desk {
		scale = max(2, min(window.Y/deskHeight, window.X/StageWidth))
		size = window.Div(scale)
	}
	scaled := size.Mul(scale)
	if surface != Desk && !whole {
		scaled = enlarged(size, window)
	}
	bounds := image.Rectangle{Max: size}
	return view{plane: plane{bounds, Centred(image.Rectangle{Max: window}, scaled.X, scaled.Y)}, size: size, room: bounds, rowHeight: rowHeight}
}

// enlarged gives the largest size of the same shape that fits a window.
func enlarged(size, window image.Point) image.Point {
	return image.Pt(min(window.X, window.Y*size.X/size.Y), min(window.Y, window.X*size.Y/size.X))
}

// fitHandheld fills a window that has some device pixels to a point.
func fitHandheld(surface Surface, window image.Point, density float64) view {
	const thumb, mostRowHeight, mostRowHeightSideways = 40, 30, 24 // points, and pixels
	window = image.Pt(max(window.X, 1), max(window.Y, 1))
	upright := window.Y > window.X
	scale := handheldScale(surface, window, density)
	within := func(length int) int { return int(float64(length)/scale + 1e-6) }
	v := view{plane: plane{canvas: Rect(0, 0, within(window.X), within(window.Y))}}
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
		height := min(spare, mostDeckHeight)
		if surface == WingedStage && spare >= easyDeckHeight+leastStripHeight {
			height = max(easyDeckHeight, min(height, spare-mostStripHeight))
			v.wings.Strip = Rect(0, height-spare, StageWidth, spare-height)
		}
		v.deck, _ = CutBottom(v.room, height)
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

// reach is the part of the window that takes the mouse and fingers.
func (v view) reach() image.Rectangle { return v.place.Union(v.wingPlane.place) }

// fromWindow gives a point of the wings as one beyond the stage's edge.
func (v view) fromWindow(p image.Point) image.Point {
	if !p.In(v.reach()) {
		return nowhere()
	}
	return v.unplace(p)
}

func (v plane) unplace(p image.Point) image.Point {
	p = p.Sub(v.place.Min)
	return image.Pt(p.X*v.canvas.Dx()/v.place.Dx(), p.Y*v.canvas.Dy()/v.place.Dy()).Add(v.canvas.Min)
}

func (v plane) toWindow(p image.Point) image.Point {
	p = p.Sub(v.canvas.Min)
	return image.Pt(p.X*v.place.Dx()/v.canvas.Dx(), p.Y*v.place.Dy()/v.canvas.Dy()).Add(v.place.Min)
}

func (v plane) rectToWindow(r image.Rectangle) image.Rectangle {
	return image.Rectangle{v.toWindow(r.Min), v.toWindow(r.Max)}
}

// RowHeight is the height of a button or a line of a list, which is greater for a thumb.
func (f *Frame) RowHeight() int { return f.shell.drawing.view.rowHeight }
