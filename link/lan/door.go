package lan

import (
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"slices"
	"time"

	"linklings/link"
	"linklings/link/lan/internal/transport"
	"linklings/link/wire"
)

// caller is a connection that the host has not admitted.
type caller struct {
	conn     *transport.Conn
	deadline time.Time
	hello    hello
	peer     *Peer // nil until its hello
}

func (s *Session) greeting() hello {
	profile := s.config.Content.Profile
	h := hello{
		Name: wire.Printable(s.config.Name, maxNameBytes), Edition: profile.Edition,
		EngineVersion: profile.EngineVersion, Generation: profile.Engine, Fingerprint: profile.Fingerprint,
		Cart: profile.Cart, Ruleset: profile.Ruleset, Partner: s.config.Partner, Nonce: link.NewNonce(), Rentals: s.config.rentalDigests(),
	}
	h.Card = s.config.Card
	h.Card.Program = s.config.Auto != nil
	for _, mod := range s.config.Mods[:min(len(s.config.Mods), maxMods)] {
		h.Mods = append(h.Mods, Mod{shown(mod.ID), shown(mod.Version), mod.AffectsLink})
	}
	for _, arena := range s.config.Arenas {
		h.Arenas = append(h.Arenas, arena.Profile.Fingerprint)
	}
	if borrowed := s.config.Borrowed; borrowed != nil {
		h.Borrowed = borrowed.Content.Profile.Fingerprint
	}
	if s.key != nil {
		h.Key = hex.EncodeToString(s.key.Public().(ed25519.PublicKey))
	}
	return h
}

func (s *Session) sayHello() {
	greeting := s.ours
	greeting.Rejoin = s.side == link.Guest && s.now.Stage != Connecting || s.seat != nil
	s.send(greeting)
}

func (s *Session) describe(conn *transport.Conn, theirs hello) *Peer {
	peer := s.config.meet(s.ours, theirs)
	peer.Address, peer.Transport = conn.Remote, conn.Kind
	return peer
}

func (s *Session) dial() { s.network.Dial(s.host, s.peerKey) }

func (s *Session) connected(conn *transport.Conn) {
	if s.side == link.Host {
		s.callers = append(s.callers, caller{conn: conn, deadline: time.Now().Add(replyLimit)})
		return
	}
	s.conn, s.peerKey = conn, conn.PeerKey
	s.sayHello()
	if s.now.Stage != Connecting {
		return
	}
	s.now.Stage, s.now.Code = Knocking, conn.Code
	if s.seat != nil {
		s.now.Code = s.seat.Code
	}
}

// knock takes a caller's hello. Nothing else that it says is heard until the
// host admits it.
func (s *Session) knock(conn *transport.Conn, theirs hello) error {
	i := slices.IndexFunc(s.callers, func(c caller) bool { return c.conn == conn && c.peer == nil })
	if i < 0 {
		return link.ErrOutOfTurn
	}
	switch {
	case theirs.Rejoin && s.holdsSeat() && s.peerKey.Equal(conn.PeerKey):
		s.readmit(conn)
	case theirs.Rejoin:
		s.turnAway(conn, leave{gone})
	case s.now.Stage > Knocking:
		s.turnAway(conn, leave{busy})
	default:
		s.callers[i].hello, s.callers[i].peer = theirs, s.describe(conn, theirs)
		s.showKnock()
	}
	return nil
}

func (s *Session) turnAway(conn *transport.Conn, last wire.Message) {
	conn.Send(encode(last))
	conn.Close()
	s.forget(conn)
}

func (s *Session) forget(conn *transport.Conn) {
	s.callers = slices.DeleteFunc(s.callers, func(c caller) bool { return c.conn == conn })
	s.showKnock()
}

// showKnock keeps one guest at the door until it is answered or goes.
func (s *Session) showKnock() {
	if s.side == link.Guest || s.now.Stage > Knocking || s.knocker(s.now.Peer) != nil {
		return
	}
	s.now.Stage, s.now.Peer = Waiting, nil
	if i := slices.IndexFunc(s.callers, func(c caller) bool { return c.peer != nil }); i >= 0 {
		s.now.Stage, s.now.Peer, s.now.Code = Knocking, s.callers[i].peer, s.callers[i].conn.Code
	}
}

func (s *Session) knocker(guest *Peer) *caller {
	for _, c := range s.callers {
		if c.peer == guest && guest != nil {
			return &c
		}
	}
	return nil
}

func (s *Session) answerKnock(guest *Peer, admit bool) {
	c := s.knocker(guest)
	if c == nil {
		return
	}
	if !admit {
		reason := declined
		if len(guest.Contents) == 0 {
			reason = noGame
		}
		s.turnAway(c.conn, leave{reason})
		return
	}
	s.conn, s.peerKey = c.conn, c.conn.PeerKey
	s.conn.Admit()
	s.now.BackedOut = nil
	s.sayHello()
	s.link(guest, c.hello)
	s.forget(c.conn)
	for _, waiting := range slices.Clone(s.callers) {
		if waiting.peer != nil {
			s.turnAway(waiting.conn, leave{busy})
		}
	}
}

// welcomed takes the host's hello.
func (s *Session) welcomed(theirs hello) bool {
	switch {
	case s.side == link.Host:
		return false
	case s.activity.interrupted():
		s.resume()
	case s.showingTeams():
	case s.now.Stage != Knocking:
		return false
	case s.seat != nil:
		s.retake(theirs)
	default:
		s.link(s.describe(s.conn, theirs), theirs)
	}
	return true
}

func (s *Session) left(reason string) {
	key := "link.left"
	// Only a guest at the door can be turned away.
	if s.side == link.Guest && s.now.Stage == Knocking {
		switch reason {
		case declined:
			key = "link.declined"
		case noGame:
			key = "link.differs.no_game"
		case busy:
			key = "link.busy"
		case gone:
			key = "link.gone"
			s.giveUpSeat()
		}
	}
	// Leaving a battle concedes it, whatever reason is given.
	s.activity.deliver(link.Arrival{Side: 1 - s.side, Line: link.Bye()})
	s.part(s.aboutPeer(key))
}

// unconnected follows a call, to this game or from it, that came to nothing. A
// guest in a battle tries again until the match gives the host up.
func (s *Session) unconnected(cause error) {
	reason := &link.Refusal{Key: "link.no_answer", Args: []string{"address", ShowAddress(s.host)}}
	switch {
	case errors.Is(cause, transport.ErrOlderGame):
		reason = &link.Refusal{Key: "link.differs.older"}
	case errors.Is(cause, transport.ErrNewerGame):
		reason = &link.Refusal{Key: "link.differs.newer"}
	case errors.Is(cause, transport.ErrOtherHost):
		reason = &link.Refusal{Key: "link.other_host"}
	}
	switch {
	case s.side == link.Host:
		s.notice(reason)
	case s.holdsSeat():
		s.dial()
	default:
		s.part(reason)
	}
}
