package relay

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"unicode"

	"linklings/online/protocol"
	"linklings/online/relay/internal/hall"
	"linklings/online/relay/internal/store"
)

const guestPrefix = "Guest"

// likeness folds together the names that could be taken for each other.
func likeness(name string) string {
	return strings.Map(func(r rune) rune {
		switch r = unicode.ToLower(r); {
		case r == '0':
			return 'o'
		case r == '1' || r == 'i' || r == '|':
			return 'l'
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return r
		}
		return -1
	}, name)
}

// owner gives the account whose name is like this one, or "".
func (r *Relay) owner(name string) (string, error) {
	id, err := r.store.NameOwner(likeness(name))
	if errors.Is(err, store.ErrNotFound) {
		return "", nil
	}
	return id, err
}

// checkName says why an account, or a new one with no id, cannot go by a name.
func (r *Relay) checkName(name, account string) error {
	if len(name) < protocol.MinName || protocol.CleanText(name, protocol.MaxName) != name ||
		likeness(name) == "" || strings.HasPrefix(strings.ToLower(name), strings.ToLower(guestPrefix)+"#") {
		return refusal(protocol.BadName)
	}
	owner, err := r.owner(name)
	if owner != "" && owner != account {
		return refusal(protocol.NameTaken)
	}
	return err
}

// allowedName gives the name that an account, or with no id a guest, asked for,
// unless it is empty or could pass for another account's.
func (r *Relay) allowedName(asked, account string) (string, error) {
	name := protocol.CleanText(asked, protocol.MaxName)
	switch owner, err := r.owner(name); {
	case name != "" && (owner == "" || owner == account):
		return name, err
	case account != "":
		own, err := r.store.Account(account)
		return own.Name, err
	}
	return fmt.Sprintf("%s#%04d", guestPrefix, rand.IntN(10000)), nil
}

// renameLookalikes takes a new account's name from those who were going by it.
// They stay where they are, or claiming a name would be a way to put someone out.
func (r *Relay) renameLookalikes(claimed string) {
	for _, s := range r.sessions.list() {
		s.mu.Lock()
		if !s.ended && s.Dialect != hall.V1 && likeness(s.Name) == likeness(claimed) {
			r.rename(s)
		}
		s.mu.Unlock()
	}
}

func (r *Relay) rename(s *session) {
	name, err := r.allowedName(s.Name, s.Account)
	if err != nil {
		r.log.Error("a player could not be renamed", "id", s.ID, "error", err)
		return
	}
	s.Name = name
	r.store.Commit([]store.Write{s.row()}, nil)
	r.world.Rename(s.ID, name)
	if s.Advert != nil && s.connection != nil {
		r.list(s)
	}
}
