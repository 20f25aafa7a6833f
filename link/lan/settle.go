package lan

import (
	"crypto/ed25519"
	"log/slog"
	"slices"

	"linklings/link"
	"linklings/link/ruling"
)

// Journal is a link.Journal that can also finish, at a later link, a trade
// that was cut off.
type Journal interface {
	link.Journal
	ruling.Journal
	// Key signs this journal's rulings. Its public half names it as a decider.
	Key() (ed25519.PrivateKey, error)
}

// link begins a link by finishing old trades. Both sides ask, about all of
// them, since a partner may hold the ruling of any host or relay.
func (s *Session) link(peer *Peer, theirs hello) {
	s.now.Peer, s.theirs, s.deal = peer, theirs, deal{mayAsk: true}
	s.now.Rematch = false
	s.await(Settling)
	s.ask(s.pending())
}

func (s *Session) ask(trades []string) {
	s.deal.asking = true
	s.send(ask{trades})
}

func (s *Session) pending() []string {
	if s.key == nil {
		return nil
	}
	awaited, err := s.config.Journal.Awaited()
	if err != nil {
		s.notice(err)
	}
	return ruling.Trades(awaited)
}

func (s *Session) answer(m ask) bool {
	if !s.deal.mayAsk {
		return false
	}
	s.deal.mayAsk = false
	var reply rulings
	if s.key != nil {
		var err error
		reply.Rulings, err = s.config.Journal.Rulings(m.Trades)
		if err != nil {
			slog.Warn("could not rule on a trade", "error", err)
		}
	}
	s.send(reply)
	return true
}

func (s *Session) settle(m rulings) bool {
	if !s.deal.asking {
		return false
	}
	s.deal.asking = false
	if s.now.Stage == Settling {
		s.now.Stage = Linked
	}
	if s.key == nil {
		return true
	}
	awaited, _ := s.config.Journal.Awaited() // an error was told on asking
	accepted, err := s.config.Journal.Accept(m.Rulings)
	if err != nil {
		s.notice(&link.Refusal{Key: "link.trade.unwritten", Cause: err})
	}
	for _, r := range accepted {
		switch {
		case !r.Done:
			s.notice(&link.Refusal{Key: "link.trade.settled_off"})
		case ruling.HoldsBack(awaited, r.Trade):
			s.now.Settled++
			s.notice(&link.Refusal{Key: "link.trade.settled_done"})
		default:
			s.now.Settled++
			s.notice(&link.Refusal{Key: "link.trade.settled_late"})
		}
	}
	s.noticeUnknown()
	return true
}

// noticeUnknown tells the player if the peer decides a trade and had no ruling on it.
func (s *Session) noticeUnknown() {
	awaited, _ := s.config.Journal.Awaited() // an error was told on asking
	if slices.ContainsFunc(awaited, func(a ruling.Awaited) bool { return a.Pending && a.Decider == s.theirs.Key }) {
		s.notice(s.aboutPeer("link.trade.unknown"))
	}
}
