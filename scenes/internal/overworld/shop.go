package overworld

import (
	"image"
	"slices"

	"linklings/game"
	"linklings/game/world"
)

type shopPage struct {
	fullScreen
	s     *Scene
	tab   int
	shelf shelf
}

func (p *shopPage) Run(f *game.Frame) {
	g := p.s.game
	page(f, f.T("world.shop.title"), moneyText(f, g.State().Money), func(r image.Rectangle) {
		head, r := game.CutTop(r, 15)
		selling := p.tab == 1
		p.shelf.fill(p.s, p.tab, func() []world.Stock {
			if selling {
				return slices.DeleteFunc(g.Bag(), func(s world.Stock) bool { return s.Worth() <= 0 })
			}
			return g.Wares()
		})
		price := func(s world.Stock) int { return s.Price }
		if selling {
			price = world.Stock.Worth
		}
		stock, chosen := p.shelf.show(f, r, p.s.content.Rules, f.Join("shop", f.Digits(p.tab)), func(s world.Stock) string { return moneyText(f, price(s)) })
		tabs(f, head.Add(image.Pt(0, 1)), &p.tab, f.T("world.shop.buy"), f.T("world.shop.sell"))
		switch {
		case !chosen:
		case selling:
			p.askQuantity(f, stock, "world.shop.sell_for", stock.Count, price(stock), g.Sell)
		case g.Affordable(stock) == 0:
			p.s.allowed(f, g.Buy(stock.ID, 1)) // for the reason
		default:
			p.askQuantity(f, stock, "world.shop.buy_for", g.Affordable(stock), price(stock), g.Buy)
		}
	})
}

// askQuantity asks how many.
func (p *shopPage) askQuantity(f *game.Frame, stock world.Stock, key string, most, price int, deal func(string, int) error) {
	count := 1
	f.Push(game.Dialog(f.T("item."+stock.ID), func(f *game.Frame, c *game.Column) {
		c.Note(f.T("world.shop.have", "count", f.Digits(stock.Count)))
		c.Number(f.T("world.shop.how_many"), &count, 1, most, 1)
		label := f.T(key, "money", f.Digits(count*price))
		f.Irreversible(label)
		if c.Button(label) && p.s.allowed(f, deal(stock.ID, count)) {
			f.Sound("coin")
			f.Pop()
		}
	}))
}
