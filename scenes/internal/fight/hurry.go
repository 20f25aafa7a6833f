package fight

import (
	"linklings/game"
)

// hurry speeds up a link battle's turns, whose clock is running meanwhile.
type hurry struct {
	always bool
	ticks  int // left of a press's effect
}

// speedUp gives how many times faster to play this tick. A press hurries about one event.
func (h *hurry) speedUp(f *game.Frame, pressed bool) int {
	const times, ticksForAPress = 3, 12
	h.ticks = max(h.ticks-1, 0)
	if pressed {
		h.ticks = ticksForAPress
	}
	if (h.always || h.ticks > 0) && !f.Held(game.Sprint) { // which the show heeds itself
		return times
	}
	return 1
}

var hurryButton = game.Rect(mainBar.Max.X+1, 138, 19, 41)

// watchButton is for the mouse and a finger. It is no control, so that Confirm still hurries one line.
func (h *hurry) watchButton(f *game.Frame) {
	if f.ClickedIn(hurryButton) {
		f.Sound("ui.move")
		h.always = !h.always
	}
}

func (h *hurry) drawButton(f *game.Frame) {
	const high = 9
	ink := f.ButtonFace(hurryButton, game.Control{Focused: h.always || h.ticks > 0 || f.Held(game.Sprint)}, true)
	at := game.Centred(hurryButton, high+1, high).Min
	for x := range high + 1 {
		inset := x % (high/2 + 1)
		f.Fill(game.Rect(at.X+x, at.Y+inset, 1, high-2*inset), ink)
	}
}
