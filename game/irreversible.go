package game

import "image"

// Irreversible says that pressing the control with this label, which is yet to
// be declared on this tick, cannot be undone. No run of one button can then
// press it: the focus never falls on it by itself and leaves it after a press,
// and a click counts only if the pointer has moved since the last press.
func (f *Frame) Irreversible(label string) { f.layer.focus.irreversible = label }

// aim tells a pointer that was moved on purpose from one that is left lying, or
// is clicked again and again on one spot.
type aim struct {
	from  image.Point // where the pointer was at the last press of any button
	taken bool
	spent bool // by a press on the last tick
}

func (a *aim) follow(pointer image.Point, pressed bool) {
	const tremble = 4 // pixels
	if a.spent {
		a.taken = false
	}
	way := pointer.Sub(a.from)
	a.taken = a.taken || max(way.X, -way.X, way.Y, -way.Y) > tremble
	a.spent = pressed
	if pressed {
		a.from = pointer
	}
}
