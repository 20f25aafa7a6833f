package lobby

import (
	"time"

	"linklings/game"
	"linklings/online/protocol"
	"linklings/scenes/internal/app"
)

// A call is a deadline that the player must act by.
type call struct {
	deadline protocol.Time
	last     bool // it is about to fall
}

// call gives the deadline by which the player must check in or be ready.
func (t *Tab) call() (protocol.Time, bool) {
	s := t.state
	if me, entered := s.Entrant(s.You.ID); entered && s.Tour.Stage == protocol.CheckingIn && !me.CheckedIn {
		return s.Tour.CheckInEnds, true
	}
	if s.Tour != nil && s.Called() {
		return readyDeadline(s.Room), true
	}
	return 0, false
}

func readyDeadline(room *protocol.RoomState) protocol.Time {
	for _, d := range room.Deadlines {
		if d.Kind == protocol.DeadlineReady {
			return d.At
		}
	}
	return 0
}

// answerCall tells a player who is elsewhere that they are wanted: once, and
// again shortly before the deadline.
func (t *Tab) answerCall(f *game.Frame) {
	const lastCall = 30 * time.Second
	deadline, called := t.call()
	now := call{deadline, t.state.Until(deadline) < lastCall}
	if !called || now == t.visit.told {
		return
	}
	if t.arena.Up() {
		if _, playing := t.arena.Game().Side(); playing && !now.last {
			return // their own battle is still being shown
		}
		t.arena.Leave(f)
		return
	}
	if f.Ticks()-t.leftArena < 3 {
		return // wait to see what lay under it
	}
	first := t.visit.told.deadline != deadline
	t.visit.told = now
	f.Alert()
	if !t.onScreen(f) && !t.calling {
		f.Push(t.callDialog())
	} else if first && t.onScreen(f) {
		f.Focus(t.callAction(f).label)
	}
}

// announcePartner calls a room's player when the other seat is taken, and when its player is ready first.
func (t *Tab) announcePartner(f *game.Frame) {
	s, before := t.state, t.visit.partner
	t.visit.partner = protocol.Seat{}
	if s.Tour != nil || s.Room == nil {
		return
	}
	for _, seat := range s.Room.Players {
		if seat.ID != s.You.ID {
			t.visit.partner = seat
		}
	}
	now := t.visit.partner
	came := now.ID != "" && now.ID != before.ID && s.Room.Owner == s.You.ID
	if s.Called() && (came || now.Ready && !before.Ready) {
		f.Alert()
	}
}

func (t *Tab) callAction(f *game.Frame) action {
	if t.state.Tour.Stage == protocol.CheckingIn {
		return action{label: f.T("online.tour.check_in"), do: func(*game.Frame) { t.request(protocol.TourCheckIn{}, nil) }}
	}
	return action{label: f.T("online.room.ready"), do: func(*game.Frame) { t.request(protocol.RoomReady{}, nil) }}
}

// callDialog summons the player from another scene.
func (t *Tab) callDialog() game.Scene {
	const settle = 30 // ticks in which a press was surely meant for the scene beneath
	age := 0
	t.calling = true
	return app.Watched(game.Dialog("", func(f *game.Frame, c *game.Column) {
		if _, called := t.call(); !called {
			f.Pop()
			return
		}
		if age++; age < settle {
			f.Pressed(game.Confirm)
			f.Pressed(game.Back)
		}
		drawHeadline(f, c.Row(30), t.tourHeadline(f))
		answer := t.callAction(f)
		if pressed := c.Buttons(answer.label, f.T("online.tour.not_yet")); pressed >= 0 {
			f.Pop()
			if pressed == 0 {
				answer.do(f)
			}
		}
	}), func() { t.calling = false })
}
