package lan

import (
	"crypto/ed25519"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"log/slog"
	"slices"
	"time"

	"linklings/link"
	"linklings/link/lan/internal/transport"
	"linklings/link/wire"
)

// helloLimit is how long a connection may hold a place without a hello.
const helloLimit = 10 * time.Second

// caller is a connection that the host has not admitted.
type caller struct {
	conn     *transport.Conn
	deadline time.Time
	hello    hello
	peer     *Peer // nil until its hello
}

func (s *Session) greeting() hello {
	profile := s.config.Game.Profile
	h := hello{
		Protocol: protocol, Name: wire.Printable(s.config.Name, maxNameBytes), Edition: profile.Edition,
		EngineVersion: profile.EngineVersion, Generation: profile.Engine, Fingerprint: profile.Fingerprint,
		Ruleset: profile.Ruleset, Partner: s.config.Partner, Nonce: link.NewNonce(),
	}
	for _, mod := range s.config.Mods[:min(len(s.config.Mods), maxMods)] {
		h.Mods = append(h.Mods, Mod{shown(mod.ID), shown(mod.Version), mod.AffectsLink})
	}
	for _, arena := range s.config.Arenas {
		h.Arenas = append(h.Arenas, arena.Profile.Fingerprint)
	}
	if s.key != nil {
		h.Key = hex.EncodeToString(s.key.Public().(ed25519.PublicKey))
	}
	return h
}

func (s *Session) sayHello() {
	greeting := s.ours
	greeting.Secret = s.secret
	s.send(greeting)
}

func (s *Session) describe(conn *transport.Conn, theirs hello) *Peer {
	peer := s.config.meet(s.ours, theirs)
	peer.Address, peer.Transport = conn.Remote, conn.Kind
	return peer
}

func (s *Session) connected(conn *transport.Conn) {
	if s.side == link.Host {
		s.callers = append(s.callers, caller{conn: conn, deadline: time.Now().Add(helloLimit)})
		return
	}
	s.conn = conn
	s.sayHello()
	if s.now.Stage == Connecting {
		s.now.Stage = Knocking
	}
}

// knock takes a caller's hello. Nothing else that it says is heard until the
// host admits it.
func (s *Session) knock(conn *transport.Conn, theirs hello) error {
	i := slices.IndexFunc(s.callers, func(c caller) bool { return c.conn == conn && c.peer == nil })
	if i < 0 {
		return link.ErrOutOfTurn
	}
	peer := s.describe(conn, theirs)
	switch {
	case theirs.Protocol != protocol:
		s.notice(peer.Differences[0])
		s.turnAway(conn, hello{Protocol: protocol, Name: s.ours.Name})
	case theirs.Secret != "" && s.activity.isMatch() && subtle.ConstantTimeCompare([]byte(theirs.Secret), []byte(s.secret)) == 1:
		s.readmit(conn)
	case theirs.Secret != "":
		s.turnAway(conn, leave{gone})
	case s.now.Stage > Knocking:
		s.turnAway(conn, leave{busy})
	default:
		s.callers[i].hello, s.callers[i].peer = theirs, peer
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
		s.now.Stage, s.now.Peer = Knocking, s.callers[i].peer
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
		s.turnAway(c.conn, leave{declined})
		return
	}
	s.conn, s.secret = c.conn, link.NewNonce().String()
	s.sayHello()
	s.link(guest, c.hello)
	s.forget(c.conn)
	for _, waiting := range slices.Clone(s.callers) {
		if waiting.peer != nil {
			s.turnAway(waiting.conn, leave{busy})
		}
	}
}

// readmit puts a guest back in its battle, whether or not its old connection
// has been missed yet.
func (s *Session) readmit(conn *transport.Conn) {
	if s.conn != nil {
		s.conn.Close()
	}
	s.conn = conn
	s.forget(conn)
	s.sayHello()
	s.activity.restore(conn)
}

// welcomed takes the host's hello.
func (s *Session) welcomed(theirs hello) bool {
	switch {
	case s.side == link.Host:
		return false
	case s.activity.interrupted():
		s.activity.restore(s.conn)
	case s.now.Stage != Knocking:
		return false
	case theirs.Protocol != protocol:
		s.part(s.describe(s.conn, theirs).Differences[0])
	case s.seat != nil:
		s.retake(theirs)
	default:
		s.secret = theirs.Secret
		s.link(s.describe(s.conn, theirs), theirs)
	}
	return true
}

func (s *Session) left(reason string) {
	// Only a guest at the door can be turned away. Any other leaving concedes,
	// whatever reason it gives.
	atDoor := s.side == link.Guest && (s.now.Stage == Knocking || s.activity.interrupted())
	key := "link.left"
	switch {
	case atDoor && reason == declined:
		key = "link.declined"
	case atDoor && reason == busy:
		key = "link.busy"
	case atDoor && reason == gone:
		key = "link.gone"
		s.giveUpSeat()
	default:
		s.activity.deliver(link.Arrival{Side: 1 - s.side, Line: link.Bye()})
	}
	s.part(s.aboutPeer(key))
}

func (s *Session) lost(conn *transport.Conn, cause error) {
	if conn != s.conn {
		s.forget(conn)
		return
	}
	slog.Warn("the LAN connection was lost", "cause", cause)
	switch {
	case s.activity.isMatch():
		s.conn = nil
		s.activity.drop()
		if s.side == link.Guest {
			s.network.Dial(s.host)
		}
	case errors.Is(cause, wire.ErrTooLong):
		s.part(s.aboutPeer("link.too_long"))
	default:
		s.part(&link.Refusal{Key: "link.broken", Cause: cause})
	}
}

// unreachable follows a dial that failed. In a battle the guest tries again
// until the match's own clock ends it.
func (s *Session) unreachable() {
	if s.activity.isMatch() {
		s.network.Dial(s.host)
		return
	}
	s.part(&link.Refusal{Key: "link.no_answer", Args: []string{"address", ShowAddress(s.host)}})
}
