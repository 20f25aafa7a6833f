package client

import (
	"cmp"
	"slices"
	"time"

	"linklings/online/protocol"
)

// Status is how the connection stands.
type Status int

// The statuses.
const (
	Connecting Status = iota
	Online
	// Reconnecting keeps the last known room and tournament in the State.
	Reconnecting
	// Stopped is final. State.Err says why.
	Stopped
)

// State is all that the client knows. It must not be written to.
type State struct {
	Status Status
	// Err is why the client has stopped, or why its last try failed.
	Err error
	// Delay is the time of the latest round trip.
	Delay time.Duration
	You   protocol.Self
	// Relay is the invite to the relay, with no code.
	Relay protocol.Invite
	// Accounts reports whether one can be had. A game that came over plain HTTP is a guest.
	Accounts bool
	// Unverified is why the player is a guest, if they have an account or were to claim one.
	Unverified error

	// Lobby is the answer to the standing LobbyQuery.
	Lobby protocol.LobbyList
	// Queues are the relay's, and Search is the player's place in one.
	Queues protocol.QueueTerms
	Search protocol.QueueState

	Talk Talk

	Room *protocol.RoomState
	Tour *protocol.TourState
	// Codes are the tournament's, for its organiser.
	Codes protocol.TourCodes
	// Table is the id in the bracket of the match that Room is for, or 0.
	Table int
	// Match is the battle or trade that is on, or else the last one.
	Match *Match

	ahead      time.Duration // of the relay's clock over ours
	signingKey string        // the relay's, unless it is of release 1.0.0
}

// Inside reports whether the player is in a room or tournament.
func (s State) Inside() bool { return s.Room != nil || s.Tour != nil }

// Seat is the player's place in Room, if they play there.
func (s State) Seat() (protocol.Seat, bool) {
	if s.Room != nil {
		if i := slices.IndexFunc(s.Room.Players, func(p protocol.Seat) bool { return p.ID == s.You.ID }); i >= 0 {
			return s.Room.Players[i], true
		}
	}
	return protocol.Seat{}, false
}

// Called reports whether the player has a seat and has yet to say that they are ready.
func (s State) Called() bool {
	seat, seated := s.Seat()
	return seated && !seat.Ready && s.Room.Stage != protocol.Battling
}

// Entrant finds a player of the tournament.
func (s State) Entrant(id string) (protocol.Entrant, bool) {
	if s.Tour != nil {
		if i := slices.IndexFunc(s.Tour.Players, func(p protocol.Entrant) bool { return p.ID == id }); i >= 0 {
			return s.Tour.Players[i], true
		}
	}
	return protocol.Entrant{}, false
}

// NeedsTeam reports that a change of rule has left the player without one.
func (s State) NeedsTeam() bool {
	entrant, _ := s.Entrant(s.You.ID)
	return entrant.NeedsTeam
}

// Until is the time left to a moment on the relay's clock, never below zero.
func (s State) Until(t protocol.Time) time.Duration { return max(0, time.Until(s.local(t))) }

// Since is the time that has passed since a moment on the relay's clock, never below zero.
func (s State) Since(t protocol.Time) time.Duration { return max(0, time.Since(s.local(t))) }

func (s State) local(t protocol.Time) time.Time { return time.UnixMilli(int64(t)).Add(-s.ahead) }

// Decider names the relay in the trade journal: by its signing key, which
// outlasts a change of address or certificate.
func (s State) Decider() string { return cmp.Or(s.signingKey, s.unsignedName()) }

// unsignedName is what release 1.0.0, which had no such key, knew a relay by.
func (s State) unsignedName() string {
	if s.Relay.Pin == "" {
		return s.Relay.Address()
	}
	return s.Relay.Pin
}
