package lobby

import (
	"image"
	"slices"

	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/online/bracket"
	"linklings/online/protocol"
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
	content, differs := t.arenas.Find(tour.Profile)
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

func (t *Tab) tourHeadline(f *game.Frame) headline {
	s, tour := t.state, t.state.Tour
	me, entered := s.Entrant(s.You.ID)
	h := headline{detail: t.summary(f, protocol.Tournament, t.tourProfile(), tour.Settings)}
	switch {
	case tour.Stage == protocol.Finished && tour.ChampionID == s.You.ID:
		h.title, h.urgent = f.T("online.tour.you_won"), true
	case tour.Stage == protocol.Finished:
		h.title = f.T("online.tour.champion", "name", t.nameOf(tour.ChampionID))
	case tour.Stage == protocol.CheckingIn:
		h.title, h.timed, h.countdown = f.T("online.tour.checking_in"), true, s.Until(tour.CheckInEnds)
		if entered && !me.CheckedIn {
			h.title, h.urgent = f.T("online.tour.must_check_in"), true
		}
	case tour.Bracket != nil:
		return t.playHeadline(f)
	case t.organising() && len(tour.Players) < 2:
		h.title = f.T("online.tour.needs_players")
	case t.organising():
		h.title = f.T("online.tour.may_start", "n", number(len(tour.Players)))
	default:
		h.title = f.T("online.tour.awaiting_start", "name", t.member(tour.Organiser).Name)
	}
	return h
}

// playHeadline says what the player is waiting for once play has begun.
func (t *Tab) playHeadline(f *game.Frame) headline {
	s, tour, b := t.state, t.state.Tour, t.state.Tour.Bracket
	round := f.T("online.tour.round", "n", number(max(b.Round, 1)), "of", number(b.Rounds))
	h := headline{detail: dotted(round, f.T("online.tour.live", "n", number(len(b.Live()))))}
	switch {
	case len(b.Live()) > 0:
	case tour.Paused:
		h.detail = dotted(round, f.T("online.tour.paused"))
	default:
		h.detail = dotted(round, f.T("online.tour.next_soon"))
	}
	_, entered := s.Entrant(s.You.ID)
	next, hasNext := b.Next(s.You.ID)
	if seat, seated := s.Seat(); seated {
		rival := opponent(s.Room, seat.ID)
		h.title = f.T("online.tour.playing", "name", rival.Name)
		if b.BestOf > 1 || len(next.Games) > 0 {
			h.detail = dotted(round, f.T("online.tour.game", "n", number(len(next.Games)+1), "you", number(next.Wins(seat.ID)), "they", number(next.Wins(rival.ID))))
		}
		if s.Room.Stage != protocol.Battling {
			h.timed, h.countdown, h.urgent = true, s.Until(readyDeadline(s.Room)), !seat.Ready
			if h.title = f.T("online.tour.called", "name", rival.Name); seat.Ready {
				h.title, h.detail = f.T("online.room.waiting_for", "name", rival.Name), f.T("online.tour.they_forfeit")
			}
		}
		return h
	}
	switch {
	case !entered && t.organising():
		h.title = f.T("online.tour.organising")
	case !entered:
		h.title = f.T("online.tour.spectating")
	case b.Out(s.You.ID):
		h.title = f.T("online.tour.out")
	case hasBye(b, s.You.ID):
		h.title = f.T("online.tour.bye")
	case hasNext && next.Opponent(s.You.ID) != "":
		h.title = f.T("online.tour.next", "name", t.nameOf(next.Opponent(s.You.ID)))
	default:
		h.title = f.T("online.tour.awaiting_round")
	}
	return h
}

func hasBye(b *bracket.Bracket, id string) bool {
	return slices.ContainsFunc(b.Matches, func(m bracket.Match) bool { return m.Round == b.Round && m.State == bracket.Bye && m.Has(id) })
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
	add(opening && t.organising() && len(tour.Players) >= 2, "online.tour.start", t.start)
	add(opening && t.organising(), "online.tour.add_bots", func(f *game.Frame) { t.askBots(f, content) })
	add(opening, "online.invite.button", t.showInvite)
	add(opening && t.inPlay(), "online.team.label", func(f *game.Frame) {
		t.pickTeam(f, content, tour.Rule, func(_ *game.Frame, team teams.Team) {
			t.request(protocol.TourTeam{Party: protocol.PackParty(team.Creatures)}, func(f *game.Frame) {
				t.entered = team.Creatures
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
	add(b != nil && b.Seed(t.state.You.ID) > 0, "online.tour.mine", t.jumpToMine)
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
	add(true, "online.leave", leave)
	return actions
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
		if t.inPlay() && t.entered != nil {
			c.Heading(f.T("online.team.yours"))
			drawTeam(f, c.Row(teams.IconSize), content, t.entered)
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
	table := t.state.Tour.Bracket.Standings()
	zoom := 1 + min(r.Dy()/190, 1)
	block := game.Centred(r, r.Dx()-12, 48*zoom+46)
	f.DrawWith("cup", block.Min.X+block.Dx()/2-24*zoom, block.Min.Y, game.Look{Zoom: zoom})
	_, block = game.CutTop(block, 48*zoom+1)
	line, block := game.CutTop(block, 12)
	f.TextIn(line, game.AlignCentre, game.Gold3, f.T("online.tour.champion_title"))
	name := t.nameOf(t.state.Tour.ChampionID)
	f.BigText(block.Min.X+block.Dx()/2-f.Width(name), block.Min.Y+1, 2, game.Snow4, name)
	var placed []string
	for _, s := range table[min(1, len(table)):min(3, len(table))] {
		placed = append(placed, number(s.Rank)+". "+t.nameOf(s.ID))
	}
	line, _ = game.CutBottom(block, 12)
	f.TextIn(line, game.AlignCentre, game.Ink4, dotted(placed...))
}
