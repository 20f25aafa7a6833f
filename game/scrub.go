package game

import "image"

// Scrubbed gives the x that the mouse has just moved to within r, or that a
// finger has landed on or is sliding at, for a control with places along it.
func (f *Frame) Scrubbed(r image.Rectangle) (x int, ok bool) {
	in := &f.shell.input
	if in.finger.gesture == sliding {
		return in.finger.at.X, !f.covered && in.finger.from.In(r)
	}
	return in.pointer.X, !f.covered && in.pointerMoved && in.pointer.In(r)
}
