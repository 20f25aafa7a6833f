package relay

import (
	"crypto/rand"
	"fmt"
	"slices"

	"linklings/battle"
	"linklings/link/ruling"
	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/hall"
	"linklings/online/relay/internal/store"
)

const protocolVersion = 2

func (c *connection) visitor() hall.Visitor {
	s := c.session.Load()
	return hall.Visitor{Person: s.Person, Account: s.Account, Dialect: s.Dialect, Socket: c.socket}
}

func (c *connection) hello(m protocol.Hello) (err error) {
	r, secret := c.relay, rand.Text()
	s := &session{Dialect: hall.Classic, Secret: digest(secret)}
	if slices.Contains(m.Features, protocol.FeatureRefereed) {
		s.Dialect, s.EngineVersion = hall.Refereed, m.EngineVersion
	}
	if upgrade, needed := upgradeFor(m, s.Dialect); needed {
		c.socket.Send(encode(upgrade))
		c.socket.Close()
		return nil
	}
	if ticket, ok := r.accounts.redeem(m.Ticket); ok {
		m.Name, s.Account, s.Verified = ticket.name, ticket.account, true
	}
	r.accounts.creating.RLock()
	defer r.accounts.creating.RUnlock()
	if s.Name, err = r.allowedName(s, m.Name); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := c.begin(s); err != nil {
		return err
	}
	welcome := encode(r.welcome(s, secret, false))
	r.store.Commit([]store.Write{s.row()}, func() { c.socket.Send(welcome) })
	c.pushLobby()
	return nil
}

// begin binds the connection to a new, locked session. A client that says hello
// again has forgotten its old one.
func (c *connection) begin(s *session) error {
	r := c.relay
	s.ID, s.address = hall.NewID(), c.address
	if r.banned(s.Account, c.address) {
		return refusal(protocol.Banned)
	}
	if !r.sessions.gate.enter(c.address) {
		return refusal(protocol.RelayFull)
	}
	if old := c.session.Load(); old != nil {
		r.end(old, protocol.HowForfeit)
	}
	r.sessions.add(s)
	r.attach(s, c)
	return nil
}

func upgradeFor(m protocol.Hello, dialect hall.Dialect) (protocol.UpgradeRequired, bool) {
	upgrade := protocol.UpgradeRequired{Protocol: protocolVersion}
	switch {
	case m.Protocol > protocolVersion:
		upgrade.Text = fmt.Sprintf("This relay speaks protocol %d, not %d. Use a build that speaks it, or another relay.", protocolVersion, m.Protocol)
	case dialect == hall.Refereed && m.EngineVersion != battle.EngineVersion:
		upgrade.EngineVersion = battle.EngineVersion
		upgrade.Text = fmt.Sprintf("This relay referees rules %s and this game has %s. Whichever is older must be updated.",
			battle.EngineVersion, wire.Printable(m.EngineVersion, 32))
	}
	return upgrade, upgrade.Text != ""
}

func (r *Relay) welcome(s *session, secret string, resumed bool) protocol.Welcome {
	w := protocol.Welcome{
		Session: secret, You: protocol.Self{Person: s.Person, Account: s.Account}, Resumed: resumed,
		ServerTime: r.world.Stamp(s.Dialect, r.clock.WallNow()), HeartbeatMS: int(heartbeat.Milliseconds()),
	}
	if s.Dialect == hall.Refereed {
		w.Features, w.HTTPSPort = []string{protocol.FeatureRefereed}, int(r.httpsPort.Load())
		w.Decider = ruling.Name(r.signingKey)
	}
	return w
}

func (c *connection) resume(m protocol.Resume) error {
	r := c.relay
	s, err := r.sessions.find(m.Session)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.ended:
		return refusal(protocol.ResumeExpired)
	case r.banned(s.Account, c.address):
		return refusal(protocol.Banned)
	case s.connection != nil && s.connection.number > c.number && r.clock.Stopped():
		// The client gave this one up during an outage, and must not be put out by it.
		c.socket.Close()
		return nil
	}
	if s.address == "" {
		s.address = c.address
		r.sessions.gate.enter(s.address) // it is kept even if the caps are now lower
	}
	r.attach(s, c)
	m.Ack = max(m.Ack, 0)
	r.world.Resume(c.visitor(), r.welcome(s, m.Session, true), m, s.heard)
	c.pushLobby()
	return nil
}
