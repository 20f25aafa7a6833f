package overworld

import (
	"image"

	"linklings/game"
	"linklings/game/world"
)

// stockList lists items over a card that describes the one in focus. It
// returns the one that is pressed, if any.
func stockList(f *game.Frame, r image.Rectangle, name string, all []world.Stock, figure func(world.Stock) string) (world.Stock, bool) {
	about, list := game.CutBottom(r, 36)
	list.Max.Y -= 2
	f.Box("panel.card", list)
	f.Box("panel.paper", about)
	chosen, focused := -1, -1
	f.Column(name, list.Inset(4), func(c *game.Column) {
		if len(all) == 0 {
			c.Note(f.T("world.bag.empty"))
		}
		for i, stock := range all {
			item := c.Item(f.T("item."+stock.ID), 17)
			icon, words := game.CutLeft(item.Rect, 14)
			if !f.HasPicture(stock.Icon) {
				stock.Icon = "bag.pouch"
			}
			drawCentred(f, icon, stock.Icon, game.Look{})
			f.TextIn(words.Add(image.Pt(3, 0)), game.AlignLeft, item.Ink, f.T("item."+stock.ID))
			f.TextIn(words, game.AlignRight, item.Ink, figure(stock))
			if item.Focused {
				focused = i
			}
			if item.Pressed {
				chosen = i
			}
		}
	})
	if focused >= 0 {
		f.Paragraph(about.Min.X+8, about.Min.Y+8, world.NoteWidth, game.Ink1, f.T("about.item."+all[focused].ID))
	}
	if chosen < 0 {
		return world.Stock{}, false
	}
	return all[chosen], true
}

// A shelf keeps a page's list of items until its tab turns or something is done.
type shelf struct {
	listed     bool
	tab, deeds int
	stock      []world.Stock
}

func (sh *shelf) list(s *Scene, tab int, fetch func() []world.Stock) []world.Stock {
	if !sh.listed || sh.tab != tab || sh.deeds != s.deeds {
		*sh = shelf{true, tab, s.deeds, fetch()}
	}
	return sh.stock
}
