package tournament

import (
	"image"
	"strconv"

	"linklings/game"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// people lists the entrants and spectators.
func (page *Page) people(f *game.Frame, pane image.Rectangle) {
	tour := page.conn.State.Tour
	f.Column("people", pane, func(c *game.Column) {
		across := max(1, c.Width()/200)
		var row image.Rectangle
		person := func(i int, p protocol.Person, prefix, status string) {
			if i%across == 0 {
				row = c.Row(f.RowHeight())
			}
			item := f.Item(game.Cell(row, across, 1, 2, i%across), p.Name, true)
			status = widgets.Dotted(roleText(f, tour, p.ID), status)
			place, rest := game.CutRight(item.Rect, min(f.Width(status)+4, item.Rect.Dx()/2))
			f.TextIn(place, game.AlignRight, item.Dim, status)
			if prefix != "" {
				place, rest = game.CutLeft(rest, 22)
				f.TextIn(place, game.AlignLeft, item.Dim, prefix)
			}
			page.drawMember(f, rest, item.Ink, p)
			if item.Pressed && page.conn.State.Organising() {
				page.organiser.manage(f, p)
			} else if item.Pressed {
				page.ui.Talk.ShowPerson(f, p)
			}
		}
		c.Heading(f.T("online.people.entrants", "n", strconv.Itoa(len(tour.Players)), "most", strconv.Itoa(tour.Settings.Format.MaxEntrants())))
		for i, e := range page.organiser.seeded() {
			prefix := ""
			if page.organiser.seeds != nil {
				prefix = strconv.Itoa(i + 1)
			}
			person(i, e.Person, prefix, entrantStatus(f, tour.Stage, e))
		}
		if len(tour.Spectators) > 0 {
			c.Heading(f.T("online.tour.watching", "n", strconv.Itoa(tour.Watching)))
		}
		for i, p := range tour.Spectators {
			person(i, p, "", "")
		}
		if page.conn.State.Organising() && tour.Bracket == nil {
			c.Space(2)
			c.Note(f.T("online.people.help"))
		}
	})
}

// drawMember marks a program with its own connection as a bot too.
func (page *Page) drawMember(f *game.Frame, r image.Rectangle, ink game.Colour, p protocol.Person) {
	entrant, _ := page.conn.State.Entrant(p.ID)
	p.Bot = p.Bot || entrant.Program
	widgets.DrawPerson(f, r, inkFor(&page.conn.State, p.ID, ink), p)
}

// inkFor picks out the player's own name.
func inkFor(s *connection.State, id string, usual game.Colour) game.Colour {
	if id == s.You.ID {
		return game.Sea1
	}
	return usual
}

func entrantStatus(f *game.Frame, stage protocol.Stage, e protocol.Entrant) string {
	switch {
	case e.Eliminated:
		return f.T("online.people.out")
	case e.NeedsTeam:
		return f.T("online.powers.no_team")
	case e.Resting:
		return f.T("online.people.resting")
	case !e.Online:
		return f.T("online.people.away")
	case stage == protocol.CheckingIn && e.CheckedIn:
		return f.T("online.people.checked_in")
	}
	return ""
}
