package describe

import (
	"image"

	"linklings/battle"
	"linklings/game"
)

// The size of a class's mark.
const MarkWidth, MarkHeight = 13, 9

// ClassName words a class, which [battle.Rules.ClassOf] gives: Physical, Special or Support.
func ClassName(f *game.Frame, class battle.Class) string {
	return f.T(f.Join("does.class.", string(class)))
}

// Mark names the picture of a class. Each has its own shape as well as its own colour.
func Mark(f *game.Frame, class battle.Class) string { return f.Join("class.", string(class)) }

// DrawMark draws a class's mark at the left of r, and returns the rest.
func DrawMark(f *game.Frame, r image.Rectangle, class battle.Class) image.Rectangle {
	mark, rest := game.CutLeft(r, MarkWidth+3)
	f.Draw(Mark(f, class), mark.Min.X, mark.Min.Y+(mark.Dy()-MarkHeight)/2)
	return rest
}

// DrawClass is [DrawMark] with the class's name after the mark.
func DrawClass(f *game.Frame, r image.Rectangle, ink game.Colour, class battle.Class) image.Rectangle {
	name := ClassName(f, class)
	words, rest := game.CutLeft(DrawMark(f, r, class), f.Width(name)+5)
	f.TextIn(words, game.AlignLeft, ink, name)
	return rest
}
