package relay

import (
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

// The lobby changes on the store's goroutine, in step with what is announced.

// pushLobby shows the list to a client that never asks for it.
func (c *connection) pushLobby() {
	if c.session.Load().dialect.AlwaysInLobby() {
		_ = c.queryLobby(protocol.LobbyQuery{}) // never fails
	}
}

func (c *connection) queryLobby(query protocol.LobbyQuery) error {
	board := c.relay.lobbyOf(c.session.Load())
	c.relay.store.Commit(nil, func() { board.Show(c.socket, query) })
	return nil
}

func (c *connection) hideLobby(protocol.LobbyHide) error {
	board := c.relay.lobbyOf(c.session.Load())
	c.relay.store.Commit(nil, func() { board.Hide(c.socket) })
	return nil
}

func (c *connection) advertise(m protocol.Advertise) error {
	r, s := c.relay, c.session.Load()
	// An entry is known by its owner's id, so nobody can have two.
	if r.venues.Inside(s.ID) || s.Search != nil {
		return refusal(protocol.WrongStage)
	}
	profile, err := venue.CleanProfile(s.dialect, m.Profile)
	if err != nil {
		return err
	}
	if m.Intent != protocol.Trade && m.Intent != protocol.Tournament {
		m.Intent = protocol.Battle
	}
	m.Profile, m.Note = profile, s.dialect.CleanNote(m.Note)
	s.Advert = &advert{m, r.clock.WallNow()}
	r.list(s, s.row())
	return nil
}

// advert is listed for as long as its session is connected.
type advert struct {
	protocol.Advertise
	Since time.Time `json:"since"`
}

func (s *session) entry() protocol.Entry {
	return protocol.Entry{Person: s.Person, Intent: s.Advert.Intent, Profile: s.Advert.Profile, Note: s.Advert.Note}
}

// list shows a locked session's advert, once some writes are stored.
func (r *Relay) list(s *session, writes ...store.Write) {
	entry := s.entry()
	entry.Since = s.dialect.Stamp(s.Advert.Since)
	r.store.Commit(writes, func() { r.lobbyOf(s).Put(s.ID, entry) })
}

func (c *connection) unadvertise(protocol.Unadvertise) error {
	if r, s := c.relay, c.session.Load(); s.Advert != nil {
		s.Advert = nil
		r.store.Commit([]store.Write{s.row()}, func() { r.lobbyOf(s).Remove(s.ID) })
	}
	return nil
}

func (c *connection) queryCode(m protocol.CodeQuery) error {
	info, err := c.relay.venues.Describe(c.session.Load().dialect, m.Code)
	if err == nil {
		c.reply(info)
	}
	return err
}

func (c *connection) queryScheduled(protocol.ScheduledQuery) error {
	c.reply(c.relay.venues.Scheduled(c.session.Load().Account))
	return nil
}
