// Package talk has the chat, the list of who is online, challenges, and what a
// player or an organiser can do about someone.
package talk

import (
	"errors"

	"linklings/game"
	"linklings/link/wire"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/records"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// Rooms is how a challenge gets its room.
type Rooms interface {
	// OpenFor has the player set one up for someone, and calls then once it is made.
	OpenFor(f *game.Frame, rival protocol.Person, then func(*game.Frame))
	TakeSeat(f *game.Frame, offered protocol.Entry)
}

// Talk implements widgets.Talk.
type Talk struct {
	conn       *connection.Connection
	ui         *widgets.Kit
	records    *records.Records
	chat       *chat
	challenges *challenges

	followed following // as the relay was last told
	asking   bool
	// restedAt is the last tick on which the tab, or one of these dialogs, had nothing over it.
	restedAt int
	// dismissals rises to close all of them.
	dismissals int
}

// following is all that the relay's answer to a ChatFollow depends on.
type following struct {
	relay    *client.Client
	wants    protocol.ChatFollow
	place    string
	battling bool
}

// New makes it.
func New(conn *connection.Connection, ui *widgets.Kit, lib *library.Library, past *records.Records, rooms Rooms) *Talk {
	t := &Talk{conn: conn, ui: ui, records: past, restedAt: -1, challenges: &challenges{conn: conn, library: lib, rooms: rooms}}
	t.chat = &chat{talk: t, conn: conn}
	return t
}

// NoteRest says that on this tick the player is doing nothing that a challenge would interrupt.
func (t *Talk) NoteRest(f *game.Frame) { t.restedAt = f.Ticks() }

// Tick runs on every tick online.
func (t *Talk) Tick(f *game.Frame, tabShown bool) {
	t.follow()
	t.chat.tellNews(f, tabShown)
	t.challenges.present(f, tabShown && t.restedAt == f.Ticks())
}

// Tell passes on a notice, if it is one of talk's.
func (t *Talk) Tell(f *game.Frame, notice wire.Message) {
	switch m := notice.(type) {
	case protocol.Challenged:
		t.challenges.receive(f, m)
	case protocol.ChallengeDeclined:
		f.Sound("notice")
		f.Toast(f.T("talk.challenge.declined", "name", m.By.Name))
	case protocol.Sanction:
		reason := protocol.Muted
		if m.Penalty == protocol.Ban {
			reason = protocol.Banned
		}
		f.Toast(f.Explain(client.Refused{Refusal: protocol.Refusal{Reason: reason, Minutes: m.Minutes}}))
	}
}

// follow asks for the lobby's lines only while they are on screen, and again for
// what was withheld once a battle is over.
func (t *Talk) follow() {
	s, memory := &t.conn.State, t.conn.Memory.Get()
	wants := protocol.ChatFollow{NoChat: memory.NoChat, NoChallenges: memory.NoChallenges, Lobby: t.chat.open && !s.Inside()}
	now := following{t.conn.Client, wants, s.Place(), s.Battling()}
	if now != t.followed && !t.asking && s.Status == client.Online {
		t.ask(now)
	}
}

func (t *Talk) ask(now following) {
	t.followed, t.asking = now, true
	t.conn.Tasks.Go(func() func(*game.Frame) {
		err := now.relay.Do(t.conn.Context, now.wants)
		return func(*game.Frame) {
			t.asking = false
			if errors.Is(err, client.Offline) {
				t.followAgain()
			}
		}
	})
}

func (t *Talk) followAgain() { t.followed = following{} }

// dialog makes one that closes when the player is no longer where they were.
func (t *Talk) dialog(title string, body func(*game.Frame, *game.Column)) game.Scene {
	relay, place, dismissals := t.conn.Client, t.conn.Venue, t.dismissals
	return game.Dialog(title, func(f *game.Frame, c *game.Column) {
		if t.conn.Client == nil || t.conn.Client != relay || t.conn.Venue != place || t.dismissals != dismissals {
			f.Pop()
			return
		}
		if !f.Covered() {
			t.NoteRest(f)
		}
		body(f, c)
	})
}

// inCharge reports whether the player owns the room or organises the tournament.
func inCharge(s *connection.State) bool {
	if s.Tour != nil {
		return s.Organising()
	}
	return s.Room != nil && s.Room.Queue == "" && s.Room.Owner == s.You.ID
}

// LobbyActions implements widgets.Talk.
func (t *Talk) LobbyActions(f *game.Frame) []widgets.Action {
	actions := []widgets.Action{{Label: f.T("talk.online.button"), Do: t.ShowOnline}}
	if t.conn.State.Talk.LobbyChat {
		actions = append(actions, widgets.Action{Label: f.T("talk.chat.title"), Do: t.ShowChat})
	}
	return actions
}
