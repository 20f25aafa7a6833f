package overworld

import (
	"image"

	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/describe"
)

// hintsPage is the catalogue's page on how a species evolves, and where and when it is met.
type hintsPage struct {
	fullScreen
	species   string
	evolution string
	origin    string // in place of haunts
	haunts    []hauntRow
	about     describe.Box
}

type hauntRow struct {
	place, list, listIcon, hours, hoursIcon string
	visited                                 bool
}

func newHintsPage(f *game.Frame, g *world.Adventure, species string) *hintsPage {
	p := &hintsPage{species: species, evolution: describe.Text(f, g.EvolutionHints(species))}
	if origin, instead := g.Origin(species); instead {
		p.origin = origin.Text(f.T)
		if g.Data().Species[species].Elsewhere {
			p.origin = f.T("hint.trade_for_it")
		}
	}
	for _, haunt := range g.Haunts(species) {
		p.haunts = append(p.haunts, wordHaunt(f, haunt))
	}
	return p
}

func wordHaunt(f *game.Frame, haunt world.Haunt) hauntRow {
	row := hauntRow{place: f.T("hint.unvisited"), hours: f.T("hint.hours." + string(haunt.Hours)), visited: haunt.Map != ""}
	if row.visited {
		row.place = f.T("map." + haunt.Map)
	}
	switch haunt.List {
	case "grass", "rubble", "water", "rod":
		row.list, row.listIcon = f.T("hint.list."+haunt.List), "haunt."+haunt.List
	default: // a mod's own
		row.list, row.listIcon = f.T("hint.list.other"), "haunt.grass"
	}
	switch haunt.Hours {
	case world.ByNight, world.MostlyNight:
		row.hoursIcon = "haunt.night"
	case world.ByDay, world.MostlyDay:
		row.hoursIcon = "haunt.day"
	case world.Sometimes:
		row.hoursIcon = "haunt.sometimes"
	case world.AnyTime:
		row.hoursIcon = "haunt.any"
	}
	return row
}

func (p *hintsPage) Run(f *game.Frame) {
	page(f, speciesName(f, p.species), "", func(r image.Rectangle) {
		top, list := game.CutTop(r, 50)
		list.Min.Y += 2
		f.Box("panel.card", top)
		f.Box("panel.card", list)
		window, words := game.CutLeft(top.Inset(5), 40)
		drawWindow(f, window)
		drawCentred(f, window, f.Join(f.Figure(p.species), ".icon"), game.Look{})
		words.Min = words.Min.Add(image.Pt(7, 2))
		p.about.Draw(f, words, game.Ink1, p.evolution)
		f.Column("haunts", list.Inset(4), func(c *game.Column) {
			if p.origin != "" {
				c.Note(p.origin)
			}
			for i := range p.haunts {
				p.haunts[i].show(f, c)
			}
		})
	})
}

func (row *hauntRow) show(f *game.Frame, c *game.Column) {
	item := c.Item(f.Join(row.place, " ", row.list, " ", row.hours), 17)
	rest, ink := item.Rect, item.Ink
	field := func(width int, icon, words string) {
		var cell image.Rectangle
		cell, rest = game.CutRight(rest, width)
		mark, cell := game.CutLeft(cell, 15)
		drawCentred(f, mark, icon, game.Look{})
		f.TextIn(cell.Add(image.Pt(1, 0)), game.AlignLeft, item.Ink, words)
	}
	field(90, row.hoursIcon, row.hours)
	field(68, row.listIcon, row.list)
	if !row.visited {
		ink = item.Dim
	}
	f.TextIn(rest, game.AlignLeft, ink, row.place)
}
