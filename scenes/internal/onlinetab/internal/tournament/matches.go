package tournament

import (
	"image"
	"slices"
	"strconv"

	"linklings/game"
	"linklings/link"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/table"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// matches shows a bracket's matches, as a tree or round by round.
type matches struct {
	conn      *connection.Connection
	library   *library.Library
	table     *table.Table
	organiser *organiser

	tree   treeView
	round  int // the one that the list shows, or 0 for the current
	wanted int // a match to move the focus to
}

// seatName words one seat of a match, which may be empty.
func (ms *matches) seatName(f *game.Frame, m bracket.Match, side int) string {
	id, from := m.A, m.FromA
	if side == 1 {
		id, from = m.B, m.FromB
	}
	switch {
	case id != "":
		return ms.conn.State.NameOf(id)
	case m.State == bracket.Skipped:
		return "–"
	case m.State == bracket.Bye || from.Match == 0:
		return f.T("online.match.bye")
	case m.Section == bracket.Final && m.Stage == 2:
		return f.T("online.match.if_needed")
	}
	return "…"
}

func (ms *matches) label(f *game.Frame, m bracket.Match) string {
	return f.T("online.match.label", "n", strconv.Itoa(m.ID), "a", ms.seatName(f, m, 0), "b", ms.seatName(f, m, 1))
}

// status words where a match stands, or how it was decided.
func (ms *matches) status(f *game.Frame, m bracket.Match) string {
	switch m.State {
	case bracket.Done:
		return widgets.HowText(f, m.How)
	case bracket.Live:
		tables := ms.conn.State.Tour.Tables
		if i := slices.IndexFunc(tables, func(at protocol.Table) bool { return at.Match == m.ID }); i >= 0 && tables[i].Stage != protocol.Battling {
			return f.T("online.match.getting_ready", "time", widgets.ClockText(ms.conn.State.Until(tables[i].NoShow)))
		}
	}
	return f.T("online.match.state_name", "id", string(m.State))
}

// score is what stands beside a name in a match.
func score(m bracket.Match, id string) string {
	switch {
	case id == "" || m.State != bracket.Live && m.State != bracket.Done:
		return ""
	case m.State == bracket.Done && m.Drawn && m.How == link.Corrected:
		return "½"
	case m.State == bracket.Live || m.How != link.Corrected && (m.Drawn || m.Wins(m.Winner) > m.Wins(m.Opponent(m.Winner))):
		return strconv.Itoa(m.Wins(id))
	case id == m.Winner: // by something other than its games
		return "✓"
	}
	return "–"
}

// drawMatchMark flags a live match, and one whose result was not simply played.
func drawMatchMark(f *game.Frame, r image.Rectangle, m bracket.Match) {
	switch {
	case m.State == bracket.Live && f.Ticks()/30%2 == 0:
		f.Fill(r, game.Flame2)
	case m.State == bracket.Live:
		f.Fill(r, game.Flame1)
	case m.How == link.Corrected || m.How == link.Awarded:
		f.Fill(r, game.Plum2)
	}
}

// show opens a match's games, and what can be done about it.
func (ms *matches) show(f *game.Frame, id int) {
	code := ms.conn.Venue
	f.Push(game.Dialog(f.T("online.match.title", "n", strconv.Itoa(id)), func(f *game.Frame, c *game.Column) {
		tour := ms.conn.State.Tour
		if tour == nil || tour.Code != code || tour.Bracket == nil {
			f.Pop()
			return
		}
		m, _ := tour.Bracket.Match(id)
		widgets.DrawHeadline(f, c.Row(30), widgets.Headline{
			Title:  f.T("online.match.pair", "a", ms.seatName(f, m, 0), "b", ms.seatName(f, m, 1)),
			Detail: ms.result(f, m),
		})
		if _, seated := ms.conn.State.Seat(); m.State == bracket.Live && c.If(!seated).Button(f.T("online.join.watch")) {
			f.Pop()
			ms.watch(id)
		}
		for i, g := range m.Games {
			result := f.T("online.room.drawn", "how", widgets.HowText(f, g.How))
			if g.Winner != "" {
				result = f.T("online.room.won", "name", ms.conn.State.NameOf(g.Winner), "how", widgets.HowText(f, g.How))
			}
			if c.If(g.Replay != "").Link(f.T("online.match.game", "n", strconv.Itoa(i+1)), result) {
				ms.library.ShowReplay(f, g.Replay)
			}
		}
		if ms.conn.State.Organising() {
			ms.organiser.matchRows(f, c, m)
		}
		if c.Button(f.T("shell.ok")) {
			f.Pop()
		}
	}))
}

func (ms *matches) result(f *game.Frame, m bracket.Match) string {
	switch {
	case m.State != bracket.Done:
		return ms.status(f, m)
	case m.Winner != "":
		return f.T("online.room.won", "name", ms.conn.State.NameOf(m.Winner), "how", widgets.HowText(f, m.How))
	case m.Drawn:
		return f.T("online.room.drawn", "how", widgets.HowText(f, m.How))
	}
	return f.T("online.match.both_lost", "how", widgets.HowText(f, m.How))
}

// watch switches to a live match, and goes in if its battle is on.
func (ms *matches) watch(id int) {
	ms.conn.Request(protocol.TourWatch{Match: id}, func(f *game.Frame) {
		if g := ms.conn.State.Match; ms.conn.State.Table == id && g != nil && !g.Over() {
			ms.table.Open(f, g)
		} else {
			ms.table.Awaited = id
			f.Toast(f.T("online.match.will_watch"))
		}
	})
}
