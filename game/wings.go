package game

import "image"

// Wings are the room around a [WingedStage], in the pixels of [Frame.InWings].
// They hold no controls, and either may be empty.
type Wings struct {
	Side  image.Rectangle // right of the stage, in a wide window
	Strip image.Rectangle // under the stage, or over it on an upright phone
}

const (
	leastSideWidth, mostSideWidth     = 150, 220
	leastStripHeight, mostStripHeight = 52, 120
)

// fitWinged gives up some of the stage's size for a side wing if the window is
// wide. Any other window has a strip if there is room to spare.
func fitWinged(window image.Point, whole bool) view {
	v := fit(Stage, window, whole)
	window = image.Pt(max(window.X, minWindowWidth), max(window.Y, minWindowHeight))
	largest := min(window.X/StageWidth, window.Y/StageHeight)
	if 2*window.X >= 3*window.Y {
		for scale := largest; scale >= 2; scale-- {
			spare := spareAround(window, scale)
			if spare.X >= leastSideWidth && spare.Y >= leastStripHeight {
				v.spreadWings(window, scale, image.Pt(min(spare.X, mostSideWidth), min(spare.Y, mostStripHeight)), whole)
				return v
			}
		}
	}
	if spare := spareAround(window, largest); spare.Y >= leastStripHeight {
		v.spreadWings(window, largest, image.Pt(0, min(spare.Y, 2*mostStripHeight)), whole)
	}
	return v
}

// wingScale is about two thirds of the stage's, which is the size of a desk's text.
func wingScale(stageScale int) int { return max(2, (2*stageScale+1)/3) }

// spareAround gives what a stage at some scale leaves of a window, in the wings' pixels.
func spareAround(window image.Point, scale int) image.Point {
	return window.Sub(image.Pt(StageWidth, StageHeight).Mul(scale)).Div(wingScale(scale))
}

// spreadWings puts the stage at the top left of its wings, and both in the middle of the window.
func (v *view) spreadWings(window image.Point, scale int, spare image.Point, whole bool) {
	stage, fine := image.Pt(StageWidth, StageHeight).Mul(scale), wingScale(scale)
	canvas := image.Rectangle{Max: stage.Div(fine).Add(spare)}
	both, wings := stage.Add(spare.Mul(fine)), canvas.Max.Mul(fine)
	if !whole {
		filled := enlarged(both, window)
		stage, wings, both = stage.Mul(filled.X).Div(both.X), wings.Mul(filled.Y).Div(both.Y), filled
	}
	place := Centred(image.Rectangle{Max: window}, both.X, both.Y)
	v.place = image.Rectangle{place.Min, place.Min.Add(stage)}
	v.wingPlane = plane{canvas, image.Rectangle{place.Max.Sub(wings), place.Max}.Intersect(place)}
	v.wings.Side, canvas = CutRight(canvas, spare.X)
	v.wings.Strip, _ = CutBottom(canvas, spare.Y)
}

// Wings gives the room around the stage. Other surfaces have none.
func (f *Frame) Wings() Wings { return f.shell.drawing.view.wings }

// InWings has draw draw in the wings. Only a finger or the mouse can reach them.
func (f *Frame) InWings(draw func()) {
	v, outer := &f.shell.drawing.view, f.clip
	f.clip, f.onWingPlane = v.wings.Strip.Union(v.wings.Side), !v.wingPlane.place.Empty()
	draw()
	f.clip, f.onWingPlane = outer, false
}

// local turns a point of the scene's into one of the plane being drawn on.
func (f *Frame) local(p image.Point) image.Point {
	if v := &f.shell.drawing.view; f.onWingPlane && p != nowhere() {
		return v.wingPlane.unplace(v.toWindow(p))
	}
	return p
}

// PointsAt reports that the mouse or a finger is on r.
func (f *Frame) PointsAt(r image.Rectangle) bool {
	return !f.covered && f.local(f.shell.input.pointer).In(r)
}

// ClickedIn is [Frame.Clicked] for a part of the screen that is no control.
func (f *Frame) ClickedIn(r image.Rectangle) bool {
	clicked := f.shell.input.Clicked && f.PointsAt(r)
	if clicked {
		f.shell.input.Clicked = false
	}
	return clicked
}

// Scrolled gives the pixels by which the wheel or a finger scrolls r on this tick, positive downwards.
func (f *Frame) Scrolled(r image.Rectangle) (by int) {
	in, v := &f.shell.input, &f.shell.drawing.view
	if f.covered && !f.onWingPlane { // which no overlay covers
		return 0
	}
	if f.local(in.pointer).In(r) {
		by = in.Wheel * scrollStep
	}
	switch {
	case !f.local(in.finger.from).In(r):
	case f.onWingPlane:
		by += in.finger.scroll * v.wings.Strip.Dx() / StageWidth
	default:
		by += in.finger.scroll
	}
	return by
}
