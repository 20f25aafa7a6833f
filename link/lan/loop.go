package lan

import (
	"errors"
	"fmt"
	"log/slog"
	"time"

	"linklings/link"
	"linklings/link/lan/internal/transport"
	"linklings/link/wire"
)

const (
	// replyLimit is how long a peer has for a step that needs no player. It is
	// long enough for a dead link to be found first.
	replyLimit = transport.SilenceLimit + 5*time.Second
	// maxNews bounds the notices and unknown messages held for a Poll.
	maxNews = 8
)

func (s *Session) run() {
	tick := time.NewTicker(time.Second)
	defer tick.Stop()
	for s.now.Stage != Closed {
		select {
		case event := <-s.network.Events:
			time.Sleep(s.intake.ReserveN(time.Now(), len(event.Line)).Delay())
			s.handle(event)
		case command := <-s.actor.Commands:
			command()
		case <-s.activity.finished():
			s.endActivity()
		case now := <-tick.C:
			s.expire(now)
		case <-s.actor.Quit:
			return
		}
		s.publish()
	}
}

func (s *Session) handle(event transport.Event) {
	switch {
	case event.Conn == nil:
		s.unconnected(event.Err)
	case event.Err != nil:
		s.lost(event)
	case event.Line == nil:
		s.connected(event.Conn)
	default:
		if err := s.hear(event.Conn, event.Line); err != nil {
			s.drops.Note(slog.Default(), err)
		}
	}
}

func (s *Session) hear(from *transport.Conn, line []byte) error {
	message, err := s.messages.Decode(line)
	if err != nil {
		return err
	}
	greeting, isHello := message.(hello)
	switch unknown, isUnknown := message.(wire.Unknown); {
	case isHello && s.side == link.Host && from != s.conn:
		return s.knock(from, greeting)
	case from != s.conn:
		return fmt.Errorf("%s from a stranger: %w", message.Type(), link.ErrOutOfTurn)
	case isUnknown && link.IsMessage(unknown.Name):
		s.activity.deliver(link.Arrival{Side: 1 - s.side, Line: line})
	case isUnknown:
		s.now.Unknown = append(s.now.Unknown, unknown)
	case !s.obey(message):
		return fmt.Errorf("%s: %w", message.Type(), link.ErrOutOfTurn)
	}
	return nil
}

// obey acts on the peer's message if this is the moment for it.
func (s *Session) obey(message wire.Message) bool {
	switch m := message.(type) {
	case hello:
		return s.welcomed(m)
	case leave:
		s.left(m.Reason)
		return true
	case ask:
		return s.answer(m)
	case rulings:
		return s.settle(m)
	case propose:
		return s.proposed(m)
	case accept:
		return s.accepted(m)
	case withdraw:
		return s.withdrawn(m)
	case team:
		return s.revealed(m)
	case rematch:
		return s.side == link.Host && s.wishFor(m.Round)
	case filesOffer:
		return s.offered(m)
	case filesNext:
		return s.sendPiece(m)
	case filesPiece:
		return s.takePiece(m)
	case filesTaken:
		return s.offerTaken(m)
	case filesEnd:
		return s.offerEnded(m)
	}
	return false
}

func (s *Session) send(m wire.Message) {
	if s.conn != nil {
		s.conn.Send(encode(m))
	}
}

// await enters a stage that the peer must end in good time.
func (s *Session) await(stage Stage) {
	s.now.Stage, s.deadline = stage, time.Now().Add(replyLimit)
}

func (s *Session) expire(now time.Time) {
	if (s.now.Stage == Settling || s.now.Stage == Starting || s.offering.awaited != nil) && now.After(s.deadline) {
		s.part(&link.Refusal{Key: "link.broken"})
	}
	for _, c := range s.callers {
		if c.peer == nil && now.After(c.deadline) {
			c.conn.Close()
		}
	}
}

// aboutPeer is a refusal whose words name the peer.
func (s *Session) aboutPeer(key string) *link.Refusal {
	name := ShowAddress(s.host)
	if s.now.Peer != nil {
		name = s.now.Peer.Name
	}
	return &link.Refusal{Key: key, Args: []string{"peer", name}}
}

func (s *Session) notice(news error) { s.now.Notices = append(s.now.Notices, news) }

// part ends the link with the peer. A host then waits for another guest.
func (s *Session) part(reason error) {
	s.claimForfeit()
	s.activity.stop()
	if s.conn != nil {
		s.conn.Close()
	}
	s.offering.abandon()
	s.conn, s.activity, s.peerKey, s.deal, s.offering = nil, nil, nil, deal{}, offering{}
	if s.side == link.Guest {
		s.now.Stage, s.now.Err = Closed, reason
		return
	}
	s.notice(reason)
	s.ours = s.greeting()
	s.now.Stage, s.now.Peer = Waiting, nil
}

func (s *Session) publish() {
	s.mu.Lock()
	notices, unknown := append(s.status.Notices, s.now.Notices...), append(s.status.Unknown, s.now.Unknown...)
	s.status = s.now
	s.status.Notices, s.status.Unknown = notices[:min(len(notices), maxNews)], unknown[:min(len(unknown), maxNews)]
	s.mu.Unlock()
	s.now.Notices, s.now.Unknown = nil, nil
	s.actor.Notify()
}

func (s *Session) finish(panicked error) {
	if panicked != nil {
		s.now.Err = &link.Refusal{Key: "link.bug", Cause: errors.Join(link.ErrBug, panicked)}
	}
	s.activity.quit()
	s.send(leave{})
	s.now.Stage = Closed
	s.publish()
	s.beacon.Close()
	s.network.Close()
}
