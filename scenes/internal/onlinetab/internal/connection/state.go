package connection

import (
	"slices"

	"linklings/battle"
	"linklings/online/client"
	"linklings/online/protocol"
)

// State is the client's state as of this tick, with what the pages ask of it.
type State struct{ client.State }

// Organising reports whether the player runs the tournament, or helps to.
func (s *State) Organising() bool {
	return s.Tour != nil && s.Tour.Organises(s.You.ID)
}

// InPlay reports whether the player may yet have a match.
func (s *State) InPlay() bool {
	me, entered := s.Entrant(s.You.ID)
	return entered && !me.Eliminated && s.Tour.Stage != protocol.Finished
}

// TourProfile is the tournament's arena with its rule.
func (s *State) TourProfile() battle.Profile {
	profile := s.Tour.Profile
	profile.Rule = s.Tour.Rule
	return profile
}

// Member finds anyone in the tournament.
func (s *State) Member(id string) protocol.Person {
	if entrant, ok := s.Entrant(id); ok {
		return entrant.Person
	}
	if i := slices.IndexFunc(s.Tour.Spectators, func(p protocol.Person) bool { return p.ID == id }); i >= 0 {
		return s.Tour.Spectators[i]
	}
	return protocol.Person{ID: id, Name: "?"}
}

// NameOf is an entrant's name.
func (s *State) NameOf(id string) string {
	entrant, _ := s.Entrant(id)
	return entrant.Name
}

// Call gives the deadline by which the player must check in or be ready.
func (s *State) Call() (protocol.Time, bool) {
	if me, entered := s.Entrant(s.You.ID); entered && s.Tour.Stage == protocol.CheckingIn && !me.CheckedIn {
		return s.Tour.CheckInEnds, true
	}
	if s.Tour != nil && s.Called() {
		return ReadyDeadline(s.Room), true
	}
	return 0, false
}

// ReadyDeadline is when a player who is not ready forfeits.
func ReadyDeadline(room *protocol.RoomState) protocol.Time {
	for _, d := range room.Deadlines {
		if d.Kind == protocol.DeadlineReady {
			return d.At
		}
	}
	return 0
}

// Opponent is the seat that is not the given player's.
func Opponent(room *protocol.RoomState, id string) protocol.Seat {
	for _, p := range room.Players {
		if p.ID != id {
			return p
		}
	}
	return protocol.Seat{}
}
