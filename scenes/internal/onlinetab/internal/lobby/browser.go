package lobby

import (
	"image"

	"linklings/game"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// RunWelcome draws what lies behind the question of a newcomer's name.
func (page *Start) RunWelcome(f *game.Frame, card image.Rectangle) {
	card = game.Centred(card, min(card.Dx(), game.StageWidth), card.Dy())
	if page.conn.App.InBrowser() {
		drawWelcome(f, card)
	} else {
		drawPoster(f, card, f.T("online.poster.title"), f.T("online.poster.name"))
	}
}

// RunInBrowser draws the page for a browser that is not connected. It can reach
// only the relay that served it.
func (page *Start) RunInBrowser(f *game.Frame, card image.Rectangle) {
	if card.Dx() >= widgets.WideCard {
		var poster image.Rectangle
		poster, card = game.CutRight(card, card.Dx()*5/12)
		card.Max.X -= 8
		drawWelcome(f, poster)
	}
	f.Column("start", card, func(c *game.Column) {
		page.showProblem(f, c)
		if c.Button(f.T("online.browser.connect")) {
			page.conn.Follow(f, page.conn.App.Relay)
		}
		page.ui.NameField(f, c)
		c.Heading(f.T("online.door.offline"))
		switch c.If(page.library.Arenas != nil).Buttons(f.T("online.teams"), f.T("online.replays")) {
		case 0:
			page.library.OpenTeams(f)
		case 1:
			page.library.OpenReplays(f)
		}
		page.ui.Preferences(f, c)
		c.Note(f.T("online.desktop.about"))
	})
}

func drawWelcome(f *game.Frame, r image.Rectangle) {
	drawPoster(f, r, f.T("online.browser.welcome"), f.T("online.browser.about"))
}
