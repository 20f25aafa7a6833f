package relay

import (
	"errors"

	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/talk"
)

// Only release 1.0.0 banned accounts this way. People are now banned by a talk.Sanction.
func accountSubject(id string) string      { return "account " + id }
func addressSubject(address string) string { return "address " + address }

func (r *Relay) loadBans() error {
	bans, err := r.store.Bans()
	for _, ban := range bans {
		r.sessions.bans[ban.Subject] = ban
	}
	return err
}

func (r *Relay) banned(account, address string) bool {
	r.sessions.mu.Lock()
	defer r.sessions.mu.Unlock()
	_, byAccount := r.sessions.bans[accountSubject(account)]
	_, byAddress := r.sessions.bans[addressSubject(address)]
	return byAccount || byAddress
}

// expel ends a session, which loses any game that it is playing.
func (r *Relay) expel(s *session, reason protocol.Reason) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.connection
	r.end(s, link.Kicked)
	if c != nil {
		r.store.Commit(nil, func() { c.hangUp(reason) })
	}
	r.log.Info("the operator removed a player", "id", s.ID, "reason", reason)
}

// banAddress is the last resort against one who keeps coming back as somebody
// new. Others at the address stay until they next connect.
func (r *Relay) banAddress(s *session) error {
	s.mu.Lock()
	address, name := s.address, s.Name
	s.mu.Unlock()
	if address == "" {
		return errors.New("they have not connected since the relay started, so their address is not known")
	}
	ban := store.Ban{Subject: addressSubject(address), Name: name}
	if err := r.store.Wait(r.ctx, store.PutBan(ban)); err != nil {
		return err
	}
	r.sessions.mu.Lock()
	r.sessions.bans[ban.Subject] = ban
	r.sessions.mu.Unlock()
	operator{r}.note(talk.BanningAddress, s.ID)
	r.expel(s, protocol.Banned)
	return nil
}

func (r *Relay) unban(subject string) error {
	r.sessions.mu.Lock()
	delete(r.sessions.bans, subject)
	r.sessions.mu.Unlock()
	return r.store.Wait(r.ctx, store.DeleteBan(subject))
}
