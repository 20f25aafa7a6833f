package lobby

import (
	"cmp"
	"image"
	"strings"

	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/online/protocol"
)

// room is the page of a battle or trade room.
func (t *Tab) room(f *game.Frame, card image.Rectangle) {
	room := t.state.Room
	content, differs := t.arenas.Find(room.Profile)
	h := t.roomHeadline(f)
	if differs != nil {
		h = headline{title: f.Explain(differs)}
	}
	leave := t.leaveRoom(f)
	pane := t.frame(f, card, h, append(t.roomActions(f, content), leave))
	f.Column("room", pane, func(c *game.Column) {
		seats := c.Row(min(max(pane.Dy()-60, 72), 150))
		middle := game.Centred(seats, 30, seats.Dy())
		if room.Intent == protocol.Trade {
			f.DrawWith("icon.link", middle.Min.X+6, middle.Min.Y+middle.Dy()/2-9, game.Look{Zoom: 2})
		} else {
			versus := f.T("online.versus")
			f.BigText(middle.Min.X+15-f.Width(versus), middle.Min.Y+middle.Dy()/2-7, 2, game.Flame1, versus)
		}
		for side := range 2 {
			t.drawSeat(f, game.Cell(seats, 2, 1, 34, side), content, side)
		}
		if room.Watching > 0 {
			var names []string
			for _, p := range room.Spectators {
				names = append(names, p.Name)
			}
			c.Text(f.T("online.room.watching", "names", strings.Join(names, ", ")))
		}
		t.rules(f, c, room.Intent, room.Profile, room.Settings)
	})
	if f.Pressed(game.Back) && t.busy == 0 {
		leave.do(f)
	}
}

func (t *Tab) roomHeadline(f *game.Frame) headline {
	room := t.state.Room
	seat, seated := t.state.Seat()
	h := headline{detail: f.T("online.room.code", "code", t.secret(room.Code))}
	switch {
	case room.Stage == protocol.Battling:
		h.title = f.T("online.room.under_way")
	case len(room.Players) < 2:
		h.title = f.T("online.room.alone")
	case seated && !seat.Ready && room.Intent == protocol.Trade:
		h.title, h.urgent = f.T("online.room.choose_save"), true
	case seated && !seat.Ready:
		h.title, h.urgent = f.T("online.room.get_ready"), true
	case seated:
		h.title = f.T("online.room.waiting_for", "name", opponent(room, seat.ID).Name)
	default:
		h.title = f.T("online.room.waiting_both")
	}
	if last := room.Last; last.Match != "" && room.Intent == protocol.Battle && room.Stage != protocol.Battling {
		result := f.T("online.room.drawn", "how", howText(f, last.How))
		if last.WinnerID != "" {
			result = f.T("online.room.won", "name", last.Winner, "how", howText(f, last.How))
		}
		h.detail = dotted(result, h.detail)
	}
	return h
}

func opponent(room *protocol.RoomState, id string) protocol.Seat {
	for _, p := range room.Players {
		if p.ID != id {
			return p
		}
	}
	return protocol.Seat{}
}

// roomActions takes a nil content for an arena that is no longer installed.
func (t *Tab) roomActions(f *game.Frame, content *loader.Content) []action {
	room := t.state.Room
	seat, seated := t.state.Seat()
	var actions []action
	add := func(applies bool, key string, do func(*game.Frame)) {
		if applies && content != nil {
			actions = append(actions, action{label: f.T(key), do: do, irreversible: key == "online.room.rematch"})
		}
	}
	idle, battle := seated && room.Stage != protocol.Battling, room.Intent == protocol.Battle
	ready := "online.room.ready"
	if room.Last.Match != "" {
		ready = "online.room.rematch"
	}
	add(idle && battle && !seat.Ready, ready, func(f *game.Frame) {
		t.request(protocol.RoomReady{Party: protocol.PackParty(t.teamFor(f, content, room.Profile.Rule).Creatures)}, nil)
	})
	add(idle && battle && seat.Ready, "online.room.unready", func(*game.Frame) { t.request(protocol.RoomReady{}, nil) })
	add(idle && !battle && !seat.Ready, "online.room.trade_from", func(f *game.Frame) { t.readyToTrade(f, content) })
	actions = append(actions, t.gameAction(f)...)
	add(idle && battle && !seat.Ready, "online.team.label", func(f *game.Frame) { t.pickTeam(f, content, room.Profile.Rule, nil) })
	add(true, "online.invite.button", t.showInvite)
	owner := room.Owner == t.state.You.ID
	add(owner && battle && len(room.Players) < 2, "online.room.add_bot", func(f *game.Frame) { t.addBots(f, content, room.Profile.Rule, 1) })
	add(seated, "online.emote.button", t.pickEmote)
	add(room.Last.Replay != "", "online.room.replay", func(f *game.Frame) { t.showReplay(f, room.Last.Replay) })
	add(owner && len(room.Players)+len(room.Spectators) > 1, "online.people.kick", t.kickFromRoom)
	return actions
}

// gameAction is the way into a battle that is on, if there is one.
func (t *Tab) gameAction(f *game.Frame) []action {
	g := t.state.Game
	if g == nil || g.Over() || g.Room.Intent == protocol.Trade {
		return nil
	}
	label := f.T("online.join.watch")
	if _, playing := g.Side(); playing {
		label = f.T("online.room.return")
	}
	return []action{{label: label, do: func(f *game.Frame) { t.boot(f, g) }}}
}

func (t *Tab) leaveRoom(f *game.Frame) action {
	label := f.T("online.leave")
	if t.state.Room.Owner == t.state.You.ID {
		return action{label: label, do: confirm(f.T("online.room.really_close"), label, func(*game.Frame) { t.request(protocol.RoomClose{}, nil) })}
	}
	return action{label: label, do: confirm(f.T("online.room.really_leave"), label, func(*game.Frame) { t.request(protocol.RoomLeave{}, nil) })}
}

func (t *Tab) kickFromRoom(f *game.Frame) {
	var people []action
	add := func(p protocol.Person) {
		if p.ID != t.state.You.ID {
			people = append(people, action{label: p.Name, irreversible: true, do: func(*game.Frame) { t.request(protocol.RoomKick{ID: p.ID}, nil) }})
		}
	}
	if room := t.state.Room; room != nil {
		for _, seat := range room.Players {
			add(seat.Person)
		}
		for _, p := range room.Spectators {
			add(p)
		}
		f.Push(t.menu(f.T("online.people.kick"), people))
	}
}

func (t *Tab) drawSeat(f *game.Frame, r image.Rectangle, content *loader.Content, side int) {
	room := t.state.Room
	if side >= len(room.Players) {
		f.Box("button.off", r)
		f.TextIn(r.Inset(4), game.AlignCentre, game.Ink2, f.T("online.room.empty_seat"))
		return
	}
	seat := room.Players[side]
	f.Box("row", r)
	top, rest := game.CutTop(r.Inset(2), 15)
	f.Fill(top, [2]game.Colour{game.Flame1, game.Sea1}[side])
	drawPerson(f, game.Centred(top, top.Dx()-8, top.Dy()), game.Snow4, seat.Person)
	foot, middle := game.CutBottom(rest, 15)
	status, ink := f.T("online.seat.choosing"), game.Ink2
	switch {
	case !seat.Online:
		status, ink = f.T("online.seat.away", "time", clockText(t.state.Until(seat.HeldUntil))), game.Flame1
	case room.Stage == protocol.Battling:
		status = f.T("online.seat.playing")
	case seat.Ready:
		status, ink = f.T("online.seat.ready"), game.Moss1
	}
	f.TextIn(foot, game.AlignCentre, ink, status)
	switch {
	case room.Intent == protocol.Trade || content == nil:
		f.DrawWith("icon.team", middle.Min.X+middle.Dx()/2-9, middle.Min.Y+middle.Dy()/2-8, game.Look{Zoom: 2})
	case seat.ID == t.state.You.ID:
		drawLineup(f, middle, content, t.teamFor(f, content, room.Profile.Rule).Creatures)
	default: // teams are fixed before either is shown
		size := cmp.Or(room.Profile.Rule.PartySize, battle.MaxParty)
		row := game.Centred(middle, min(middle.Dx()-8, size*22), 16)
		for i := range size {
			f.Draw("missing", game.Centred(game.Cell(row, size, 1, 0, i), 16, 16).Min.X, row.Min.Y)
		}
	}
	if words := t.saying(f, seat.ID); words != "" {
		speech := game.Centred(middle, min(f.Width(words)+18, middle.Dx()), 21)
		f.Box("panel.paper", speech)
		f.TextIn(speech, game.AlignCentre, game.Ink0, words)
	}
}
