package tournament

import (
	"slices"
	"strconv"

	"linklings/game"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// OrganiseButton adds the way to an organiser's controls to a battle's menu.
func (page *Page) OrganiseButton(f *game.Frame, c *game.Column) {
	if page.conn.State.Organising() && c.Button(f.T("online.organise.title")) {
		f.Pop()
		page.organiser.showControls(f)
	}
}

// dialog makes one that closes as this tournament ends, or once the player no longer organises it.
func (o *organiser) dialog(title string, body func(*game.Frame, *game.Column, *protocol.TourState)) game.Scene {
	code, wasOver := o.conn.State.Tour.Code, o.conn.State.Tour.Stage == protocol.Finished
	return game.Dialog(title, func(f *game.Frame, c *game.Column) {
		if !o.conn.State.Organising() || o.conn.State.Tour.Code != code || o.conn.State.Tour.Stage == protocol.Finished && !wasOver {
			f.Pop()
			return
		}
		o.openAt = f.Ticks()
		body(f, c, o.conn.State.Tour)
	})
}

// powerRows lead to all that the page itself offers an organiser, since a battle hides the page.
func (o *organiser) powerRows(f *game.Frame, c *game.Column, tour *protocol.TourState) {
	if tour.Bracket == nil && c.Button(f.T("online.powers.edit")) {
		o.edit(f)
	}
	if tour.CheckInEnds != 0 && c.Link(f.T("online.powers.extend_check_in"), widgets.ClockText(o.conn.State.Until(tour.CheckInEnds))) {
		o.extend(f, 0)
	}
	if tour.Ends != 0 && c.Link(f.T("online.powers.extend_marathon"), widgets.ClockText(o.conn.State.Until(tour.Ends))) {
		o.extend(f, 0)
	}
	if tour.Bracket != nil && c.Link(f.T("online.tour.matches"), f.T("online.tour.live", "n", strconv.Itoa(len(tour.Tables)))) {
		o.listMatches(f)
	}
	if c.Link(f.T("online.tour.people"), strconv.Itoa(len(tour.Players)+tour.Watching)) {
		o.listPeople(f)
	}
	if len(tour.Kicked) > 0 && c.Link(f.T("online.powers.undo_kick"), strconv.Itoa(len(tour.Kicked))) {
		o.listKicked(f, tour)
	}
}

func (o *organiser) edit(f *game.Frame) {
	content, differs := o.library.Find(o.conn.State.TourProfile())
	if differs != nil {
		f.Push(game.Notice(f.Explain(differs)))
		return
	}
	terms, saved := o.conn.State.Tour.Terms(), false
	f.Push(o.dialog(f.T("online.powers.edit"), func(f *game.Frame, c *game.Column, tour *protocol.TourState) {
		pressed := c.Buttons(f.T("online.powers.save"), f.T("shell.cancel"))
		if saved || pressed == 1 || tour.Bracket != nil {
			f.Pop()
			return
		}
		if pressed == 0 {
			o.conn.Request(terms, func(*game.Frame) { saved = true })
		}
		widgets.EditFormat(f, c, &terms.Settings)
		widgets.EditStart(f, c, &terms.Settings.Starts)
		widgets.EditSheets(f, c, &terms.Settings.Sheets)
		widgets.EditSpectators(f, c, &terms.MaxSpectators)
		widgets.EditListing(f, c, &terms.Public, &terms.Note)
		o.library.EditRule(f, c, content, &terms.Rule, &terms.Ruleset)
		c.Note(f.T("online.powers.about_rule"))
		widgets.EditTimes(f, c, protocol.Tournament, &terms.Settings)
	}))
}

// extend asks how much longer a match's players have to be ready, or with 0 the check-in or marathon lasts.
func (o *organiser) extend(f *game.Frame, match int) {
	var actions []widgets.Action
	for _, seconds := range []int{60, 120, 300, 600, 1800} {
		label := f.T("online.powers.more", "time", widgets.SpanText(f, seconds))
		actions = append(actions, widgets.Action{Label: label, Do: func(*game.Frame) {
			o.conn.Request(protocol.TourExtend{Match: match, Seconds: seconds}, nil)
		}})
	}
	f.Push(o.ui.Menu(f.T("online.powers.extend"), actions))
}

func (o *organiser) award(f *game.Frame, m bracket.Match) {
	var actions []widgets.Action
	for _, id := range []string{m.A, m.B} {
		name := o.conn.State.NameOf(id)
		label := f.T("online.match.wins", "name", name)
		actions = append(actions, widgets.Action{Label: label, Do: widgets.Confirm(f.T("online.powers.really_award", "name", name), label, func(*game.Frame) {
			o.conn.Request(protocol.TourAward{Match: m.ID, Winner: id}, nil)
		})})
	}
	f.Push(o.ui.Menu(f.T("online.powers.award"), actions))
}

// matchRows adds an organiser's powers over one match.
func (o *organiser) matchRows(f *game.Frame, c *game.Column, m bracket.Match) {
	waiting := slices.ContainsFunc(o.conn.State.Tour.Tables, func(at protocol.Table) bool { return at.Match == m.ID && at.NoShow != 0 })
	if waiting && c.Button(f.T("online.powers.extend")) {
		o.extend(f, m.ID)
	}
	if m.State == bracket.Live && c.Button(f.T("online.powers.award")) {
		o.award(f, m)
	}
	if m.State == bracket.Done && c.Button(f.T("online.match.correct")) {
		o.correct(f, m, m.Knockout())
	}
}

// listMatches has the live ones first, then the latest results.
func (o *organiser) listMatches(f *game.Frame) {
	const mostResults = 64
	f.Push(o.dialog(f.T("online.tour.matches"), func(f *game.Frame, c *game.Column, tour *protocol.TourState) {
		listed := tour.Bracket.Live()
		most := len(listed) + mostResults
		for _, m := range slices.Backward(tour.Bracket.Matches) {
			if m.State == bracket.Done && len(listed) < most {
				listed = append(listed, m)
			}
		}
		for _, m := range listed {
			if c.Link(o.matches.label(f, m), o.matches.status(f, m)) {
				o.matches.show(f, m.ID)
			}
		}
		if c.Button(f.T("shell.ok")) {
			f.Pop()
		}
	}))
}

func (o *organiser) listPeople(f *game.Frame) {
	f.Push(o.dialog(f.T("online.tour.people"), func(f *game.Frame, c *game.Column, tour *protocol.TourState) {
		for _, e := range o.seeded() {
			if c.Link(e.Name, widgets.Dotted(roleText(f, tour, e.ID), entrantStatus(f, tour.Stage, e))) {
				o.manage(f, e.Person)
			}
		}
		for _, p := range tour.Spectators {
			if c.Link(p.Name, roleText(f, tour, p.ID)) {
				o.manage(f, p)
			}
		}
		if c.Button(f.T("shell.ok")) {
			f.Pop()
		}
	}))
}

func (o *organiser) listKicked(f *game.Frame, tour *protocol.TourState) {
	var actions []widgets.Action
	for _, p := range slices.Backward(tour.Kicked) {
		actions = append(actions, widgets.Action{Label: p.Name, Do: o.readmit(f, p).Do})
	}
	f.Push(o.ui.Menu(f.T("online.powers.undo_kick"), actions))
}

func (o *organiser) readmit(f *game.Frame, p protocol.Person) widgets.Action {
	label, question := f.T("online.powers.readmit"), f.T("online.powers.really_readmit", "name", p.Name)
	if _, entered := o.conn.State.Entrant(p.ID); entered {
		question = f.T("online.powers.really_reinstate", "name", p.Name)
	}
	return widgets.Action{Label: label, Do: widgets.Confirm(question, label, func(*game.Frame) { o.conn.Request(protocol.TourReadmit{ID: p.ID}, nil) })}
}

func roleText(f *game.Frame, tour *protocol.TourState, id string) string {
	switch {
	case id == tour.Organiser:
		return f.T("online.tour.organiser")
	case tour.Organises(id):
		return f.T("online.powers.co_organiser")
	}
	return ""
}

// announceChanges tells the player what an organiser has changed for them.
func (page *Page) announceChanges(f *game.Frame) {
	s, was := &page.conn.State, page.last
	page.last = s.Tour
	if was == nil || was == s.Tour || s.Tour.Stage == protocol.Finished {
		return
	}
	switch you := s.You.ID; {
	case s.Tour.Organiser == you && was.Organiser != you:
		f.Toast(f.T("online.tour.handed_over"))
	case s.Tour.Organiser != you && was.Organiser == you:
		f.Toast(f.T("online.powers.taken_over", "name", s.Member(s.Tour.Organiser).Name))
	case s.Tour.Organises(you) && !was.Organises(you):
		f.Toast(f.T("online.powers.appointed"))
	}
	switch {
	case s.Tour.Terms() == was.Terms():
	case s.NeedsTeam():
		f.Alert()
		f.Toast(f.T("online.powers.needs_team"))
	default:
		f.Toast(f.T("online.powers.edited"))
	}
}
