package overworld

import (
	"image"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
)

// boxPage shows the party above one storage box.
type boxPage struct {
	fullScreen
	s       *Scene
	box     int
	carried *world.Slot // the creature being moved
}

func (p *boxPage) Run(f *game.Frame) {
	title := f.T("world.boxes.title")
	if p.carried != nil {
		title = f.T("world.boxes.where", "name", creatureName(f, p.creature(*p.carried)))
		if f.Pressed(game.Back) {
			p.carried = nil
		}
	}
	state := p.s.game.State()
	count := max(world.BoxCount, len(state.Boxes))
	p.box = (p.box + pressed(f, game.NextTab) - pressed(f, game.PreviousTab) + count) % count
	page(f, title, "", func(r image.Rectangle) {
		top, r := game.CutTop(r, 34)
		party, about := game.CutLeft(top, 6*33)
		picker, grid := game.CutTop(r, 22)
		for i := range battle.MaxParty {
			p.cell(f, game.Cell(party, 6, 1, 1, i), about, world.Slot{Box: world.InParty, Index: i})
		}
		var names []string
		for i := range count {
			names = append(names, f.T("world.boxes.box", "box", f.Digits(i+1), "count", fraction(f, len(state.Box(i)), world.BoxSize)))
		}
		f.Column("box", game.Centred(picker, picker.Dx(), 17), func(c *game.Column) { c.Choice(f.T("world.boxes.showing"), names, &p.box) })
		for i := range world.BoxSize {
			p.cell(f, game.Cell(grid, 10, 3, 1, i), about, world.Slot{Box: p.box, Index: i})
		}
	})
}

func (p *boxPage) creature(at world.Slot) battle.Creature {
	return p.s.game.State().Box(at.Box)[at.Index]
}

func (p *boxPage) cell(f *game.Frame, r, about image.Rectangle, at world.Slot) {
	s := p.s
	filled, label := at.Index < len(s.game.State().Box(at.Box)), "box "
	if at.Box == world.InParty {
		label = "party "
	}
	item := f.Item(r, f.Join(label, f.Digits(at.Index+1)), true)
	if filled {
		c, look := p.creature(at), game.Look{}
		if p.carried != nil && *p.carried == at {
			look.Fade = 170
		}
		standing := levelText(f, c.Level)
		if s.game.State().Rests(c) {
			look.Fade, standing = 140, f.T("challenge.resting")
		}
		drawCentred(f, r, s.picture(c, ".icon"), look)
		if item.Focused {
			name, level := game.CutTop(game.Rect(about.Min.X+6, about.Min.Y+4, about.Dx()-6, 26), game.LineHeight)
			f.TextIn(name, game.AlignLeft, game.Snow3, creatureName(f, c))
			f.TextIn(level, game.AlignLeft, game.Ink4, standing)
		}
	}
	switch {
	case !item.Pressed:
	case p.carried != nil:
		if s.allowed(f, s.game.Move(*p.carried, at)) {
			p.carried = nil
		}
	case filled:
		p.manage(f, at)
	}
}

func (p *boxPage) manage(f *game.Frame, at world.Slot) {
	s, name := p.s, creatureName(f, p.creature(at))
	key, across := "world.boxes.withdraw", world.Slot{Box: world.InParty, Index: battle.MaxParty}
	if at.Box == world.InParty {
		key, across = "world.boxes.deposit", world.Slot{Box: p.box, Index: world.BoxSize}
	}
	offer(f, name,
		choice{f.T(key), func(f *game.Frame) { s.allowed(f, s.game.Move(at, across)) }},
		choice{f.T("world.boxes.move"), func(*game.Frame) { p.carried = &at }},
		choice{f.T("world.party.summary"), func(f *game.Frame) { f.Push(&summaryPage{s: s, at: at}) }},
		choice{f.T("world.boxes.release"), func(f *game.Frame) {
			f.Push(game.Ask(f.T("world.boxes.sure", "name", name), f.T("world.boxes.release"), func(f *game.Frame) {
				s.withJournal(f, p.creature(at), func(f *game.Frame) {
					if s.allowed(f, s.game.Release(at)) {
						f.Toast(f.T("world.boxes.released", "name", name))
					}
				})
			}))
		}})
}
