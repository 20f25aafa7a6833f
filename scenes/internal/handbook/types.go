package handbook

import (
	"cmp"
	"image"
	"slices"
	"unicode/utf8"

	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/describe"
)

const (
	badgeSize     = 9
	leastCell     = 13 // wide
	namedCell     = 34 // from here, a column's name fits over it
	mostCell      = 44
	rowNamesWidth = 62
)

func (b *book) types(s sheet) {
	f, all := s.f, b.rules.Dataset().Types
	// A mod can have more types than fit across, and then the chart comes in parts.
	fit := max(1, (s.c.Width()-rowNamesWidth)/leastCell)
	parts := (len(all) + fit - 1) / fit
	across := (len(all) + parts - 1) / parts
	for defenders := range slices.Chunk(all, across) {
		b.chart(s, defenders, min((s.c.Width()-rowNamesWidth)/across, mostCell))
		s.c.Space(2)
	}
	legend(s)
	s.note("handbook.types.help")

	s.heading("handbook.types.each")
	for _, t := range all {
		text := b.worded(f, f.Join("type ", t.ID), func() battle.Description { return b.rules.DescribeType(t.ID) })
		name := drawType(f, s.entry(cmp.Or(text, f.T("handbook.types.even"))), game.Sea1, t.ID)
		describe.DrawClass(f, name, game.Ink2, battle.Class(t.Category))
	}
}

// chart draws how every type fares against some.
func (b *book) chart(s sheet, defenders []battle.Type, cellWidth int) {
	f, attackers := s.f, b.rules.Dataset().Types
	headHeight := badgeSize + 3
	if cellWidth >= namedCell {
		headHeight += describe.TightLine
	}
	rowHeight := max(describe.TightLine, min((s.view.Dy()-headHeight-2*game.LineHeight-12)/len(attackers), cellWidth, 20))
	head, rows := game.CutTop(s.c.Row(headHeight+len(attackers)*rowHeight), headHeight)
	cell := func(row image.Rectangle, column int) image.Rectangle {
		return game.Rect(row.Min.X+rowNamesWidth+column*cellWidth, row.Min.Y, cellWidth-1, row.Dy()-1)
	}
	for n, attacker := range attackers {
		row := game.Cell(rows, 1, len(attackers), 0, n)
		if !row.Overlaps(s.view) {
			continue
		}
		drawType(f, game.Rect(row.Min.X, row.Min.Y, rowNamesWidth-1, row.Dy()-1), game.Ink0, attacker.ID)
		ground := [...]game.Colour{game.Cream3, game.Cream2.Alpha(110)}[n%2]
		for i, defender := range defenders {
			drawMatchup(f, cell(row, i), ground, b.rules.Effectiveness(attacker.ID, []string{defender.ID}))
		}
	}
	// The head stays in sight while any of its rows is.
	head = head.Add(image.Pt(0, max(0, min(s.view.Min.Y, rows.Max.Y-headHeight)-head.Min.Y)))
	f.Fill(head, game.Cream4)
	corner, _ := game.CutLeft(head, rowNamesWidth)
	f.TextIn(corner, game.AlignLeft, game.Ink2, f.T("handbook.types.corner"))
	for i, t := range defenders {
		badge, name := game.CutTop(cell(head, i), badgeSize+2)
		drawBadge(f, game.Centred(badge, badgeSize, badgeSize), t.ID)
		if cellWidth >= namedCell {
			f.TextIn(name, game.AlignCentre, game.Ink0, typeName(f, t.ID))
		}
	}
}

// drawMatchup fills a cell. It has a figure as well as a colour, unless the damage is ordinary.
func drawMatchup(f *game.Frame, r image.Rectangle, ground game.Colour, percent int) {
	figure := ""
	switch {
	case percent == 0:
		ground, figure = game.Ink0, "0"
	case percent < 100:
		ground, figure = game.Flame1, "½"
	case percent > 100:
		ground, figure = game.Moss1, "2"
	}
	f.Fill(r, ground)
	f.TextIn(r.Add(image.Pt(1, 0)), game.AlignCentre, game.Snow4, figure)
}

func legend(s sheet) {
	row := s.c.Row(describe.TightLine)
	for _, entry := range [...]struct {
		key     string
		percent int
	}{{"handbook.types.double", 200}, {"handbook.types.half", 50}, {"handbook.types.nothing", 0}} {
		name := s.f.T(entry.key)
		drawMatchup(s.f, game.Rect(row.Min.X+1, row.Min.Y, leastCell, row.Dy()), 0, entry.percent)
		row.Min.X = s.f.Text(row.Min.X+leastCell+5, row.Min.Y+2, game.Ink1, name) + 10
	}
}

func typeName(f *game.Frame, id string) string { return f.T("does.name.type", "id", id) }

// drawType draws a type's badge and name at the left of r, and returns the rest.
func drawType(f *game.Frame, r image.Rectangle, ink game.Colour, id string) image.Rectangle {
	badge, r := game.CutLeft(r, badgeSize+3)
	drawBadge(f, game.Rect(badge.Min.X, badge.Min.Y+(badge.Dy()-badgeSize)/2, badgeSize, badgeSize), id)
	name := typeName(f, id)
	f.TextIn(r, game.AlignLeft, ink, name)
	_, r = game.CutLeft(r, max(f.Width(name)+5, 38))
	return r
}

// drawBadge stands a type's initial in for a badge that a mod has not drawn.
func drawBadge(f *game.Frame, r image.Rectangle, id string) {
	if picture := f.Join("badge.", id); f.HasPicture(picture) {
		f.Draw(picture, r.Min.X, r.Min.Y)
		return
	}
	name := typeName(f, id)
	_, size := utf8.DecodeRuneInString(name)
	rounded(f, r, game.Ink2)
	f.Text(r.Min.X+(r.Dx()-f.Width(name[:size])+1)/2, r.Min.Y+1, game.Snow4, name[:size])
}
