package tournament

import (
	"cmp"
	"slices"

	"linklings/game"
	"linklings/link/wire"
	"linklings/loader"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// An organiser has the controls of the player who runs the tournament.
type organiser struct {
	conn    *connection.Connection
	ui      *widgets.Kit
	library *library.Library
	matches *matches
	seeds   []string // their order of the entrants, or nil for a random one
	openAt  int      // the last tick on which one of their dialogs was
}

func (o *organiser) start(f *game.Frame) {
	var request protocol.TourStart
	if o.seeds != nil {
		request.Seeds = o.seedOrder()
	}
	begin := func(*game.Frame) { o.conn.Request(request, nil) }
	switch tour := o.conn.State.Tour; {
	case tour.Stage == protocol.CheckingIn:
		begin = widgets.Confirm(f.T("online.organise.really_start"), f.T("online.tour.start"), begin)
	case o.conn.State.Until(tour.Settings.Starts) > 0:
		begin = widgets.Confirm(f.T("online.when.really_start", "when", widgets.WhenText(f, tour.Settings.Starts)), f.T("online.tour.start"), begin)
	}
	begin(f)
}

// showControls shows the organiser's powers over the whole tournament.
func (o *organiser) showControls(f *game.Frame) {
	f.Push(o.dialog(f.T("online.organise.title"), func(f *game.Frame, c *game.Column, tour *protocol.TourState) {
		o.powerRows(f, c, tour)
		recode, closing := "", f.T("online.organise.close")
		if tour.Stage != protocol.Finished {
			o.switchRows(f, c, tour)
			recode = f.T("online.organise.recode")
		}
		if tour.Organiser != o.conn.State.You.ID {
			closing = ""
		}
		switch c.Buttons(recode, closing) {
		case 0:
			f.Pop()
			f.Push(game.Ask(f.T("online.organise.really_recode"), recode, func(*game.Frame) { o.conn.Request(protocol.TourRecode{}, o.ui.ShowInvite) }))
		case 1:
			f.Pop()
			f.Push(game.Ask(f.T("online.organise.really_close"), closing, func(*game.Frame) { o.conn.Request(protocol.TourClose{}, nil) }))
		}
		if c.Button(f.T("shell.ok")) {
			f.Pop()
		}
	}))
}

func (o *organiser) switchRows(f *game.Frame, c *game.Column, tour *protocol.TourState) {
	if chosen := o.seeds != nil; tour.Bracket == nil && c.Toggle(f.T("online.organise.seeding"), &chosen) {
		o.seeds = nil
		if chosen {
			o.seeds = o.seedOrder()
		}
	}
	takesEntries := tour.Bracket == nil || tour.Bracket.CanEnter()
	if locked := tour.Locked; takesEntries && c.Toggle(f.T("online.organise.lock"), &locked) {
		o.conn.Request(protocol.TourLock{Locked: locked}, nil)
	}
	if paused := tour.Paused; tour.Bracket != nil && c.Toggle(f.T("online.organise.pause"), &paused) {
		o.conn.Request(protocol.TourPause{Paused: paused}, nil)
	}
}

// askBots offers to fill the field up to each of the usual sizes.
func (o *organiser) askBots(f *game.Frame, content *loader.Content) {
	tour := o.conn.State.Tour
	var sizes []int
	for size := 4; size <= tour.Settings.Format.MaxEntrants() && len(sizes) < 4; size *= 2 {
		if size > len(tour.Players) {
			sizes = append(sizes, size)
		}
	}
	o.library.AskBots(f, f.T("online.tour.add_bots"), content, tour.Rule, sizes...)
}

// seeded lists the entrants in the organiser's order, and the rest as they joined.
func (o *organiser) seeded() []protocol.Entrant {
	entrants := slices.Clone(o.conn.State.Tour.Players)
	place := func(e protocol.Entrant) uint { return uint(slices.Index(o.seeds, e.ID)) } // -1 sorts last
	slices.SortStableFunc(entrants, func(a, b protocol.Entrant) int { return cmp.Compare(place(a), place(b)) })
	return entrants
}

func (o *organiser) seedOrder() []string {
	ids := []string{}
	for _, e := range o.seeded() {
		ids = append(ids, e.ID)
	}
	return ids
}

// manage offers the organiser's powers over one person.
func (o *organiser) manage(f *game.Frame, p protocol.Person) {
	var actions []widgets.Action
	if _, entered := o.conn.State.Entrant(p.ID); entered && o.conn.State.Tour.Bracket == nil {
		actions = append(actions, widgets.Action{Label: f.T("online.people.seed"), Do: func(f *game.Frame) { o.askSeed(f, p) }})
	}
	ask := func(key, question string, m wire.Message) {
		label := f.T(key)
		actions = append(actions, widgets.Action{Label: label, Do: widgets.Confirm(f.T(question, "name", p.Name), label, func(*game.Frame) { o.conn.Request(m, nil) })})
	}
	tour := o.conn.State.Tour
	entrant, _ := o.conn.State.Entrant(p.ID)
	kicked, isHead := slices.ContainsFunc(tour.Kicked, func(k protocol.Person) bool { return k.ID == p.ID }), tour.Organiser == o.conn.State.You.ID
	outranked := !kicked && tour.Stage != protocol.Finished && p.ID != o.conn.State.You.ID && (isHead || !tour.Organises(p.ID))
	if kicked {
		actions = append(actions, o.readmit(f, p))
	}
	if outranked {
		ask("online.people.kick", "online.people.really_kick", protocol.TourKick{ID: p.ID})
	}
	if outranked && !p.Bot {
		ask("online.people.ban", "online.people.really_ban", protocol.TourKick{ID: p.ID, Ban: true})
	}
	if outranked && isHead && !p.Bot && !entrant.Program {
		if tour.Organises(p.ID) {
			actions = append(actions, widgets.Action{Label: f.T("online.powers.dismiss"), Do: func(*game.Frame) { o.conn.Request(protocol.TourAppoint{ID: p.ID, Dismiss: true}, nil) }})
		} else {
			ask("online.powers.appoint", "online.powers.really_appoint", protocol.TourAppoint{ID: p.ID})
		}
		ask("online.people.hand_over", "online.people.really_hand_over", protocol.TourHandOver{ID: p.ID})
	}
	if len(actions) == 0 {
		o.ui.Talk.ShowPerson(f, p)
		return
	}
	if p.ID != o.conn.State.You.ID && !p.Bot {
		actions = append(actions, widgets.Action{Label: f.T("talk.person.more"), Do: func(f *game.Frame) { o.ui.Talk.ShowPerson(f, p) }})
	}
	f.Push(o.ui.Menu(p.Name, actions))
}

func (o *organiser) askSeed(f *game.Frame, p protocol.Person) {
	order := o.seedOrder()
	seed, others := slices.Index(order, p.ID)+1, slices.DeleteFunc(order, func(id string) bool { return id == p.ID })
	f.Push(game.Dialog(p.Name, func(f *game.Frame, c *game.Column) {
		c.Number(f.T("online.people.seed_number"), &seed, 1, len(others)+1, 1)
		c.Note(f.T("online.people.about_seeds"))
		if c.Button(f.T("shell.ok")) {
			o.seeds = slices.Insert(others, max(seed-1, 0), p.ID)
			f.Pop()
		}
	}))
}

func (o *organiser) correct(f *game.Frame, m bracket.Match, knockout bool) {
	title, question := f.T("online.match.correct"), f.T("online.match.really_correct")
	if knockout {
		question = f.T("online.match.really_correct_knockout")
	}
	to := func(label, winner string) widgets.Action {
		return widgets.Action{Label: label, Do: widgets.Confirm(question, label, func(*game.Frame) { o.conn.Request(protocol.TourCorrect{Match: m.ID, Winner: winner}, nil) })}
	}
	actions := []widgets.Action{to(f.T("online.match.wins", "name", o.conn.State.NameOf(m.A)), m.A), to(f.T("online.match.wins", "name", o.conn.State.NameOf(m.B)), m.B)}
	if !knockout {
		actions = append(actions, to(f.T("online.match.draw"), ""))
	}
	f.Push(o.ui.Menu(title, actions))
}
