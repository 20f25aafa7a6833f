// Package tournament has a tournament's pages: its people, its bracket and its
// standings, the organiser's controls, and the call to a match.
package tournament

import (
	"image"
	"slices"
	"strconv"

	"linklings/game"
	"linklings/loader"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/table"
	"linklings/scenes/internal/onlinetab/internal/widgets"
	"linklings/scenes/internal/teams"
)

// Page shows the tournament that the player is in.
type Page struct {
	conn       *connection.Connection
	ui         *widgets.Kit
	library    *library.Library
	table      *table.Table
	organiser  *organiser
	matches    *matches
	scoreboard *scoreboard

	view view
	// What was last seen, so that a change can be announced.
	stage       protocol.Stage
	last        *protocol.TourState
	startWasFar bool
	// ranks are the standings of the bracket ranked, which are too slow for every tick.
	ranked *bracket.Bracket
	ranks  []bracket.Standing
}

// New makes the page.
func New(conn *connection.Connection, ui *widgets.Kit, lib *library.Library, t *table.Table) *Page {
	o := &organiser{conn: conn, ui: ui, library: lib}
	o.matches = &matches{conn: conn, library: lib, table: t, organiser: o}
	return &Page{
		conn: conn, ui: ui, library: lib, table: t, organiser: o,
		matches:    o.matches,
		scoreboard: &scoreboard{conn: conn, table: t},
	}
}

// Reset forgets what belonged to the last venue, and stops following its battle.
func (page *Page) Reset() {
	page.scoreboard.stop()
	page.view, page.stage, page.last, page.startWasFar = usualView, "", nil, false
	page.ranked, page.ranks, page.organiser.seeds = nil, nil, nil
	page.matches.tree, page.matches.round, page.matches.wanted = treeView{}, 0, 0
}

// A view is what fills a tournament's page.
type view int

const (
	usualView view = iota // whichever suits the stage
	treeOfMatches
	listOfMatches
	standingsView
	peopleView
	championView
)

func (page *Page) currentView() view {
	switch tour := page.conn.State.Tour; {
	case tour.Bracket == nil:
		return peopleView
	case page.view != usualView:
		return page.view
	case tour.Stage == protocol.Finished:
		return championView
	case tour.Bracket.Format == bracket.Marathon:
		return standingsView
	case hasTree(tour.Bracket):
		return treeOfMatches
	}
	return listOfMatches
}

func hasTree(b *bracket.Bracket) bool { return b.Format.Knockout() || b.CutMade() }

// Run draws the page.
func (page *Page) Run(f *game.Frame, card image.Rectangle) {
	tour := page.conn.State.Tour
	content, differs := page.library.Find(page.conn.State.TourProfile())
	h := page.headline(f)
	if differs != nil {
		h.Detail = f.Explain(differs)
	}
	actions := page.actions(f, content)
	pane := page.ui.Header(f, card, h, actions)
	view := page.currentView()
	if side, rest := widgets.SidePanel(pane); !side.Empty() && view != championView && content != nil {
		pane = rest
		page.sidePanel(f, side, content)
	}
	switch {
	case view == championView:
		page.champion(f, pane)
	case view == peopleView:
		page.people(f, pane)
	case view == standingsView:
		page.standings(f, pane)
	case view == treeOfMatches:
		page.matches.drawTree(f, pane)
	case tour.Bracket.Format == bracket.Marathon:
		page.matches.drawLatest(f, pane)
	default:
		page.matches.drawRounds(f, pane)
	}
	// From deep in a list, Back is the short way to the buttons.
	if f.Pressed(game.Back) {
		f.Sound("ui.back")
		f.Focus(actions[0].Label)
	}
}

// actions lists what the player can do, most wanted first.
func (page *Page) actions(f *game.Frame, content *loader.Content) []widgets.Action {
	tour, b := page.conn.State.Tour, page.conn.State.Tour.Bracket
	var actions []widgets.Action
	add := func(applies bool, key string, do func(*game.Frame)) {
		if applies {
			actions = append(actions, widgets.Action{Label: f.T(key), Do: do})
		}
	}
	show := func(v view, key string) {
		add(b != nil && page.currentView() != v, key, func(*game.Frame) { page.view = v })
	}
	add(page.library.LacksCart(), "online.left_cart.get", page.library.GetMissingCart)
	if _, called := page.conn.State.Call(); called {
		actions = append(actions, callAction(f, page.conn))
	}
	if _, seated := page.conn.State.Seat(); seated {
		actions = append(actions, page.table.OpenAction(f)...)
	}
	me, _ := page.conn.State.Entrant(page.conn.State.You.ID)
	mayRest := tour.Ends != 0 && page.conn.State.InPlay()
	add(mayRest && me.Resting, "online.marathon.play_on", page.rest(false))
	opening := b == nil && content != nil
	pickTeam := func(f *game.Frame) { page.pickTeam(f, content) }
	add(opening && page.conn.State.NeedsTeam(), "online.team.label", pickTeam)
	if opening && page.conn.State.Organising() && len(tour.Players) >= 2 {
		actions = append(actions, widgets.Action{Label: f.T("online.tour.start"), Do: page.organiser.start, Irreversible: true})
	}
	add(opening && page.conn.State.Organising(), "online.tour.add_bots", func(f *game.Frame) { page.organiser.askBots(f, content) })
	add(opening, "online.invite.button", page.ui.ShowInvite)
	add(b == nil && page.conn.State.Organising(), "online.organise.title", page.organiser.showControls)
	add(opening && page.conn.State.InPlay() && !page.conn.State.NeedsTeam(), "online.team.label", pickTeam)
	add(page.mayStepOut(), "online.when.step_out", page.stepOut)
	add(page.awaitsStart(), "online.when.calendar", page.exportCalendar)
	if b != nil && hasTree(b) {
		show(treeOfMatches, "online.tour.bracket")
	}
	if b != nil && !b.Format.Knockout() {
		show(listOfMatches, "online.tour.matches")
	}
	show(standingsView, "online.tour.standings")
	// A break and Watch are never first, where a press meant for a battle's last words would land on them.
	add(mayRest && !me.Resting, "online.marathon.rest", page.rest(true))
	if _, seated := page.conn.State.Seat(); !seated {
		actions = append(actions, page.table.OpenAction(f)...)
	}
	add(page.onlyBotsPlay() && !page.conn.State.InPlay() && tour.Ends == 0, "online.tour.hurry", func(*game.Frame) { page.conn.Request(protocol.TourWatch{Match: -1}, nil) })
	add(b != nil && slices.ContainsFunc(b.Matches, func(m bracket.Match) bool { return m.Has(page.conn.State.You.ID) }), "online.tour.mine", page.jumpToMine)
	add(b != nil && page.conn.State.Organising(), "online.organise.title", page.organiser.showControls)
	show(peopleView, "online.tour.people")
	add(b != nil && tour.Stage != protocol.Finished, "online.invite.button", page.ui.ShowInvite)
	add(b != nil, "online.tour.export", page.export)
	actions = append(actions, page.ui.AccountAction(f))
	add(true, "online.tour.rules", func(f *game.Frame) {
		profile := page.conn.State.TourProfile()
		f.Push(game.Dialog(f.T("online.tour.rules"), func(f *game.Frame, c *game.Column) {
			page.library.Terms(f, c, protocol.Tournament, profile, tour.Settings)
			if c.Button(f.T("shell.ok")) {
				f.Pop()
			}
		}))
	})
	_, watch := page.conn.Codes()
	add(watch != "", "online.tour.copy_link", func(f *game.Frame) { f.Copy(page.conn.InviteWith("").Site() + "/t/" + watch) })
	leave := func(*game.Frame) { page.conn.Request(protocol.TourLeave{}, nil) }
	if page.conn.State.InPlay() || page.conn.State.Organising() && tour.Stage != protocol.Finished {
		question := f.T("online.tour.really_leave")
		if tour.Ends != 0 && !page.conn.State.Organising() {
			question = f.T("online.marathon.really_leave")
		}
		if tour.Organiser == page.conn.State.You.ID && page.conn.State.You.Verified && page.awaitsStart() {
			question = f.T("online.when.really_leave")
		}
		leave = widgets.Confirm(question, f.T("online.leave"), leave)
	}
	return append(actions, widgets.Action{Label: f.T("online.leave"), Do: leave, Irreversible: true})
}

func (page *Page) pickTeam(f *game.Frame, content *loader.Content) {
	page.library.PickTeam(f, content, page.conn.State.Tour.Rule, func(_ *game.Frame, team teams.Team) {
		page.conn.Request(protocol.TourTeam{Party: protocol.PackParty(team.Creatures)}, func(f *game.Frame) {
			page.conn.NoteEntry(func(e *saves.Entry) { e.Team = team.Creatures })
			f.Toast(f.T("online.tour.team_changed"))
		})
	})
}

// onlyBotsPlay reports that the round waits on nothing but bots, who are playing
// slowly because the player is watching.
func (page *Page) onlyBotsPlay() bool {
	if page.conn.State.Room == nil || page.conn.State.Tour.Bracket == nil {
		return false
	}
	return !slices.ContainsFunc(page.conn.State.Tour.Bracket.Live(), func(m bracket.Match) bool {
		return !page.conn.State.Member(m.A).Bot || !page.conn.State.Member(m.B).Bot
	})
}

// sidePanel fills a wide page's side panel.
func (page *Page) sidePanel(f *game.Frame, r image.Rectangle, content *loader.Content) {
	tour := page.conn.State.Tour
	f.Column("side", r, func(c *game.Column) {
		page.scoreboard.draw(f, c, content)
		if entry, _ := page.conn.Codes(); entry != "" && tour.Bracket == nil {
			c.Heading(f.T("online.tour.code"))
			row, code := c.Row(20), page.conn.Secret(entry)
			f.BigText(row.Min.X+row.Dx()/2-f.Width(code), row.Min.Y+3, 2, game.Ink0, code)
		}
		if team := page.conn.Entry().Team; page.conn.State.InPlay() && !page.conn.State.NeedsTeam() && team != nil {
			c.Heading(f.T("online.team.yours"))
			library.DrawTeam(f, c.Row(teams.IconSize), content, team)
		}
		if tour.Regular.ID != "" {
			c.Heading(widgets.RegularText(f, tour.Regular))
			c.Text(tour.Note)
			c.Note(f.T("online.when.runs_itself"))
		}
		if tour.Organiser != "" {
			c.Heading(f.T("online.tour.organiser"))
			widgets.DrawPerson(f, c.Row(game.LineHeight), game.Ink1, page.conn.State.Member(tour.Organiser))
		}
		for _, p := range tour.CoOrganisers {
			if p.ID != tour.Organiser {
				widgets.DrawPerson(f, c.Row(game.LineHeight), game.Ink2, p)
			}
		}
		if tour.Locked {
			c.Note(f.T("online.tour.locked"))
		}
		if tour.Watching > 0 {
			c.Note(f.T("online.tour.watching", "n", strconv.Itoa(tour.Watching)))
		}
	})
}

// jumpToMine shows the player's live or next match, or else their last.
func (page *Page) jumpToMine(*game.Frame) {
	b := page.conn.State.Tour.Bracket
	mine, found := b.Next(page.conn.State.You.ID)
	for _, m := range slices.Backward(b.Matches) {
		if !found && m.Has(page.conn.State.You.ID) {
			mine, found = m, true
		}
	}
	page.view, page.matches.round, page.matches.wanted = listOfMatches, mine.Round, mine.ID
	if mine.Knockout() {
		page.view, page.matches.round = treeOfMatches, 0
	}
}

// AnnounceStage tells the player of a new stage, and of what an organiser has changed.
func (page *Page) AnnounceStage(f *game.Frame, tabShown bool) {
	tour := page.conn.State.Tour
	if tour == nil {
		return
	}
	page.announceChanges(f)
	if tour.Stage == page.stage {
		return
	}
	page.stage, page.view = tour.Stage, usualView
	switch {
	case tabShown:
		f.ResetFocus()
	case tour.Stage == protocol.Finished && !page.table.Arena.Up():
		f.Toast(f.T("online.tour.champion", "name", page.conn.State.NameOf(tour.ChampionID)))
	}
}
