package overworld

import (
	"image"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/describe"
)

// show lists the items over a card that describes the one in focus. It
// returns the one that is pressed, if any.
func (sh *shelf) show(f *game.Frame, r image.Rectangle, rules *battle.Rules, name string, figure func(world.Stock) string) (world.Stock, bool) {
	all := sh.stock
	about, list := game.CutBottom(r, 45)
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
		sh.about.Draw(f, game.Centred(about, world.NoteWidth, 3*describe.TightLine), game.Ink1, describeStock(f, rules, all[focused]))
	}
	if chosen < 0 {
		return world.Stock{}, false
	}
	return all[chosen], true
}

// describeStock follows what an item does with what the move that it teaches does.
func describeStock(f *game.Frame, rules *battle.Rules, stock world.Stock) string {
	text := describe.Stock(f, stock)
	move, teaches := rules.Move(stock.Teaches())
	if !teaches {
		return text
	}
	return f.Join(text, "\n", moveKind(f, rules, move), " · ", moveFigures(f, move), " · ", describe.MoveInBrief(f, rules, rules.DefaultRuleset(), move.ID))
}

// A shelf keeps a page's list of items until its tab turns or something is done.
type shelf struct {
	listed     bool
	tab, deeds int
	stock      []world.Stock
	about      describe.Box
}

func (sh *shelf) fill(s *Scene, tab int, fetch func() []world.Stock) {
	if !sh.listed || sh.tab != tab || sh.deeds != s.deeds {
		*sh = shelf{listed: true, tab: tab, deeds: s.deeds, stock: fetch()}
	}
}
