package hall

import (
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/socket"
)

// resumption is what a returning client says that it has.
type resumption struct {
	protocol.Resume
	heard time.Time // when its last connection was last heard from
}

// Resume welcomes a person back on a new socket, and tells them where they are.
// heard is when their old socket last gave a sign of life.
func (w *World) Resume(v Visitor, welcome protocol.Welcome, request protocol.Resume, heard time.Time) {
	err := w.visit(v.ID, func(h *Hall, m *member) error {
		m.socket, m.inOrder = v.Socket, true
		if h.Dialect == Refereed {
			welcome.Inside = h.Code
		}
		h.send(welcome, m)
		h.venue.greet(m, resumption{request, heard})
		h.presenceChanged(m)
		m.table.resumeSitting(m, request.Match)
		if t := m.table; t != nil && t.Game == nil && t.side(m) >= 0 {
			t.startIfReady()
		}
		return nil
	})
	if err == nil || w.stopped() {
		return
	}
	welcome.Inside = ""
	missed := w.farewellOf(v.ID).missedBy(heard)
	w.Store.Commit(nil, func() {
		v.Socket.Send(mustEncode(welcome))
		for _, line := range missed {
			v.Socket.Send(line)
		}
	})
}

// Away notes that a person's socket has closed. Their place is held.
func (w *World) Away(id string, closed *socket.Socket) {
	_ = w.visit(id, func(h *Hall, m *member) error {
		if m.socket == closed {
			m.socket, m.left = nil, h.now
			h.presenceChanged(m)
			if m.table != nil && m.table.side(m) >= 0 {
				m.table.stale = true
			}
		}
		return nil
	})
}

func (h *Hall) presenceChanged(m *member) {
	h.stale = h.stale || m.Playing || m.online() && m.table == nil
	if t := m.table; t != nil && t.Game != nil && t.side(m) >= 0 {
		t.Game.judge.presenceChanged()
	}
}

// Expire takes out a person whose SeatHold has run out, unless their hall keeps
// them longer. It reports whether their session may end.
func (w *World) Expire(id string) (ended bool) {
	held := false
	_ = w.visit(id, func(h *Hall, m *member) error {
		if held = h.venue.holds(m); !held {
			h.expel(m, protocol.HowDisconnect, nil)
		} else if heir := h.heir(); h.Tour != nil && h.Owner == id && heir != nil && heir.online() {
			h.handOver(heir)
		}
		return nil
	})
	if !held {
		w.enter(id, nil, farewell{})
	}
	return !held
}

// Evict takes out a person whose session is ending now.
func (w *World) Evict(id, how string) {
	_ = w.visit(id, func(h *Hall, m *member) error {
		h.expel(m, how, nil)
		return nil
	})
	w.enter(id, nil, farewell{})
}

// visit runs an event in the hall that a person is in.
func (w *World) visit(id string, event func(*Hall, *member) error) error {
	h := w.hallOf(id)
	if h == nil {
		return errGone
	}
	return h.do(func() error {
		m := h.byID[id]
		if m == nil || m.Gone {
			return errGone
		}
		return event(h, m)
	})
}
