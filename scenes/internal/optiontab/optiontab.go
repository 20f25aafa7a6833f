// Package optiontab shows the player's options: as the launcher's OPTIONS tab,
// and as a dialog for the start menu.
package optiontab

import (
	"image"

	"linklings/game"
	"linklings/loader"
	"linklings/scenes/internal/app"
)

// A Tab is the launcher's OPTIONS tab.
type Tab struct {
	form form
}

// New makes the tab.
func New(a *app.App) *Tab { return &Tab{form{app: a}} }

// Dialog makes an overlay with the options, for a game that is played with content.
func Dialog(f *game.Frame, a *app.App, content *loader.Content) game.Scene {
	form := &form{app: a}
	return game.Dialog(f.T("options.title"), func(f *game.Frame, c *game.Column) { form.run(f, c, content) })
}

// Run draws the options in the launcher's card, beside or above a word on the
// one in focus.
func (t *Tab) Run(f *game.Frame, card image.Rectangle) {
	const wide, sideWidth = 480, 220
	help, list := game.CutBottom(card, max(2, f.Height(t.form.help, card.Dx()-2))+5)
	if card.Dx() >= wide {
		help, list = game.CutRight(card, sideWidth)
		list.Max.X -= 8
	}
	f.Column("options", list, func(c *game.Column) {
		t.form.run(f, c, t.form.app.Content)
		if !t.form.app.InBrowser() && c.Link(t.form.label(f, "options.folder"), f.T("options.copy")) {
			f.Copy(t.form.app.Store.Dir())
		}
	})
	if card.Dx() >= wide {
		t.drawGuide(f, help)
		return
	}
	f.Fill(game.Rect(help.Min.X, help.Min.Y+2, help.Dx(), 1), game.Cream2)
	f.Clip(help, func() { f.Paragraph(help.Min.X+1, help.Min.Y+7, help.Dx()-2, game.Ink2, t.form.help) })
}

// drawGuide has a creature speak the help.
func (t *Tab) drawGuide(f *game.Frame, r image.Rectangle) {
	const guide, zoom, padding = "sploop", 2, 9
	f.Fill(r, game.Foam3.Alpha(110))
	size := f.Picture(guide).Rect.Size().Mul(zoom)
	stand, bubble := game.CutBottom(r.Inset(6), size.Y+4)
	bubble, _ = game.CutTop(bubble, f.Height(t.form.help, bubble.Dx()-2*padding)+2*padding-4)
	f.Clip(r, func() {
		f.DrawWith(guide, stand.Min.X+(stand.Dx()-size.X)/2, stand.Min.Y, game.Look{Zoom: zoom})
		if t.form.help != "" {
			f.Box("panel.paper", bubble)
			f.Paragraph(bubble.Min.X+padding, bubble.Min.Y+padding+1, bubble.Dx()-2*padding, game.Ink1, t.form.help)
		}
	})
}
