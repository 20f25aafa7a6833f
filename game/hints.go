package game

import "image"

// Hint draws the button of an action and what it does, on a dark ground, from
// the left of r. It returns the room that is left.
func (f *Frame) Hint(r image.Rectangle, a Action, does string) image.Rectangle {
	button := f.ButtonFor(a)
	keycap, rest := CutLeft(r, f.Width(button)+8)
	f.Box("keycap", Centred(keycap, keycap.Dx(), 12))
	f.TextIn(keycap.Sub(image.Pt(0, 1)), AlignCentre, Ink0, button)
	if does == "" { // the first of two buttons that share their words
		_, rest = CutLeft(rest, 2)
		return rest
	}
	words, rest := CutLeft(rest, f.Width(does)+13)
	f.TextIn(words.Add(image.Pt(4, -1)), AlignLeft, Ink4, does)
	return rest
}
