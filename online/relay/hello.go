package relay

import (
	"crypto/rand"
	"fmt"

	"linklings/link"
	"linklings/link/ruling"
	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

const protocolVersion = 2

func (c *connection) visitor() venue.Visitor {
	s := c.session.Load()
	return venue.Visitor{Person: s.Person, Account: s.Account, Device: s.Device, Dialect: s.dialect, Connection: c.socket}
}

func (c *connection) hello(m protocol.Hello) (err error) {
	r, secret := c.relay, rand.Text()
	d := r.dialectFor(m)
	s := &session{DialectName: d.Name(), dialect: d, Secret: digest(secret), EngineVersion: wire.Printable(m.EngineVersion, 64)}
	s.Device = deviceOf(m.Device)
	if upgrade, needed := upgradeFor(m, d); needed {
		c.demandUpgrade(d, upgrade)
		return nil
	}
	if ticket, ok := r.accounts.redeem(m.Ticket); ok {
		m.Name, s.Account, s.Verified = ticket.name, ticket.account, true
	}
	r.claims.deciding.RLock()
	defer r.claims.deciding.RUnlock()
	if s.Name, err = r.allowedName(s, m.Name); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := c.begin(s); err != nil {
		return err
	}
	welcome := d.Encode(r.welcome(s, secret, false))
	r.store.Commit([]store.Write{s.row()}, func() { c.socket.Send(welcome) })
	c.pushLobby()
	return nil
}

// begin binds the connection to a new, locked session. A client that says hello
// again has forgotten its old one.
func (c *connection) begin(s *session) error {
	r := c.relay
	s.ID, s.address = venue.NewID(), c.address
	if err := c.checkBans(s); err != nil {
		return err
	}
	if !r.sessions.gate.enter(c.address) {
		return refusal(protocol.RelayFull)
	}
	if old := c.session.Load(); old != nil {
		r.end(old, link.Forfeit)
	}
	r.sessions.add(s)
	r.attach(s, c)
	return nil
}

func upgradeFor(m protocol.Hello, d dialect) (protocol.UpgradeRequired, bool) {
	if m.Protocol > protocolVersion {
		text := fmt.Sprintf("This relay speaks protocol %d, not %d. Use a build that speaks it, or another relay.", protocolVersion, m.Protocol)
		return protocol.UpgradeRequired{Text: text}, true
	}
	return d.Upgrade(m.EngineVersion, m.Features)
}

func (c *connection) demandUpgrade(d dialect, upgrade protocol.UpgradeRequired) {
	upgrade.Protocol = protocolVersion
	c.socket.Send(d.Encode(upgrade))
	c.socket.Close()
}

func (r *Relay) welcome(s *session, secret string, resumed bool) protocol.Welcome {
	return protocol.Welcome{
		Session: secret, You: protocol.Self{Person: s.Person, Account: s.Account}, Resumed: resumed,
		ServerTime: s.dialect.Stamp(r.clock.WallNow()), HeartbeatMS: int(heartbeat.Milliseconds()),
		Features: []string{protocol.FeatureViews}, HTTPSPort: int(r.httpsPort.Load()), Decider: ruling.Name(r.signingKey),
		Queues: r.queues(),
	}
}

func (c *connection) resume(m protocol.Resume) error {
	r := c.relay
	s, err := r.sessions.find(m.Session)
	if err != nil {
		return err
	}
	// The session stays, for the same game once it is updated.
	if upgrade, needed := s.dialect.Upgrade(s.EngineVersion, m.Features); needed {
		c.demandUpgrade(s.dialect, upgrade)
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch ban := c.checkBans(s); {
	case s.ended:
		return refusal(protocol.ResumeExpired)
	case ban != nil:
		return ban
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
	r.venues.Resume(c.visitor(), r.welcome(s, m.Session, true), venue.Resumption{Resume: m, Heard: s.heard})
	r.resumeSearch(s)
	c.pushLobby()
	return nil
}
