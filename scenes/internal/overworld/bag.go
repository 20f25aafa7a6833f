package overworld

import (
	"image"
	"slices"

	"linklings/game"
	"linklings/game/world"
)

type bagPage struct {
	fullScreen
	s      *Scene
	pocket int
	shelf  shelf
}

func countText(f *game.Frame, s world.Stock) string {
	if s.Pocket == world.Keepsakes {
		return ""
	}
	return f.T("world.bag.count", "count", f.Digits(s.Count))
}

func (p *bagPage) Run(f *game.Frame) {
	s := p.s
	page(f, f.T("world.menu.bag"), moneyText(f, s.game.State().Money), func(r image.Rectangle) {
		head, r := game.CutTop(r, 15)
		p.shelf.fill(s, p.pocket, func() []world.Stock {
			return slices.DeleteFunc(s.game.Bag(), func(stock world.Stock) bool { return int(stock.Pocket) != p.pocket })
		})
		stock, chosen := p.shelf.show(f, r, s.content.Rules, f.Join("pocket", f.Digits(p.pocket)), func(stock world.Stock) string { return countText(f, stock) })
		tabs(f, head.Add(image.Pt(0, 1)), &p.pocket,
			f.T("world.bag.medicine"), f.T("world.bag.rings"), f.T("world.bag.tools"), f.T("world.bag.keepsakes"))
		if !chosen {
			return
		}
		use := choice{f.T("world.bag.use"), func(f *game.Frame) { p.use(f, stock) }}
		give := choice{f.T("world.bag.give"), func(f *game.Frame) { p.give(f, stock) }}
		switch {
		case stock.Usable && stock.Holdable:
			offer(f, f.T("item."+stock.ID), use, give)
		case stock.Holdable:
			give.do(f)
		default:
			use.do(f)
		}
	})
}

func (p *bagPage) use(f *game.Frame, stock world.Stock) {
	s := p.s
	apply := func(f *game.Frame, slot int) {
		switch {
		case !s.allowed(f, s.game.Use(stock.ID, slot)):
		case !s.game.Free():
			f.PopTo(s)
		case stock.Target && s.game.Item(stock.ID).Count == 0:
			f.Pop()
		}
	}
	ask := func(f *game.Frame, slot int) {
		question := f.T("world.bag.really_use", "id", stock.ID)
		if stock.Target {
			question = f.T("world.bag.really_use_on", "id", stock.ID, "name", creatureName(f, s.game.State().Party[slot]))
		}
		if !stock.Usable || stock.Target && !s.game.Suits(stock.ID, slot) {
			apply(f, slot) // for the reason
			return
		}
		f.Push(game.Ask(question, f.T("world.bag.use"), func(f *game.Frame) { apply(f, slot) }))
	}
	if !stock.Target {
		ask(f, 0)
		return
	}
	f.Push(&partyPage{
		s: s, title: f.T("world.bag.use_on", "id", stock.ID), picked: ask,
		suits: func(slot int) bool { return s.game.Suits(stock.ID, slot) },
	})
}

func (p *bagPage) give(f *game.Frame, stock world.Stock) {
	s := p.s
	f.Push(&partyPage{s: s, title: f.T("world.bag.give_to", "id", stock.ID), picked: func(f *game.Frame, slot int) {
		holder := s.game.State().Party[slot]
		s.withJournal(f, holder, func(f *game.Frame) {
			if s.allowed(f, s.game.Hold(stock.ID, slot)) {
				f.Toast(f.T("world.bag.holding", "name", creatureName(f, holder), "id", stock.ID))
				f.Pop()
			}
		})
	}})
}
