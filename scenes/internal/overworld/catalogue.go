package overworld

import (
	"image"
	"strings"

	"linklings/game"
	"linklings/game/world"
)

// cataloguePage lists every species: a blank until it is seen, a picture until it is caught.
type cataloguePage struct {
	fullScreen
	s       *Scene
	species []string
	homes   map[string]string // worded, by species
}

func (s *Scene) catalogue() cataloguePage {
	return cataloguePage{s: s, species: s.game.Species(), homes: map[string]string{}}
}

func (p *cataloguePage) tally() (caught, seen int) {
	state := p.s.game.State()
	for _, id := range p.species {
		if state.Caught[id] {
			caught++
		}
		if state.Seen[id] {
			seen++
		}
	}
	return caught, seen
}

func (p *cataloguePage) Run(f *game.Frame) {
	state := p.s.game.State()
	caught, seen := p.tally()
	tally := f.T("world.catalogue.tally", "seen", f.Digits(seen), "caught", fraction(f, caught, len(p.species)))
	page(f, f.T("world.menu.catalogue"), tally, func(r image.Rectangle) {
		card, list := game.CutRight(r, world.EntryWidth+12)
		list.Max.X -= 2
		f.Box("panel.card", card)
		focused := ""
		f.Column("species", list, func(c *game.Column) {
			for i, id := range p.species {
				label := f.Join(threeDigits(f, i+1), " ")
				if state.Seen[id] {
					label = f.Join(label, speciesName(f, id))
				}
				item := c.Item(label, 17)
				f.TextIn(item.Rect, game.AlignLeft, item.Ink, label)
				if mark, _ := game.CutRight(item.Rect, 10); state.Caught[id] {
					drawCentred(f, mark, "bag.ring", game.Look{})
				}
				if item.Focused {
					focused = id
				}
				if item.Pressed && state.Seen[id] {
					f.Sound("cry." + id)
					f.Push(newHintsPage(f, p.s.game, id))
				}
			}
		})
		p.entry(f, card.Inset(6), focused)
	})
}

func (p *cataloguePage) entry(f *game.Frame, r image.Rectangle, id string) {
	g := p.s.game
	top, r := game.CutTop(r, 74)
	window, facts := game.CutLeft(top, 78)
	drawWindow(f, window)
	facts.Min.X += 6
	next := func() (row image.Rectangle) { row, facts = game.CutTop(facts, 14); return row }
	where, _ := game.CutBottom(r, line)
	if !g.State().Seen[id] {
		if g.Data().Species[id].Elsewhere {
			f.TextIn(where, game.AlignLeft, game.Gold1, p.where(f, id))
		}
		f.TextIn(window, game.AlignCentre, game.Foam1, "?")
		f.TextIn(next(), game.AlignLeft, game.Ink2, f.T("world.catalogue.unseen"))
		return
	}
	drawCentred(f, window, f.Figure(id), game.Look{})
	f.TextIn(next(), game.AlignLeft, game.Ink0, speciesName(f, id))
	species, _ := p.s.content.Rules.Species(id)
	for _, kind := range species.Types {
		drawType(f, next(), game.Ink1, kind, f.T("type."+kind))
	}
	f.TextIn(where, game.AlignLeft, game.Gold1, p.where(f, id))
	if !g.State().Caught[id] {
		f.Paragraph(r.Min.X, r.Min.Y+6, world.EntryWidth, game.Ink2, f.T("world.catalogue.uncaught"))
		return
	}
	if size := g.Data().Species[id]; size.Height > 0 {
		f.TextIn(next(), game.AlignLeft, game.Ink2, f.T("world.catalogue.height", "cm", f.Digits(size.Height)))
		f.TextIn(next(), game.AlignLeft, game.Ink2, f.T("world.catalogue.weight", "kg", f.Digits(size.Weight/10), "tenths", f.Digits(size.Weight%10)))
	}
	f.Paragraph(r.Min.X, r.Min.Y+6, world.EntryWidth, game.Ink1, f.T("about.species."+id))
}

func (p *cataloguePage) where(f *game.Frame, id string) string {
	if p.homes[id] == "" {
		p.homes[id] = p.findHomes(f, id)
	}
	return p.homes[id]
}

func (p *cataloguePage) findHomes(f *game.Frame, id string) string {
	if origin, instead := p.s.game.Origin(id); instead {
		return origin.Text(f.T)
	}
	var names []string
	for _, place := range p.s.game.KnownHabitats(id) {
		names = append(names, f.T("map."+place))
	}
	if names == nil {
		return f.T("world.catalogue.unfound")
	}
	return f.T("world.catalogue.lives", "places", strings.Join(names, ", "))
}
