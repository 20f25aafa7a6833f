package overworld

import (
	"image"

	"linklings/game"
	"linklings/game/world"
)

// wardrobePage lists every reward, to put on or take off, beside the player as they look.
type wardrobePage struct {
	fullScreen
	s     *Scene
	shown string // the reward in focus
}

func (p *wardrobePage) Run(f *game.Frame) {
	all, owned := p.s.game.Milestones(), 0
	for _, m := range all {
		if m.Owned {
			owned++
		}
	}
	page(f, f.T("club.wardrobe.title"), fraction(f, owned, len(all)), func(r image.Rectangle) {
		about, r := game.CutBottom(r, line+2)
		r.Max.Y -= 2
		list, mirror := game.CutLeft(r, 170)
		list.Max.X -= 3
		f.Column("rewards", list, func(c *game.Column) {
			for _, kind := range [...]string{world.Hat, world.Scarf, world.Cape, world.Title, world.Trophy} {
				p.section(f, c, kind, all)
			}
		})
		p.drawMirror(f, mirror)
		if p.shown != "" {
			f.TextIn(about.Add(image.Pt(3, 1)), game.AlignLeft, game.Snow3, f.T(f.Join("about.reward.", p.shown)))
		}
	})
}

func (p *wardrobePage) section(f *game.Frame, c *game.Column, kind string, all []world.Milestone) {
	headed := false
	for _, m := range all {
		if m.Kind != kind {
			continue
		}
		if !headed {
			headed = true
			f.TextIn(c.Row(line).Add(image.Pt(3, 0)), game.AlignLeft, game.Ink4, f.T(f.Join("club.wardrobe.kind.", kind)))
		}
		p.row(f, c, m)
	}
}

func (p *wardrobePage) row(f *game.Frame, c *game.Column, m world.Milestone) {
	name := f.T(f.Join("reward.", m.ID))
	item := c.Item(name, f.RowHeight())
	ink, mark := game.Ink3, game.Ink3
	if m.Owned {
		ink, mark = item.Ink, stampInk(m.Kind)
	} else if item.Focused {
		ink, mark = item.Dim, item.Dim
	}
	icon, words := game.CutLeft(item.Rect, 11)
	drawCentred(f, icon, f.Join("club.stamp.", m.Kind), game.Look{Cover: mark})
	status := rewardStatus(f, m)
	right, words := game.CutRight(words, f.Width(status)+2)
	words.Min.X += 4
	f.TextIn(words, game.AlignLeft, ink, name)
	f.TextIn(right, game.AlignRight, item.Dim, status)
	if item.Focused {
		p.shown = m.ID
	}
	switch {
	case !item.Pressed:
	case m.Owned && m.Kind != world.Trophy:
		p.s.allowed(f, p.s.game.Wear(m.ID, !m.Worn))
	case m.Due && !m.Owned:
		f.Toast(f.T("club.card.due"))
	default:
		f.Sound("ui.refuse")
	}
}

func rewardStatus(f *game.Frame, m world.Milestone) string {
	switch {
	case m.Worn:
		return f.T("club.wardrobe.worn")
	case m.Owned && m.Kind == world.Trophy:
		return f.T("club.wardrobe.at_home")
	case m.Owned:
		return ""
	case m.Due:
		return f.T("club.wardrobe.due")
	case m.Need > 0:
		return fraction(f, m.Have, m.Need)
	}
	return ""
}

func (p *wardrobePage) drawMirror(f *game.Frame, r image.Rectangle) {
	const strideTicks = 12
	outfit := p.s.game.Outfit()
	f.Box("panel.card", r)
	portrait, r := game.CutTop(r.Inset(6), 78)
	drawFigure(f, portrait, outfit)
	title, r := game.CutBottom(r, line+2)
	words := p.s.game.State().Name
	if outfit.Title != "" {
		words = f.T(f.Join("reward.", outfit.Title))
	}
	f.TextIn(title, game.AlignCentre, game.Plum2, words)
	column := 0
	if p.s.app.Options.Animations {
		column = [...]int{0, 1, 0, 2}[f.Ticks()/strideTicks%4]
	}
	for row := range 4 {
		cell := game.Cell(r, 4, 1, 0, row)
		drawWalker(f, image.Pt((cell.Min.X+cell.Max.X)/2, cell.Max.Y-4), outfit, image.Pt(column, row), 1)
	}
}
