// Package page draws the surround of a scene that the launcher leads to: a
// title, a card, and a way back.
package page

import (
	"image"

	"linklings/game"
)

const (
	headHeight = 23
	footHeight = 17
	cardWidth  = 628 // at most, as in the launcher
	wideCard   = 480
)

// Run draws a page, has body fill its card, and pops the scene on Back.
func Run(f *game.Frame, title string, body func(card image.Rectangle)) {
	if Draw(f, title, body) {
		f.Sound("ui.back")
		f.Pop()
	}
}

// Draw is [Run] for a scene that decides for itself what Back does.
func Draw(f *game.Frame, title string, body func(card image.Rectangle)) (leave bool) {
	f.Fill(f.Bounds(), game.Ink1)
	all := game.Centred(f.Bounds(), min(f.Bounds().Dx()-8, cardWidth), f.Bounds().Dy())
	head, rest := game.CutTop(all, headHeight)
	foot, card := game.CutBottom(rest, footHeight)
	back, width := "← "+f.T("launcher.hint.back"), 0
	if !f.ByTouch() { // a finger has a larger one on the bar
		width = f.Width(back) + 16
	}
	button, head := game.CutRight(head.Inset(3), width)
	f.TextIn(head.Inset(3), game.AlignLeft, game.Gold4, title)
	f.Box("panel.card", card)
	f.Hint(f.Hint(foot, game.Confirm, f.T("launcher.hint.confirm")), game.Back, f.T("launcher.hint.back"))
	body(Inside(card))
	return width > 0 && f.Button(button, back, true) || f.Pressed(game.Back)
}

// Inside is the room within a card's border.
func Inside(card image.Rectangle) image.Rectangle {
	return image.Rect(card.Min.X+7, card.Min.Y+6, card.Max.X-7, card.Max.Y-7)
}

// Split cuts a side panel of some width off a card that has room for one.
func Split(card image.Rectangle, width int) (main, side image.Rectangle, ok bool) {
	if card.Dx() < wideCard {
		return card, image.Rectangle{}, false
	}
	side, main = game.CutRight(card, min(width, card.Dx()/2))
	main.Max.X -= 6
	return main, side, true
}
