package game

import "image"

// Irreversible says that pressing the control with this label, which is yet to
// be declared on this tick, cannot be undone. No run of one button can then
// press it: the focus never falls on it by itself and leaves it after a press,
// and a click counts only if the pointer has moved since the last press. A
// tap on the same spot counts after a pause.
func (f *Frame) Irreversible(label string) { f.layer.focus.irreversible = label }

// aim tells a pointer that was moved on purpose from one that is left lying, or
// is clicked again and again on one spot.
type aim struct {
	from  image.Point // where the pointer was at the last press of any button
	taken bool
	idle  int  // ticks since the last press
	spent bool // by a press on the last tick
}

const aimPause = 45 // ticks

// wait lets a tick pass in which nothing points.
func (a *aim) wait() {
	a.idle++
	if a.spent {
		a.taken, a.spent, a.idle = false, false, 0
	}
}

func (a *aim) follow(pointer image.Point, pressed, byFinger bool) {
	tremble := 4 // pixels
	if byFinger {
		tremble = 16
	}
	a.wait()
	way := pointer.Sub(a.from)
	a.taken = a.taken || max(way.X, -way.X, way.Y, -way.Y) > tremble || byFinger && a.idle > aimPause
	a.spent = pressed
	if pressed {
		a.from = pointer
	}
}
