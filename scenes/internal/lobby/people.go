package lobby

import (
	"cmp"
	"image"
	"slices"

	"linklings/game"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// member finds anyone in the tournament.
func (t *Tab) member(id string) protocol.Person {
	if entrant, ok := t.state.Entrant(id); ok {
		return entrant.Person
	}
	if i := slices.IndexFunc(t.state.Tour.Spectators, func(p protocol.Person) bool { return p.ID == id }); i >= 0 {
		return t.state.Tour.Spectators[i]
	}
	return protocol.Person{ID: id, Name: "?"}
}

// seeded lists the entrants in the organiser's order, and the rest as they joined.
func (t *Tab) seeded() []protocol.Entrant {
	entrants := slices.Clone(t.state.Tour.Players)
	place := func(e protocol.Entrant) uint { return uint(slices.Index(t.visit.seeds, e.ID)) } // -1 sorts last
	slices.SortStableFunc(entrants, func(a, b protocol.Entrant) int { return cmp.Compare(place(a), place(b)) })
	return entrants
}

func (t *Tab) seedOrder() []string {
	ids := []string{}
	for _, e := range t.seeded() {
		ids = append(ids, e.ID)
	}
	return ids
}

// people lists the entrants and spectators.
func (t *Tab) people(f *game.Frame, pane image.Rectangle) {
	tour := t.state.Tour
	f.Column("people", pane, func(c *game.Column) {
		across := max(1, c.Width()/200)
		var row image.Rectangle
		person := func(i int, p protocol.Person, prefix, status string) {
			if i%across == 0 {
				row = c.Row(rowHeight)
			}
			item := f.Item(game.Cell(row, across, 1, 2, i%across), p.Name, true)
			if p.ID == tour.Organiser {
				status = dotted(f.T("online.tour.organiser"), status)
			}
			place, rest := game.CutRight(item.Rect, min(f.Width(status)+4, item.Rect.Dx()/2))
			f.TextIn(place, game.AlignRight, item.Dim, status)
			if prefix != "" {
				place, rest = game.CutLeft(rest, 22)
				f.TextIn(place, game.AlignLeft, item.Dim, prefix)
			}
			drawPerson(f, rest, t.inkFor(p.ID, item.Ink), p)
			if item.Pressed && t.organising() && tour.Stage != protocol.Finished {
				t.manage(f, p)
			}
		}
		c.Heading(f.T("online.people.entrants", "n", number(len(tour.Players)), "most", number(tour.Settings.Format.MaxEntrants())))
		for i, e := range t.seeded() {
			prefix := ""
			if t.visit.seeds != nil {
				prefix = number(i + 1)
			}
			person(i, e.Person, prefix, entrantStatus(f, tour.Stage, e))
		}
		if len(tour.Spectators) > 0 {
			c.Heading(f.T("online.tour.watching", "n", number(tour.Watching)))
		}
		for i, p := range tour.Spectators {
			person(i, p, "", "")
		}
		if t.organising() && tour.Bracket == nil {
			c.Space(2)
			c.Note(f.T("online.people.help"))
		}
	})
}

// inkFor picks out the player's own name.
func (t *Tab) inkFor(id string, usual game.Colour) game.Colour {
	if id == t.state.You.ID {
		return game.Sea1
	}
	return usual
}

func entrantStatus(f *game.Frame, stage protocol.Stage, e protocol.Entrant) string {
	switch {
	case e.Eliminated:
		return f.T("online.people.out")
	case !e.Online:
		return f.T("online.people.away")
	case stage == protocol.CheckingIn && e.CheckedIn:
		return f.T("online.people.checked_in")
	}
	return ""
}

// manage offers the organiser's powers over one person.
func (t *Tab) manage(f *game.Frame, p protocol.Person) {
	var actions []action
	if _, entered := t.state.Entrant(p.ID); entered && t.state.Tour.Bracket == nil {
		actions = append(actions, action{label: f.T("online.people.seed"), do: func(f *game.Frame) { t.askSeed(f, p) }})
	}
	ask := func(key, question string, m wire.Message) {
		label := f.T(key)
		actions = append(actions, action{label: label, do: confirm(f.T(question, "name", p.Name), label, func(*game.Frame) { t.request(m, nil) })})
	}
	if p.ID != t.state.You.ID {
		ask("online.people.kick", "online.people.really_kick", protocol.TourKick{ID: p.ID})
	}
	if p.ID != t.state.You.ID && !p.Bot {
		ask("online.people.ban", "online.people.really_ban", protocol.TourKick{ID: p.ID, Ban: true})
		ask("online.people.hand_over", "online.people.really_hand_over", protocol.TourHandOver{ID: p.ID})
	}
	if len(actions) > 0 {
		f.Push(t.menu(p.Name, actions))
	}
}

func (t *Tab) askSeed(f *game.Frame, p protocol.Person) {
	order := t.seedOrder()
	seed, others := slices.Index(order, p.ID)+1, slices.DeleteFunc(order, func(id string) bool { return id == p.ID })
	f.Push(game.Dialog(p.Name, func(f *game.Frame, c *game.Column) {
		c.Number(f.T("online.people.seed_number"), &seed, 1, len(others)+1, 1)
		c.Note(f.T("online.people.about_seeds"))
		if c.Button(f.T("shell.ok")) {
			t.visit.seeds = slices.Insert(others, max(seed-1, 0), p.ID)
			f.Pop()
		}
	}))
}
