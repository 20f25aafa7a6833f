package lan

import (
	"errors"
	"log/slog"
	"time"

	"linklings/link"
	"linklings/link/lan/internal/transport"
	"linklings/link/wire"
)

// holdsSeat reports that a lost connection can be made again, and all go on.
func (s *Session) holdsSeat() bool { return s.activity.isMatch() || s.showingTeams() }

func (s *Session) lost(end transport.Event) {
	if end.Conn != s.conn {
		s.forget(end.Conn)
		return
	}
	slog.Warn("the LAN connection was lost", "cause", end.Err)
	switch {
	case s.holdsSeat():
		s.holdSeat(end.Silence)
	case errors.Is(end.Err, wire.ErrTooLong):
		s.part(s.aboutPeer("link.too_long"))
	default:
		s.part(&link.Refusal{Key: "link.broken", Cause: end.Err})
	}
}

func (s *Session) holdSeat(silence time.Duration) {
	s.conn = nil
	switch {
	case s.activity.isMatch():
		s.activity.drop(silence)
	case !s.deal.dropped:
		s.deal.dropped, s.deadline = true, time.Now().Add(link.MaxAbsence-silence)
	}
	if s.side == link.Guest {
		s.dial()
	}
}

// readmit puts a guest back in its seat, whether or not its old connection has
// been missed yet.
func (s *Session) readmit(conn *transport.Conn) {
	if s.conn != nil {
		s.conn.Close()
	}
	s.conn = conn
	s.conn.Admit()
	s.forget(conn)
	s.sayHello()
	s.resume()
}

// resume sends again all that the old connection may have lost, from this side's team on.
func (s *Session) resume() {
	s.send(s.deal.team)
	if s.activity.isMatch() {
		s.activity.restore(s.conn)
	}
}

// unreturned words the end of a link whose battle ended while it was down.
func (s *Session) unreturned() error {
	if outcome := s.activity.match.Outcome(); outcome.How == link.Disconnect && outcome.Word(s.side) == "win" {
		return s.aboutPeer("link.absent")
	}
	return &link.Refusal{Key: "link.broken"}
}
