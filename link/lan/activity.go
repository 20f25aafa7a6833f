package lan

import (
	"sync/atomic"
	"time"

	"linklings/link"
	"linklings/link/lan/internal/transport"
)

// activity is the link.Channel of a session's battle or trade. Its methods do
// nothing on a nil one.
type activity struct {
	// conn is nil while the link is down. The match resends what that loses.
	conn  atomic.Pointer[transport.Conn]
	inbox chan link.Arrival
	match *link.Match
	trade *link.Trade
}

func newActivity(conn *transport.Conn) *activity {
	a := &activity{inbox: make(chan link.Arrival)}
	a.conn.Store(conn)
	return a
}

func (a *activity) Inbox() <-chan link.Arrival { return a.inbox }

func (a *activity) Send(line []byte) {
	if conn := a.conn.Load(); conn != nil {
		conn.Send(line)
	}
}

func (a *activity) isMatch() bool { return a != nil && a.match != nil }

// interrupted reports a battle whose link is down.
func (a *activity) interrupted() bool { return a.isMatch() && a.conn.Load() == nil }

// over reports an activity that has ended, or has a result that nothing can change.
func (a *activity) over() bool {
	select {
	case <-a.finished():
		return true
	default:
		return a.isMatch() && a.match.Outcome() != nil
	}
}

func (a *activity) finished() <-chan struct{} {
	switch {
	case a == nil:
		return nil
	case a.match != nil:
		return a.match.Done()
	}
	return a.trade.Done()
}

func (a *activity) deliver(arrival link.Arrival) {
	if a == nil {
		return
	}
	select {
	case a.inbox <- arrival:
	case <-a.finished():
	}
}

func (a *activity) drop(silence time.Duration) {
	a.conn.Store(nil)
	a.deliver(link.Arrival{Dropped: true, Silence: silence})
}

func (a *activity) restore(conn *transport.Conn) {
	a.conn.Store(conn)
	a.deliver(link.Arrival{Restored: true})
}

// stop tells the activity that its link is lost, and waits for its end.
func (a *activity) stop() {
	if a != nil {
		close(a.inbox)
		<-a.finished()
	}
}

// quit walks out of the activity.
func (a *activity) quit() {
	switch {
	case a == nil:
	case a.match != nil:
		a.match.Forfeit()
		<-a.finished()
	default:
		a.trade.Close()
	}
}

func (s *Session) startMatch(setup link.Setup) error {
	a := newActivity(s.conn)
	config := link.MatchConfig{
		Setup: setup, Side: s.side, Channel: a, Auto: s.config.Auto,
		StepTime: time.Duration(s.now.Terms.Seconds) * time.Second,
	}
	if s.side == link.Guest && s.config.Keeper != nil {
		config.Keeper = s.config.Keeper
		s.keepSeat(setup)
	}
	var err error
	if a.match, err = link.Play(config); err != nil {
		s.giveUpSeat()
		return err
	}
	s.activity, s.now.Stage, s.now.Match, s.now.Trade = a, Playing, a.match, nil
	return nil
}

func (s *Session) startTrade() {
	a := newActivity(s.conn)
	config := link.TradeConfig{
		Token: s.token(), Rules: s.config.Content.Rules, Side: s.side, Channel: a, Journal: s.config.Journal,
		Party: s.deal.stake.Party, Boxed: s.deal.stake.Boxed, Subset: s.ours.Fingerprint != s.theirs.Fingerprint,
	}
	if s.side == link.Guest {
		config.Decider = s.theirs.Key
	}
	a.trade, s.deal.mayAsk = link.StartTrade(config), s.side == link.Host
	s.activity, s.now.Stage, s.now.Match, s.now.Trade = a, Playing, nil, a.trade
}

// endActivity returns to the club, unless the link is still down.
func (s *Session) endActivity() {
	if s.activity == nil {
		return
	}
	if s.activity.interrupted() {
		s.part(s.unreturned())
		return
	}
	s.activity.stop()
	if s.activity.isMatch() {
		// The peer may not have reached the same end, such as its own time running out.
		s.conn.Send(link.Bye())
	} else if s.side == link.Guest {
		// A guest that confirmed and got up need not wait for the next link.
		if pending := s.pending(); len(pending) > 0 {
			s.ask(pending)
		}
	}
	s.activity, s.seat, s.now.Stage = nil, nil, Linked
}
