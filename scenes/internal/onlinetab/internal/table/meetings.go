package table

import (
	"linklings/game"
	"linklings/game/world"
	"linklings/loader"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/linkbook"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/teams"
)

// Meetings credits the player's adventure with their battles, whatever is on screen. One
// is noted as it begins, so that no crash loses it, and again with all that it has shown.
type Meetings struct {
	conn    *connection.Connection
	library *library.Library
	latest  meeting
	busy    bool // a task is at work on it
}

// A meeting is one battle, and how far it has been noted.
type meeting struct {
	match  *client.Match
	player *linkbook.Player // nil until introduced
	noted  progress
}

type progress struct {
	begun, over, program bool
	peerID               string
}

// NewMeetings makes one.
func NewMeetings(conn *connection.Connection, lib *library.Library) *Meetings {
	return &Meetings{conn: conn, library: lib}
}

// Tick starts any noting that is due.
func (m *Meetings) Tick() {
	if m.busy {
		return
	}
	now, due := m.latest.due()
	if !due {
		m.follow(m.conn.State.Match)
		return
	}
	arena, err := m.library.Find(m.latest.match.Room.Profile)
	if err != nil { // the arenas, or this one's cart, may be on their way
		m.follow(m.conn.State.Match)
		return
	}
	m.note(arena, now)
}

func (m *Meetings) follow(g *client.Match) {
	if g == nil || g == m.latest.match || g.Room.Intent == protocol.Trade {
		return
	}
	if _, playing := g.Side(); playing {
		m.latest = meeting{match: g}
	}
}

func (m meeting) due() (now progress, due bool) {
	if m.match == nil || m.noted.over || m.noted.program {
		return now, false
	}
	_, card := m.match.Peer()
	now = progress{m.match.Begun(), m.match.Over(), card.Program, card.ID}
	return now, m.player == nil || now != m.noted
}

func (m *Meetings) note(arena *loader.Content, now progress) {
	a, g, player := m.conn.App, m.latest.match, m.latest.player
	if player == nil && a.Adventure != nil {
		player = new(linkbook.Of(a.Store, a.Adventure.Save))
	}
	introduced := m.latest.player != nil
	m.busy = true
	m.conn.Tasks.Go(func() func(*game.Frame) {
		if player == nil {
			player = new(linkbook.Find(a.Store, teams.Shelf(arena)))
		}
		if !introduced {
			g.Introduce(player.Card)
		}
		if now.begun {
			player.NoteBattle(g.Start.Match, peerIn(g), seenTeam(g, arena))
		}
		links := player.Links()
		return func(*game.Frame) {
			m.busy, m.latest.player, m.latest.noted = false, player, now
			if a.Adventure != nil && a.Adventure.Save.CardID() == player.Card.ID {
				a.Adventure.Links = &links
			}
		}
	})
}

func peerIn(g *client.Match) linkbook.Peer {
	name, card := g.Peer()
	return linkbook.Peer{Name: name, Card: card}
}

// seenTeam reads the player's own reports, and never the replay, which tells all.
func seenTeam(g *client.Match, arena *loader.Content) []world.Teammate {
	source, err := g.Source(arena.Rules)
	if err != nil {
		return nil
	}
	side, _ := g.Side()
	return world.SeenTeam(source.Poll().View.Sides[1-side])
}
