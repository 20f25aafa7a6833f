package devmenu

import (
	"image"
	"slices"
	"strings"

	"linklings/game"
	"linklings/scenes/internal/page"
)

// maxRows bounds what a list shows, as every row is laid out on each tick.
const maxRows = 400

// A row is one thing to choose. A search looks in its name, its id and its tags.
type row struct {
	name, id, tags string
	// draw adds a picture or a figure at either end of the row, and returns the rest.
	draw   func(f *game.Frame, item game.Item) image.Rectangle
	chosen func(*game.Frame)
}

// A list is a page of rows that the player can narrow by typing.
type list struct {
	title         string
	rows          []row
	height, width int // of a row; the width is the least
	// extra is a button beside the search, if it has a label.
	extra   string
	onExtra func(*game.Frame)

	query string
	found []row
}

func (l *list) open(f *game.Frame) {
	l.search()
	f.Push(l)
}

func (l *list) search() {
	words := strings.Fields(strings.ToLower(l.query))
	l.found = slices.DeleteFunc(slices.Clone(l.rows), func(r row) bool {
		text := strings.ToLower(r.name + " " + r.id + " " + r.tags)
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	})
}

func (*list) Surface() game.Surface { return game.Desk }

func (l *list) Run(f *game.Frame) {
	page.Run(f, l.title, func(card image.Rectangle) {
		head, body := game.CutTop(card, f.RowHeight()+4)
		head.Max.Y -= 4
		var button image.Rectangle
		if l.extra != "" {
			button, head = game.CutRight(head, f.Width(l.extra)+20)
			head.Max.X -= 2
		}
		f.Column("search", head, func(c *game.Column) { l.searchField(f, c) })
		if l.extra != "" && f.Button(button, l.extra, true) {
			l.onExtra(f)
		}
		f.Column("rows", body, func(c *game.Column) { l.grid(f, c) })
	})
}

func (l *list) searchField(f *game.Frame, c *game.Column) {
	if !c.Field(f.T("teams.search.label"), &l.query, game.Entry{Max: 40}) {
		return
	}
	l.search()
	if len(l.found) > 0 {
		f.Focus(l.found[0].label(f))
	}
}

// label tells rows apart, though two may share a name.
func (r row) label(f *game.Frame) string {
	if r.id == "" {
		return r.name
	}
	return f.Join(r.name, " [", r.id, "]")
}

func (l *list) grid(f *game.Frame, c *game.Column) {
	across := max(1, c.Width()/l.width)
	var line image.Rectangle
	for i, r := range l.found[:min(len(l.found), maxRows)] {
		if i%across == 0 {
			line = c.Row(max(l.height, f.RowHeight()))
		}
		item := f.Item(game.Cell(line, across, 1, 2, i%across), r.label(f), true)
		if item.Rect.Overlaps(f.Bounds()) {
			r.fill(f, item)
		}
		if item.Pressed {
			r.chosen(f)
		}
	}
	switch {
	case len(l.found) == 0:
		c.Note(f.T("teams.search.nothing"))
	case len(l.found) > maxRows:
		c.Note(f.T("develop.more", "count", f.Digits(len(l.found)-maxRows)))
	}
}

// fill puts the id, which is what a modder writes, under the name or else beside it.
func (r row) fill(f *game.Frame, item game.Item) {
	name := item.Rect
	if r.draw != nil {
		name = r.draw(f, item)
	}
	var id image.Rectangle
	if name.Dy() >= 2*game.LineHeight {
		name, id = game.CutTop(game.Centred(name, name.Dx(), 2*game.LineHeight), game.LineHeight)
	} else {
		id, name = game.CutRight(name, min(f.Width(r.id), name.Dx()/2))
	}
	f.TextIn(name, game.AlignLeft, item.Ink, r.name)
	f.TextIn(id, game.AlignLeft, item.Dim, r.id)
}

// drawFigure writes at the right of r, and returns the rest.
func drawFigure(f *game.Frame, r image.Rectangle, ink game.Colour, text string) image.Rectangle {
	figure, rest := game.CutRight(r, f.Width(text)+5)
	f.TextIn(figure, game.AlignRight, ink, text)
	return rest
}

// drawIcon draws a picture, if there is one, at the left of r, and returns the rest.
func drawIcon(f *game.Frame, r image.Rectangle, width int, picture string) image.Rectangle {
	cell, rest := game.CutLeft(r, width)
	if f.HasPicture(picture) {
		size := f.Picture(picture).Rect.Size()
		at := game.Centred(cell, size.X, size.Y).Min
		f.Clip(cell.Inset(-2), func() { f.Draw(picture, at.X, at.Y) })
	}
	rest.Min.X += 3
	return rest
}
