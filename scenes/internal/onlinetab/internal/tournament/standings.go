package tournament

import (
	"bytes"
	"image"
	"strconv"

	"linklings/game"
	"linklings/online/bracket"
	"linklings/scenes/internal/browse"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

func (page *Page) ranking() []bracket.Standing {
	if b := page.conn.State.Tour.Bracket; page.ranked != b {
		page.ranked, page.ranks = b, b.Standings()
	}
	return page.ranks
}

// standings is the table of everyone's record.
func (page *Page) standings(f *game.Frame, pane image.Rectangle) {
	b := page.conn.State.Tour.Bracket
	heads := []string{f.T("online.table.won"), f.T("online.table.lost")}
	if !b.Format.Knockout() {
		heads = append(heads, f.T("online.table.drawn"), f.T("online.table.points"))
	}
	if !b.Format.Knockout() && b.Format != bracket.Marathon {
		heads = append(heads, f.T("online.table.tie_break"))
	}
	cells := func(r image.Rectangle, ink game.Colour, values []string) (rest image.Rectangle) {
		figures, rest := game.CutRight(r, len(heads)*min(40, r.Dx()/10))
		for i := range heads {
			f.TextIn(game.Cell(figures, len(heads), 1, 0, i), game.AlignRight, ink, values[i])
		}
		return rest
	}
	f.Column("standings", pane, func(c *game.Column) {
		head := c.Row(game.LineHeight - 2)
		f.TextIn(cells(game.Centred(head, head.Dx()-10, head.Dy()), game.Gold1, heads), game.AlignLeft, game.Gold1, f.T("online.tour.standings"))
		for _, s := range page.ranking() {
			p := page.conn.State.Member(s.ID)
			item := c.Item(p.Name, f.RowHeight())
			if s.Dropped || s.KnockedOut {
				item.Ink = item.Dim
			}
			rest := cells(item.Rect, item.Ink, []string{strconv.Itoa(s.Wins), strconv.Itoa(s.Losses), strconv.Itoa(s.Draws), strconv.Itoa(s.Points), strconv.Itoa(s.TieBreak)})
			rank, rest := game.CutLeft(rest, 22)
			f.TextIn(rank, game.AlignLeft, item.Dim, strconv.Itoa(s.Rank))
			if left := f.T("online.table.left"); s.Dropped {
				var note image.Rectangle
				note, rest = game.CutRight(rest, f.Width(left))
				f.TextIn(note, game.AlignRight, item.Dim, left)
			}
			page.drawMember(f, rest, item.Ink, p)
			if item.Pressed && page.conn.State.Organising() {
				page.organiser.manage(f, p)
			} else if item.Pressed {
				page.ui.Talk.ShowPerson(f, p)
			}
			if s.Rank == b.Cut && s.Rank < len(b.Entrants) {
				line := c.Row(3)
				f.Fill(game.Centred(line, line.Dx(), 1), game.Gold1)
			}
		}
		c.Note(f.T("online.rules.ties", "id", string(b.Format)))
	})
}

func (page *Page) champion(f *game.Frame, r image.Rectangle) {
	f.Box("panel.night", r)
	drawConfetti(f, r.Inset(4))
	zoom := 1 + min(r.Dy()/190, 1)
	block := game.Centred(r, r.Dx()-12, 48*zoom+46)
	if block.In(r.Inset(3)) {
		f.DrawWith("cup", block.Min.X+block.Dx()/2-24*zoom, block.Min.Y, game.Look{Zoom: zoom})
		_, block = game.CutTop(block, 48*zoom+1)
	} else { // the words go beside the cup
		var cup image.Rectangle
		cup, block = game.CutLeft(game.Centred(r, min(r.Dx()-12, 260), 46), 50)
		f.Draw("cup", cup.Min.X, cup.Min.Y-1)
	}
	line, block := game.CutTop(block, 12)
	f.TextIn(line, game.AlignCentre, game.Gold3, f.T("online.tour.champion_title"))
	name := page.conn.State.NameOf(page.conn.State.Tour.ChampionID)
	f.BigText(block.Min.X+block.Dx()/2-f.Width(name), block.Min.Y+1, 2, game.Snow4, name)
	var placed []string
	for _, s := range page.ranking() {
		if s.Rank == 2 || s.Rank == 3 {
			placed = append(placed, strconv.Itoa(s.Rank)+". "+page.conn.State.NameOf(s.ID))
		}
	}
	line, _ = game.CutBottom(block, 12)
	f.TextIn(line, game.AlignCentre, game.Ink4, widgets.Dotted(placed...))
}

// drawConfetti lets paper fall through r.
func drawConfetti(f *game.Frame, r image.Rectangle) {
	colours := [...]game.Colour{game.Gold3, game.Rose3, game.Foam3, game.Moss3, game.Plum3}
	f.Clip(r, func() {
		for i := range r.Dx() * r.Dy() / 500 {
			fall := i*i*37 + f.Ticks()*(2+i%3)/6
			x, y := (i*i*61+i*97)%r.Dx()+fall/9%2, fall%r.Dy()
			f.Fill(game.Rect(r.Min.X+x, r.Min.Y+y, 2+fall/6%2, 2), colours[i%len(colours)])
		}
	})
}

func (page *Page) export(f *game.Frame) {
	var csv bytes.Buffer
	_ = page.conn.State.Tour.Bracket.WriteCSV(&csv, page.conn.State.NameOf) // a buffer takes anything
	title, file := f.T("online.tour.standings"), bracket.MarkUTF8(csv.Bytes())
	browse.Export(f, func() (string, error) { return page.conn.App.Store.Export(title, ".csv", file) })
}
