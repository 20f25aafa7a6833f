package hall

import (
	"slices"
	"time"

	"linklings/battle"
	"linklings/online/protocol"
	"linklings/online/relay/internal/likeness"
	"linklings/online/relay/internal/socket"
	"linklings/online/relay/internal/store"
)

// Visitor is a connected person.
type Visitor struct {
	protocol.Person
	Account string
	Dialect Dialect
	Socket  *socket.Socket
}

// member is a person in a hall.
type member struct {
	protocol.Person
	Account string `json:"account,omitempty"`
	// Unnumbered is the name that they came with, if the hall has put a number after it.
	Unnumbered string `json:"unnumbered,omitempty"`
	// Profile is what a player claimed, kept for the record of their matches.
	Profile battle.Profile `json:"profile,omitzero"`
	Playing bool           `json:"playing,omitempty"`
	Digest  string         `json:"digest,omitempty"`
	// Seq is the highest seq taken from them at their table.
	Seq int `json:"seq,omitempty"`
	// Ending is how their last classic game ended, in case they missed it.
	Ending notice `json:"ending,omitzero"`

	// Gone marks one who has left but keeps a place: an entrant in the bracket, or
	// a classic trader whose partner has not been told.
	Gone      bool `json:"gone,omitempty"`
	CheckedIn bool `json:"checkedIn,omitempty"`
	NoShows   int  `json:"noShows,omitempty"`
	WatchOnly bool `json:"watchOnly,omitempty"`
	// Unattached is set while they have asked to watch nothing.
	Unattached bool `json:"unattached,omitempty"`

	socket *socket.Socket // nil while away
	left   time.Time      // when they went away
	keys   likeness.Keys  // of Name, once asked for
	team   protocol.Party
	table  *table
	// inOrder is set by a resume: only the next seq will do, since newer messages
	// may overtake the ones that the client is sending again.
	inOrder bool
	// stopped is set while a version 1 client may yet be closing a battle that the relay ended.
	stopped bool
	record  *Record // of their last refereed game, which a late report amends
}

func newMember(v Visitor, playing bool) *member {
	return &member{Person: v.Person, Account: v.Account, Playing: playing, socket: v.Socket}
}

func (m *member) claiming(profile battle.Profile) *member {
	if m.Playing {
		m.Profile = profile
	}
	return m
}

func (m *member) online() bool { return m.Bot || m.socket != nil }

func (h *Hall) add(m *member) {
	h.distinguish(m)
	h.Members = append(h.Members, m)
	h.byID[m.ID] = m
	h.dirty = true
	if m.team != nil {
		h.setTeam(m, m.team)
	}
	h.register(m)
}

// register tells the world of a member, until dismiss.
func (h *Hall) register(m *member) {
	if m.Bot {
		h.world.bots.Add(1)
	} else {
		h.world.enter(m.ID, h, farewell{})
	}
}

func (h *Hall) setTeam(m *member, team protocol.Party) {
	m.team = team
	h.write(store.PutTeam(h.Code, m.ID, team))
}

// dismiss cuts a member off from the hall, with a last line if there is one.
// result is that of the game which they lost by it, if any.
func (h *Hall) dismiss(m *member, result, farewell []byte) {
	h.sendLine(farewell, m)
	m.socket = nil
	if m.Bot {
		h.world.bots.Add(-1)
	} else {
		h.world.enter(m.ID, nil, h.farewell(m, result, farewell))
	}
}

func (h *Hall) forget(m *member) {
	h.Members = slices.DeleteFunc(h.Members, func(other *member) bool { return other == m })
	delete(h.byID, m.ID)
	h.dirty = true
	if m.team != nil {
		h.write(store.DeleteTeam(h.Code, m.ID))
	}
}

// expel takes a member out, and finds the hall a new owner or closes it.
func (h *Hall) expel(m *member, how string, farewell []byte) {
	var result []byte
	if t := m.table; t != nil && t.Game != nil && t.Game.Referee != nil && t.side(m) >= 0 {
		t.concede(m, how) // while they can still be told
		result = h.encode(t.Last)
	}
	h.dismiss(m, result, farewell)
	h.venue.remove(m, how)
	h.dirty = true
	if h.closed || h.Owner != m.ID {
		return
	}
	if heir := h.heir(); heir != nil {
		h.handOver(heir)
	} else {
		h.callOff()
		h.close(protocol.Closed)
	}
}

// heir is the first to have joined, preferring those who are online, then
// players, then those who were trusted with the entry code.
func (h *Hall) heir() *member {
	var best *member
	bestRank := -1
	for _, m := range h.Members {
		rank := 0
		for _, merit := range []bool{m.online(), m.Playing, !m.WatchOnly} {
			if rank *= 2; merit {
				rank++
			}
		}
		if !m.Bot && !m.Gone && m.ID != h.Owner && rank > bestRank {
			best, bestRank = m, rank
		}
	}
	return best
}

func (h *Hall) handOver(to *member) {
	h.Owner, h.dirty = to.ID, true
	if h.Tour != nil {
		h.Tour.tellCodes()
	} else {
		h.Tables[0].stale = true
	}
}

// count gives the number of players, or of spectators.
func (h *Hall) count(playing bool) int {
	n := 0
	for _, m := range h.Members {
		if m.Playing == playing {
			n++
		}
	}
	return n
}
