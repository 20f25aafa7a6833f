package relay

import (
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/talk"
)

// rename answers Rename, wherever the sender is.
func (c *connection) rename(m protocol.Rename) error {
	r, s, name := c.relay, c.session.Load(), protocol.CleanName(m.Name)
	if !protocol.ValidName(m.Name) {
		return refusal(protocol.BadName)
	}
	if s.Account == "" {
		return r.renameGuest(s, name)
	}
	if err := r.renameAccount(s.Account, name); err != nil {
		return err
	}
	r.call(s, name)
	// Other sessions cannot be locked while this one is.
	r.serving.Go(func() {
		r.renameDevices(s.Account)
		r.renameLookalikes(name)
	})
	return nil
}

func (r *Relay) renameGuest(s *session, name string) error {
	r.claims.deciding.RLock()
	defer r.claims.deciding.RUnlock()
	err := r.checkName(name, "")
	if err == nil {
		r.call(s, name)
	}
	return err
}

func (r *Relay) renameAccount(account, name string) error {
	return r.claimName(r.ctx, account, name, func() error { return r.checkName(name, account) }, store.RenameAccount(account, name))
}

// renameDevices has all of an account's sessions go by its name.
func (r *Relay) renameDevices(account string) {
	for _, s := range r.sessions.list() {
		if s.Account != account {
			continue
		}
		s.mu.Lock()
		if !s.ended {
			r.renameTo(s, "")
		}
		s.mu.Unlock()
	}
}

// recoverName answers Recover.
func (c *connection) recoverName(m protocol.Recover) (protocol.Account, error) {
	token, _ := protocol.TokenOf(m.Code)
	account, err := c.relay.accountWith(token)
	if err == nil {
		err = c.relay.checkBans(talk.Identity{Account: account.ID}, c.address)
	}
	return account, err
}
