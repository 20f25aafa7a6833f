package relay

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"linklings/online/protocol"
	"linklings/online/relay/internal/likeness"
	"linklings/online/relay/internal/store"
)

const guestPrefix = "Guest#"

// taken reports whether a name could pass for that of an account other than this
// one, which is "" for a guest.
func (r *Relay) taken(name, account string) (bool, error) {
	keys := likeness.Of(name)
	claimed := r.claims.heldByAnother(keys, account) // first, since a claim ends once it is stored
	owners, err := r.store.NameOwners(keys)
	// Two accounts that were made under older rules may look alike. Each keeps its own spelling.
	if slices.ContainsFunc(owners, func(a store.Account) bool { return a.ID == account && strings.EqualFold(a.Name, name) }) {
		return false, err
	}
	return claimed || slices.ContainsFunc(owners, func(a store.Account) bool { return a.ID != account }), err
}

// checkName says why an account, or a new one with no id, cannot go by a clean name.
func (r *Relay) checkName(name, account string) error {
	if !protocol.ValidName(name) || len(likeness.Of(name)) == 0 || strings.HasPrefix(strings.ToLower(name), strings.ToLower(guestPrefix)) {
		return refusal(protocol.BadName)
	}
	taken, err := r.taken(name, account)
	if taken {
		return refusal(protocol.NameTaken)
	}
	return err
}

// allowedName gives a session the name that it asks for, unless that is empty or
// taken. Next best is its account's name, and last a guest's.
func (r *Relay) allowedName(s *session, asked string) (string, error) {
	choices := []string{asked}
	if s.Account != "" {
		own, err := r.store.Account(s.Account)
		if err != nil {
			return "", err
		}
		choices = append(choices, own.Name)
	}
	for _, choice := range choices {
		name := s.dialect.CleanName(choice)
		if taken, err := r.taken(name, s.Account); err != nil || name != "" && !taken {
			return name, err
		}
	}
	return fmt.Sprintf("%s%04d", guestPrefix, rand.IntN(10000)), nil
}

// renameLookalikes takes a new account's name from those who were going by it.
// They stay where they are, or claiming a name would be a way to put someone out.
func (r *Relay) renameLookalikes(claimed string) {
	keys := likeness.Of(claimed)
	for _, s := range r.sessions.list() {
		s.mu.Lock()
		if s.likeness == nil {
			s.likeness = likeness.Of(s.Name)
		}
		if !s.ended && keys.Alike(s.likeness) {
			r.renameTo(s, s.Name)
		}
		s.mu.Unlock()
	}
}

// renameTo gives a locked session the name that allowedName does.
func (r *Relay) renameTo(s *session, asked string) {
	name, err := r.allowedName(s, asked)
	if err != nil {
		r.log.Error("a player could not be renamed", "id", s.ID, "error", err)
	} else if name != s.Name {
		r.call(s, name)
	}
}

// call has a locked session go by a name, everywhere.
func (r *Relay) call(s *session, name string) {
	s.Name, s.likeness = name, nil
	r.store.Commit([]store.Write{s.row()}, nil)
	r.venues.Rename(s.ID, name)
	r.enrol(s)
	if s.connection == nil {
		return
	}
	if s.connection.kind() == refereedOnly {
		s.connection.reply(protocol.Renamed{Name: name})
	}
	if s.Advert != nil {
		r.list(s)
	}
}
