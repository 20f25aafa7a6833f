package lan

import (
	"crypto/ed25519"
	"encoding/hex"
	"fmt"
	"log/slog"
	"slices"

	"linklings/link"
)

// Journal is a link.Journal that can also finish, at the next link, a trade
// that was cut off.
type Journal interface {
	link.Journal
	// Key signs this journal's outcomes. Its public half names it as a decider.
	Key() (ed25519.PrivateKey, error)
	// Pending lists the trades that wait for a decider's word.
	Pending(decider string) ([]string, error)
	// Rule gives the outcome of a trade that this journal decides. One that
	// has none is stored as not done, so that it never can be.
	Rule(trade string) (done bool, err error)
}

func (r ruling) signed() []byte { return fmt.Appendf(nil, "linklings trade\n%s\n%t", r.Trade, r.Done) }

// link begins a link by finishing old trades. Both sides ask, since last
// time's host may be today's guest.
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
	if s.key == nil || s.theirs.Key == "" {
		return nil
	}
	pending, err := s.config.Journal.Pending(s.theirs.Key)
	if err != nil {
		s.notice(err)
	}
	return pending[:min(len(pending), maxAsked)]
}

func (s *Session) answer(m ask) bool {
	if !s.deal.mayAsk {
		return false
	}
	s.deal.mayAsk = false
	var reply rulings
	for _, trade := range m.Trades {
		if s.key == nil {
			break
		}
		done, err := s.config.Journal.Rule(trade)
		if err != nil {
			slog.Warn("could not rule on a trade", "error", err)
			continue
		}
		r := ruling{Trade: trade, Done: done}
		r.Signature = ed25519.Sign(s.key, r.signed())
		reply.Rulings = append(reply.Rulings, r)
	}
	s.send(reply)
	return true
}

// settle believes only rulings signed by the key that the trade was promised under.
func (s *Session) settle(m rulings) bool {
	if !s.deal.asking {
		return false
	}
	if s.deal.asking = false; s.now.Stage == Settling {
		s.now.Stage = Linked
	}
	key, _ := hex.DecodeString(s.theirs.Key)
	pending := s.pending()
	for _, r := range m.Rulings {
		if len(key) != ed25519.PublicKeySize || !slices.Contains(pending, r.Trade) || !ed25519.Verify(key, r.signed(), r.Signature) {
			continue
		}
		switch done, err := s.config.Journal.Settle(r.Trade, r.Done); {
		case err != nil:
			s.notice(&link.Refusal{Key: "link.trade.unwritten", Cause: err})
		case done:
			s.now.Settled++
			s.notice(s.aboutPeer("link.trade.settled_done"))
		default:
			s.notice(s.aboutPeer("link.trade.settled_off"))
		}
	}
	return true
}
