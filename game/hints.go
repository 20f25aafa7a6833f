package game

import "image"

// Hint draws the button of an action and what it does, on a dark ground, from
// the left of r. It returns the room that is left. For a finger, the action
// gets a button on the handheld's bar instead.
func (f *Frame) Hint(r image.Rectangle, a Action, does string) image.Rectangle {
	if !f.ByTouch() {
		return f.keycap(r, f.ButtonFor(a), does)
	}
	switch a {
	case Confirm:
		return f.keycap(f.keycap(r, f.T("shell.touch.tap"), does), f.T("shell.touch.hold"), f.T("shell.touch.look"))
	case Back, PreviousTab, NextTab: // the bar always has Back, and a tab is tapped
	default:
		if !f.covered {
			f.shell.handheld.hints = append(f.shell.handheld.hints, hint{a, f.layer.skin.keep(does)})
		}
	}
	return r
}

func (f *Frame) keycap(r image.Rectangle, button, does string) image.Rectangle {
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
