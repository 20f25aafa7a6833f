package lobby

import (
	"image"
	"slices"

	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/teams"
)

// A view is what fills a tournament's page.
type view int

const (
	usualView view = iota // whichever suits the stage
	matchesView
	standingsView
	peopleView
	championView
)

func (t *Tab) organising() bool {
	return t.state.Tour != nil && t.state.Tour.Organiser == t.state.You.ID
}

// inPlay reports whether the player may yet have a match.
func (t *Tab) inPlay() bool {
	me, entered := t.state.Entrant(t.state.You.ID)
	return entered && !me.Eliminated && t.state.Tour.Stage != protocol.Finished
}

// tourProfile is the tournament's arena with its rule.
func (t *Tab) tourProfile() battle.Profile {
	profile := t.state.Tour.Profile
	profile.Rule = t.state.Tour.Rule
	return profile
}

func (t *Tab) currentView() view {
	switch tour := t.state.Tour; {
	case tour.Bracket == nil:
		return peopleView
	case t.visit.view != usualView:
		return t.visit.view
	case tour.Stage == protocol.Finished:
		return championView
	}
	return matchesView
}

// tour is the page of a tournament.
func (t *Tab) tour(f *game.Frame, card image.Rectangle) {
	tour := t.state.Tour
	content, differs := t.arenas.Find(t.tourProfile())
	h := t.tourHeadline(f)
	if differs != nil {
		h.detail = f.Explain(differs)
	}
	actions := t.tourActions(f, content)
	pane := t.frame(f, card, h, actions)
	view := t.currentView()
	if side, rest := sidePanel(pane); !side.Empty() && view != championView && content != nil {
		pane = rest
		t.tourSide(f, side, content)
	}
	switch {
	case view == championView:
		t.champion(f, pane)
	case view == peopleView:
		t.people(f, pane)
	case view == standingsView:
		t.standings(f, pane)
	case tour.Bracket.Format.Knockout():
		t.tree(f, pane)
	default:
		t.rounds(f, pane)
	}
	// From deep in a list, Back is the short way to the buttons.
	if f.Pressed(game.Back) {
		f.Sound("ui.back")
		f.Focus(actions[0].label)
	}
}

// tourActions lists what the player can do, most wanted first.
func (t *Tab) tourActions(f *game.Frame, content *loader.Content) []action {
	tour, b := t.state.Tour, t.state.Tour.Bracket
	var actions []action
	add := func(applies bool, key string, do func(*game.Frame)) {
		if applies {
			actions = append(actions, action{label: f.T(key), do: do})
		}
	}
	show := func(v view, key string) {
		add(b != nil && t.currentView() != v, key, func(*game.Frame) { t.visit.view = v })
	}
	if _, called := t.call(); called {
		actions = append(actions, t.callAction(f))
	}
	if _, seated := t.state.Seat(); seated {
		actions = append(actions, t.gameAction(f)...)
	}
	opening := b == nil && content != nil
	if opening && t.organising() && len(tour.Players) >= 2 {
		actions = append(actions, action{label: f.T("online.tour.start"), do: t.start, irreversible: true})
	}
	add(opening && t.organising(), "online.tour.add_bots", func(f *game.Frame) { t.askBots(f, content) })
	add(opening, "online.invite.button", t.showInvite)
	add(opening && t.inPlay(), "online.team.label", func(f *game.Frame) {
		t.pickTeam(f, content, tour.Rule, func(_ *game.Frame, team teams.Team) {
			t.request(protocol.TourTeam{Party: protocol.PackParty(team.Creatures)}, func(f *game.Frame) {
				t.noteEntry(func(e *saves.Entry) { e.Team = team.Creatures })
				f.Toast(f.T("online.tour.team_changed"))
			})
		})
	})
	if b != nil && b.Format.Knockout() {
		show(matchesView, "online.tour.bracket")
	} else {
		show(matchesView, "online.tour.matches")
	}
	show(standingsView, "online.tour.standings")
	// Watch is never first, where a press meant for a battle's last words would land on it.
	if _, seated := t.state.Seat(); !seated {
		actions = append(actions, t.gameAction(f)...)
	}
	add(t.onlyBotsPlay(), "online.tour.hurry", func(*game.Frame) { t.request(protocol.TourWatch{Match: -1}, nil) })
	add(b != nil && slices.ContainsFunc(b.Matches, func(m bracket.Match) bool { return m.Has(t.state.You.ID) }), "online.tour.mine", t.jumpToMine)
	add(t.organising() && tour.Stage != protocol.Finished, "online.organise.title", t.organise)
	show(peopleView, "online.tour.people")
	add(b != nil && tour.Stage != protocol.Finished, "online.invite.button", t.showInvite)
	add(b != nil, "online.tour.export", t.export)
	add(true, "online.tour.rules", func(f *game.Frame) {
		profile := t.tourProfile()
		f.Push(game.Dialog(f.T("online.tour.rules"), func(f *game.Frame, c *game.Column) {
			t.rules(f, c, protocol.Tournament, profile, tour.Settings)
			if c.Button(f.T("shell.ok")) {
				f.Pop()
			}
		}))
	})
	leave := func(*game.Frame) { t.request(protocol.TourLeave{}, nil) }
	if t.inPlay() || t.organising() && tour.Stage != protocol.Finished {
		leave = confirm(f.T("online.tour.really_leave"), f.T("online.leave"), leave)
	}
	return append(actions, action{label: f.T("online.leave"), do: leave, irreversible: true})
}

// onlyBotsPlay reports that the round waits on nothing but bots, who are playing
// slowly because the player is watching.
func (t *Tab) onlyBotsPlay() bool {
	if t.state.Room == nil || t.state.Tour.Bracket == nil {
		return false
	}
	return !slices.ContainsFunc(t.state.Tour.Bracket.Live(), func(m bracket.Match) bool { return !t.member(m.A).Bot || !t.member(m.B).Bot })
}

// tourSide fills a wide page's side panel.
func (t *Tab) tourSide(f *game.Frame, r image.Rectangle, content *loader.Content) {
	tour := t.state.Tour
	f.Column("side", r, func(c *game.Column) {
		t.liveCard(f, c, content)
		if entry, _ := t.codes(); entry != "" && tour.Bracket == nil {
			c.Heading(f.T("online.tour.code"))
			row, code := c.Row(20), t.secret(entry)
			f.BigText(row.Min.X+row.Dx()/2-f.Width(code), row.Min.Y+3, 2, game.Ink0, code)
		}
		if team := t.currentEntry().Team; t.inPlay() && team != nil {
			c.Heading(f.T("online.team.yours"))
			drawTeam(f, c.Row(teams.IconSize), content, team)
		}
		c.Heading(f.T("online.tour.organiser"))
		drawPerson(f, c.Row(game.LineHeight), game.Ink1, t.member(tour.Organiser))
		if tour.Locked {
			c.Note(f.T("online.tour.locked"))
		}
		if tour.Watching > 0 {
			c.Note(f.T("online.tour.watching", "n", number(tour.Watching)))
		}
	})
}

func (t *Tab) champion(f *game.Frame, r image.Rectangle) {
	f.Box("panel.night", r)
	drawConfetti(f, r.Inset(4))
	table := t.ranking()
	zoom := 1 + min(r.Dy()/190, 1)
	block := game.Centred(r, r.Dx()-12, 48*zoom+46)
	f.DrawWith("cup", block.Min.X+block.Dx()/2-24*zoom, block.Min.Y, game.Look{Zoom: zoom})
	_, block = game.CutTop(block, 48*zoom+1)
	line, block := game.CutTop(block, 12)
	f.TextIn(line, game.AlignCentre, game.Gold3, f.T("online.tour.champion_title"))
	name := t.nameOf(t.state.Tour.ChampionID)
	f.BigText(block.Min.X+block.Dx()/2-f.Width(name), block.Min.Y+1, 2, game.Snow4, name)
	var placed []string
	for _, s := range table {
		if s.Rank == 2 || s.Rank == 3 {
			placed = append(placed, number(s.Rank)+". "+t.nameOf(s.ID))
		}
	}
	line, _ = game.CutBottom(block, 12)
	f.TextIn(line, game.AlignCentre, game.Ink4, dotted(placed...))
}
