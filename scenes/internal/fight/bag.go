package fight

import (
	"image"
	"slices"

	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/describe"
)

// pockets are those whose items can be used in a battle, in the order of the bag's own page.
var pockets = [...]struct {
	world.Pocket
	label string
}{{world.Medicine, "world.bag.medicine"}, {world.Rings, "world.bag.rings"}, {world.Tools, "world.bag.tools"}}

// calmTicks is the pause that tells a meant press from one of a run.
const calmTicks = 15

// bagPage is the bag in a battle: pockets, under a button that throws the last ring again.
type bagPage struct {
	fight  *scene
	feed   *adventureFeed
	items  []world.Stock
	again  world.Stock // the last ring, if there is one to throw
	opened bool
	calm   int // ticks since it opened, or since a press came too soon
}

func newBagPage(s *scene, feed *adventureFeed) *bagPage {
	p := &bagPage{fight: s, feed: feed, items: feed.encounter.Items()}
	p.again, _ = feed.encounter.LastRing()
	return p
}

func (*bagPage) Surface() game.Surface { return game.Overlay }

func (p *bagPage) Run(f *game.Frame) {
	p.calm++
	if f.Pressed(game.Back) {
		f.Sound("ui.back")
		f.Pop()
		return
	}
	p.turnPocket(f)
	f.Fill(f.Bounds(), game.Ink1)
	head, rest := game.CutTop(f.Bounds().Inset(3), f.RowHeight())
	rest.Min.Y += 3
	tabs, list := game.CutTop(rest, f.RowHeight())
	f.Box("panel.card", list)
	p.tabs(f, tabs)
	back, head := game.CutRight(head, 62)
	if f.Button(back, f.T("shell.cancel"), true) {
		f.Pop()
		return
	}
	title, head := game.CutLeft(head, 60)
	f.Draw("icon.bag", title.Min.X+4, title.Min.Y+(title.Dy()-9)/2)
	f.TextIn(title.Add(image.Pt(17, 0)), game.AlignLeft, game.Gold3, f.T("fight.bag"))
	head.Max.X -= 3
	if p.again.Count > 0 && p.againButton(f, head) {
		p.use(f, p.again)
		return
	}
	p.opened = true
	chosen := p.list(f, list.Inset(4))
	if chosen >= 0 {
		p.use(f, p.items[chosen])
	}
}

func (p *bagPage) turnPocket(f *game.Frame) {
	turn := 0
	switch {
	case f.Repeated(game.Right), f.Repeated(game.NextTab):
		turn = 1
	case f.Repeated(game.Left), f.Repeated(game.PreviousTab):
		turn = len(pockets) - 1
	default:
		return
	}
	p.feed.pocket = (p.feed.pocket + turn) % len(pockets)
	f.Sound("ui.move")
	f.Focus(f.T(pockets[p.feed.pocket].label))
}

func (p *bagPage) tabs(f *game.Frame, r image.Rectangle) {
	f.DrawWith("arrow", r.Min.X+1, r.Min.Y+r.Dy()/2-4, game.Look{Flip: true, Cover: game.Gold3})
	f.DrawWith("arrow", r.Max.X-5, r.Min.Y+r.Dy()/2-4, game.Look{Cover: game.Gold3})
	r.Min.X, r.Max.X = r.Min.X+8, r.Max.X-8
	for i, pocket := range pockets {
		cell, label := game.Cell(r, len(pockets), 1, 2, i), f.T(pocket.label)
		state := f.Control(cell, label, true)
		if state.Pressed {
			p.feed.pocket = i
		}
		if i == p.feed.pocket && !p.opened {
			f.Focus(label)
		}
		box, ink := "tab", game.Ink4
		switch {
		case state.Focused:
			box, ink = "button.on", game.Gold0
		case i == p.feed.pocket:
			box, ink = "tab.open", game.Ink0
		}
		f.Box(box, cell)
		f.TextIn(cell, game.AlignCentre, ink, label)
	}
}

// againButton has the focus as the bag opens. So that a run of presses spends
// no ring, it heeds only one that comes after a pause.
func (p *bagPage) againButton(f *game.Frame, r image.Rectangle) (pressed bool) {
	label := f.T("fight.throw_again", "id", p.again.ID)
	if p.calm < calmTicks && (f.Focused() == label || !p.opened) && f.Pressed(game.Confirm) {
		p.calm = 0
	}
	if !p.opened {
		f.Focus(label)
	}
	f.Irreversible(label)
	state := f.Control(r, label, true)
	drawStock(f, game.Rect(r.Min.X+5, r.Min.Y+(r.Dy()-12)/2, r.Dx()-11, 12), f.ButtonFace(r, state, true), p.again, label)
	return state.Pressed
}

// list shows the open pocket, and returns the index of the item that is pressed, or -1.
func (p *bagPage) list(f *game.Frame, r image.Rectangle) (chosen int) {
	pocket := pockets[p.feed.pocket]
	inPocket := func(stock world.Stock) bool { return stock.Pocket == pocket.Pocket }
	chosen = -1
	f.Column(pocket.label, r, func(c *game.Column) {
		if !slices.ContainsFunc(p.items, inPocket) {
			c.Space(3)
			c.Note(f.T("fight.empty_pocket"))
		}
		for i, stock := range p.items {
			if inPocket(stock) && bagRow(f, c, stock) {
				chosen = i
			}
		}
	})
	return chosen
}

const stockIconWidth = 17

func bagRow(f *game.Frame, c *game.Column, stock world.Stock) (pressed bool) {
	const margins = 12
	name, about := f.T("item."+stock.ID), describe.Stock(f, stock)
	width := c.Width() - stockIconWidth - margins
	f.Irreversible(name)
	item := c.Item(name, 16+f.Height(about, width))
	top, bottom := game.CutTop(item.Rect, 12)
	drawStock(f, top.Add(image.Pt(0, 1)), item.Ink, stock, name)
	f.Paragraph(bottom.Min.X+stockIconWidth, bottom.Min.Y+2, width, item.Dim, about)
	return item.Pressed
}

// drawStock draws an item's icon, some words and its count on one line.
func drawStock(f *game.Frame, r image.Rectangle, ink game.Colour, stock world.Stock, words string) {
	icon, r := game.CutLeft(r, stockIconWidth)
	picture := stock.Icon
	if !f.HasPicture(picture) {
		picture = "bag.pouch"
	}
	size := f.Picture(picture).Rect.Size()
	at := game.Centred(icon, size.X, size.Y).Min
	f.Draw(picture, at.X-2, at.Y)
	count := f.T("world.bag.count", "count", f.Digits(stock.Count))
	figure, r := game.CutRight(r, f.Width(count)+3)
	f.TextIn(r, game.AlignLeft, ink, words)
	f.TextIn(figure, game.AlignRight, ink, count)
}

func (p *bagPage) use(f *game.Frame, stock world.Stock) {
	f.Pop()
	use := func(f *game.Frame, slot int) {
		p.feed.act(f, func() error { return p.feed.encounter.Use(stock.ID, slot) })
	}
	if stock.Target {
		f.Push(&teamPage{fight: p.fight, side: p.fight.Side, give: use})
		return
	}
	p.fight.ringIcon = stock.Icon
	use(f, 0)
}
