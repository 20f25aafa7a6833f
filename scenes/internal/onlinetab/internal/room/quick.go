package room

import (
	"slices"

	"linklings/game"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/quick"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// What follows is for a room that a queue made.

func (page *Page) quickHeadline(f *game.Frame) widgets.Headline {
	s := page.conn.State
	seat, seated := s.Seat()
	other := connection.Opponent(s.Room, s.You.ID)
	h := widgets.Headline{Title: resultText(f, s.Room.Last), Detail: quick.Title(f, protocol.Ladder{Edition: s.Room.Profile.Edition, Queue: s.Room.Queue})}
	switch {
	case s.Room.Stage == protocol.Battling:
		h.Title = f.T("online.room.under_way")
	case !seated:
	case s.Search.Rival:
		h.Detail = f.T("quick.rival")
	case other.ID == "":
		h.Detail = f.T("quick.opponent_left")
	case seat.Ready:
		h.Detail = f.T("online.room.waiting_for", "name", other.Name)
	case other.Ready && !other.Bot:
		h.Detail = f.T("quick.wants_rematch", "name", other.Name)
	}
	return h
}

func (page *Page) quickActions(f *game.Frame) []widgets.Action {
	room := page.conn.State.Room
	seat, seated := page.conn.State.Seat()
	if room.Queue == "" || !seated || room.Stage == protocol.Battling {
		return nil
	}
	return []widgets.Action{
		{Label: f.T("quick.again"), Do: page.quick.Again, Irreversible: true},
		{Label: f.T("online.room.rematch"), Do: func(*game.Frame) { page.conn.Request(protocol.RoomReady{}, nil) }, Irreversible: true, Disabled: seat.Ready || len(room.Players) < 2},
	}
}

// ratedNote says why the games of such a room are not rated, if they are not.
func ratedNote(f *game.Frame, room *protocol.RoomState) string {
	switch {
	case room.Queue == "":
	case slices.ContainsFunc(room.Players, func(s protocol.Seat) bool { return s.Bot }):
		return f.T("quick.unrated_bot")
	case slices.ContainsFunc(room.Players, func(s protocol.Seat) bool { return !s.Verified }):
		return f.T("quick.unrated_guest")
	}
	return ""
}
