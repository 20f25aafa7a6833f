package lobby

import (
	"cmp"
	"image"

	"linklings/game"
	"linklings/online/bracket"
)

// rounds lists one round of a round robin or Swiss tournament.
func (t *Tab) rounds(f *game.Frame, pane image.Rectangle) {
	b, v := t.state.Tour.Bracket, &t.visit
	if len(b.Matches) == 0 {
		return
	}
	current := max(b.Round, 1)
	round := cmp.Or(v.round, current)
	f.Column("rounds", pane, func(c *game.Column) {
		if c.Number(f.T("online.table.round"), &round, 1, b.Matches[len(b.Matches)-1].Round, 1) || round == current {
			if v.round = round; round == current {
				v.round = 0 // follow play
			}
		}
		for _, m := range b.Matches {
			if m.Round == round {
				t.matchRow(f, c, m)
			}
		}
	})
}

func (t *Tab) matchRow(f *game.Frame, c *game.Column, m bracket.Match) {
	label := t.matchLabel(f, m)
	item := c.Item(label, rowHeight)
	if m.ID == t.visit.wanted {
		t.visit.wanted = 0
		f.Focus(label)
	}
	drawMatchMark(f, game.Rect(item.Rect.Min.X-2, item.Rect.Min.Y+1, 2, item.Rect.Dy()-2), m)
	status, pair := game.CutRight(item.Rect, item.Rect.Dx()*3/10)
	f.TextIn(status, game.AlignRight, item.Dim, t.matchStatus(f, m))
	for side, id := range [2]string{m.A, m.B} {
		name := game.Cell(pair, 2, 1, 34, side)
		f.TextIn(name, [2]game.Align{game.AlignRight, game.AlignLeft}[side], t.seatInk(m, id, item.Ink), t.seatName(f, m, side))
	}
	between := f.T("online.match.against")
	if a := score(m, m.A); a != "" {
		between = a + ":" + score(m, m.B)
	}
	f.TextIn(game.Centred(pair, 30, pair.Dy()), game.AlignCentre, item.Dim, between)
	if item.Pressed {
		t.showMatch(f, m.ID)
	}
}

// seatInk fades an empty seat and a loser.
func (t *Tab) seatInk(m bracket.Match, id string, usual game.Colour) game.Colour {
	if id == "" || m.State == bracket.Done && !m.Drawn && m.Winner != id {
		usual = game.Cream1
	}
	return t.inkFor(id, usual)
}

func (t *Tab) ranking() []bracket.Standing {
	if b := t.state.Tour.Bracket; t.visit.ranked != b {
		t.visit.ranked, t.visit.table = b, b.Standings()
	}
	return t.visit.table
}

// standings is the table of everyone's record.
func (t *Tab) standings(f *game.Frame, pane image.Rectangle) {
	b := t.state.Tour.Bracket
	heads := []string{f.T("online.table.won"), f.T("online.table.lost")}
	if !b.Format.Knockout() {
		heads = append(heads, f.T("online.table.drawn"), f.T("online.table.points"), f.T("online.table.tie_break"))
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
		for _, s := range t.ranking() {
			p := t.member(s.ID)
			item := c.Item(p.Name, rowHeight)
			if s.Dropped || s.KnockedOut {
				item.Ink = item.Dim
			}
			rest := cells(item.Rect, item.Ink, []string{number(s.Wins), number(s.Losses), number(s.Draws), number(s.Points), number(s.TieBreak)})
			rank, rest := game.CutLeft(rest, 22)
			f.TextIn(rank, game.AlignLeft, item.Dim, number(s.Rank))
			if left := f.T("online.table.left"); s.Dropped {
				var note image.Rectangle
				note, rest = game.CutRight(rest, f.Width(left))
				f.TextIn(note, game.AlignRight, item.Dim, left)
			}
			drawPerson(f, rest, t.inkFor(s.ID, item.Ink), p)
			if item.Pressed && t.organising() {
				t.manage(f, p)
			}
		}
		c.Note(f.T("online.rules.ties", "id", string(b.Format)))
	})
}
