package hall

import (
	"encoding/json"

	"linklings/link/wire"
	"linklings/online/bracket"
	"linklings/online/protocol"
)

// Version 1 clients play in the same rooms and brackets as classic ones. This
// file words what those say for them: people are names, and much goes unsaid.

// V1Rule is a tournament's terms, as version 1 writes them both ways.
type V1Rule struct {
	TurnLimit  int `json:"turnLimit,omitempty"`
	PartySize  int `json:"requiredPartySize,omitempty"`
	MinLevel   int `json:"minLevel,omitempty"`
	MaxLevel   int `json:"maxLevel,omitempty"`
	ForceLevel int `json:"forceLevel,omitempty"`
}

// V1Message is any message to a version 1 client.
type V1Message struct {
	Name   string          `json:"-"`
	Code   string          `json:"code,omitempty"`
	Reason protocol.Reason `json:"reason,omitempty"`
	V1Rule

	Participating *bool         `json:"participating,omitempty"`
	Players       []string      `json:"players,omitzero"`
	Spectators    []string      `json:"spectators,omitzero"`
	Creator       string        `json:"creator,omitempty"`
	Tournament    *v1Tournament `json:"tournament,omitempty"`
	Champion      string        `json:"champion,omitempty"`

	Round       int           `json:"round,omitempty"`
	Role        protocol.Role `json:"role,omitempty"`
	Opponent    string        `json:"opponent,omitempty"`
	PlayerHost  string        `json:"playerHost,omitempty"`
	PlayerGuest string        `json:"playerGuest,omitempty"`

	Side protocol.Role   `json:"side,omitempty"`
	Msg  json.RawMessage `json:"msg,omitempty"`
}

// Type implements wire.Message.
func (m V1Message) Type() string { return m.Name }

type v1Tournament struct {
	Code     string `json:"code"`
	Status   string `json:"status"`
	Round    int    `json:"round"`
	Champion string `json:"champion,omitempty"`
	V1Rule
	Rounds []v1Round `json:"rounds"`
}

type v1Round struct {
	Round   int       `json:"round"`
	Matches []v1Match `json:"matches"`
}

type v1Match struct {
	A      string        `json:"a"`
	B      string        `json:"b,omitempty"`
	Winner string        `json:"winner,omitempty"`
	Bye    bool          `json:"bye"`
	State  bracket.State `json:"state"`
}

func (h *Hall) encodeV1(message wire.Message) []byte {
	var out V1Message
	switch m := message.(type) {
	case protocol.RoomMsg:
		if m.Side == "" {
			return m.Msg
		}
		out = V1Message{Name: "spectate", Side: m.Side, Msg: m.Msg}
	case protocol.RoomState:
		if h.Room != nil && len(m.Players) == 1 {
			out = V1Message{Name: "hosted", Code: m.Code}
		}
	case protocol.RoomClosed:
		if out.Name = "peer_gone"; m.Reason == protocol.Idle {
			out = V1Message{Name: "join_error", Reason: protocol.Expired}
		}
	case protocol.MatchStart:
		if out.Name = "paired"; h.Tour != nil {
			out = V1Message{Name: "match_start", Opponent: m.PeerName, Round: h.Tour.Bracket.Round, Role: m.Role}
			out.TurnLimit = h.Tour.ShotClock
		}
	case protocol.MatchStartSpectate:
		out = V1Message{Name: "match_start_spectate", Round: h.Tour.Bracket.Round, PlayerHost: m.HostName, PlayerGuest: m.GuestName}
	case protocol.TourCodes:
		out = V1Message{Name: "tournament_hosted", Code: m.Code, Participating: &h.byID[h.Owner].Playing, V1Rule: h.v1Rule()}
	case protocol.TourState:
		out = h.v1State(m)
	case protocol.TourBye:
		out = V1Message{Name: "tournament_bye", Round: m.Round}
	case protocol.TourOver:
		out = V1Message{Name: "tournament_over", Champion: m.Champion}
	}
	if out.Name == "" {
		return nil
	}
	return mustEncode(out)
}

func (h *Hall) v1Rule() V1Rule {
	rule := h.Profile.Rule
	return V1Rule{h.Tour.ShotClock, rule.PartySize, rule.MinLevel, rule.MaxLevel, rule.ForceLevel}
}

func (h *Hall) nameOf(id string) string {
	if m := h.byID[id]; m != nil {
		return m.Name
	}
	return ""
}

func (h *Hall) v1State(s protocol.TourState) V1Message {
	if s.Stage == protocol.Registering {
		roster := V1Message{Name: "tournament_roster", Players: []string{}, Spectators: []string{}, Creator: h.nameOf(s.Organiser), V1Rule: h.v1Rule()}
		for _, p := range s.Players {
			roster.Players = append(roster.Players, p.Name)
		}
		for _, p := range s.Spectators {
			roster.Spectators = append(roster.Spectators, p.Name)
		}
		return roster
	}
	t := &v1Tournament{Code: s.Code, Status: "active", Round: s.Round, Champion: h.nameOf(s.Champion), V1Rule: h.v1Rule()}
	if s.Stage == protocol.Finished {
		t.Status = "finished"
	}
	for _, round := range s.Rounds {
		r := v1Round{Round: round.Round}
		for _, p := range round.Matches {
			r.Matches = append(r.Matches, v1Match{h.nameOf(p.A), h.nameOf(p.B), h.nameOf(p.Winner), p.State == bracket.Bye, p.State})
		}
		t.Rounds = append(t.Rounds, r)
	}
	return V1Message{Name: "bracket_update", Tournament: t}
}

// stopV1Battles ends a tournament's battle for those who are still in it, since
// they read nothing else until it is over.
func (u *umpire) stopV1Battles(winner int) {
	if !u.Said[0].Anything && !u.Said[1].Anything {
		return
	}
	u.stopBattles(winner)
	for side, m := range u.t.players() {
		m.stopped = u.Said[side].Anything && u.t.Game.Reports[side] == ""
	}
}

// windingUp reports whether a message belongs to a battle that was stopped.
// Version 1 does not name its matches, but opens each with a hello.
func (m *member) windingUp(kind string) bool {
	m.stopped = m.stopped && kind != "hello"
	return m.stopped
}

// V1Terms gives the terms of a version 1 tournament, and the names in use there.
func (w *World) V1Terms(code string) (rule V1Rule, names []string) {
	if h, _, err := w.find(code, protocol.NotFound); err == nil && h.Dialect == V1 && h.Tour != nil {
		_ = h.do(func() error {
			rule = h.v1Rule()
			for _, m := range h.Members {
				names = append(names, m.Name)
			}
			return nil
		})
	}
	return rule, names
}
