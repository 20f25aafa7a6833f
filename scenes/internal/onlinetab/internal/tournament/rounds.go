package tournament

import (
	"cmp"
	"image"

	"linklings/game"
	"linklings/online/bracket"
)

// drawRounds lists one round of a round robin or Swiss tournament.
func (ms *matches) drawRounds(f *game.Frame, pane image.Rectangle) {
	b := ms.conn.State.Tour.Bracket
	if len(b.Matches) == 0 {
		return
	}
	last := min(b.Matches[len(b.Matches)-1].Round, b.SwissRounds())
	current := max(min(b.Round, last), 1)
	round := cmp.Or(ms.round, current)
	f.Column("rounds", pane, func(c *game.Column) {
		if c.Number(f.T("online.table.round"), &round, 1, max(last, 1), 1) || round == current {
			ms.round = round
			if round == current {
				ms.round = 0 // follow play
			}
		}
		for _, m := range b.Matches {
			if m.Round == round {
				ms.matchRow(f, c, m)
			}
		}
	})
}

func (ms *matches) matchRow(f *game.Frame, c *game.Column, m bracket.Match) {
	label := ms.label(f, m)
	item := c.Item(label, f.RowHeight())
	if m.ID == ms.wanted {
		ms.wanted = 0
		f.Focus(label)
	}
	drawMatchMark(f, game.Rect(item.Rect.Min.X-2, item.Rect.Min.Y+1, 2, item.Rect.Dy()-2), m)
	status, pair := game.CutRight(item.Rect, item.Rect.Dx()*3/10)
	f.TextIn(status, game.AlignRight, item.Dim, ms.status(f, m))
	for side, id := range [2]string{m.A, m.B} {
		name := game.Cell(pair, 2, 1, 34, side)
		f.TextIn(name, [2]game.Align{game.AlignRight, game.AlignLeft}[side], ms.seatInk(m, id, item.Ink), ms.seatName(f, m, side))
	}
	between := f.T("online.match.against")
	if a := score(m, m.A); a != "" {
		between = a + ":" + score(m, m.B)
	}
	f.TextIn(game.Centred(pair, 30, pair.Dy()), game.AlignCentre, item.Dim, between)
	if item.Pressed {
		ms.show(f, m.ID)
	}
}

// seatInk fades an empty seat and a loser.
func (ms *matches) seatInk(m bracket.Match, id string, usual game.Colour) game.Colour {
	if id == "" || m.State == bracket.Done && !m.Drawn && m.Winner != id {
		usual = game.Cream1
	}
	return inkFor(&ms.conn.State, id, usual)
}
