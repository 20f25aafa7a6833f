package relay

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"linklings/online/protocol"
	"linklings/online/relay/internal/hall"
	"linklings/online/relay/internal/store"
)

const (
	ticketLife        = time.Minute
	ticketsPerAccount = 16 // unspent and unexpired
	guestPrefix       = "Guest"
)

// accounts holds the tickets, which live in memory only.
type accounts struct {
	// creating makes the check of a name and its claim one step.
	creating sync.Mutex

	mu      sync.Mutex
	tickets map[string]ticket // by digest
	issued  []string          // digests, oldest first
	held    map[string]int    // by account
}

type ticket struct {
	account, name string
	expires       time.Time
}

// likeness folds together the names that could be taken for each other.
func likeness(name string) string {
	plain := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '|' {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
	return strings.NewReplacer("0", "o", "1", "l", "i", "l", "|", "l").Replace(plain)
}

// owner gives the account whose name is like this one, or "".
func (r *Relay) owner(name string) (string, error) {
	id, err := r.store.NameOwner(likeness(name))
	if errors.Is(err, store.ErrNotFound) {
		return "", nil
	}
	return id, err
}

// guestName gives the name that a guest asked for, unless it is empty or could
// pass for an account's.
func (r *Relay) guestName(asked string) (string, error) {
	name := protocol.CleanText(asked, protocol.MaxName)
	owner, err := r.owner(name)
	if name == "" || owner != "" {
		name = fmt.Sprintf("%s#%04d", guestPrefix, mathrand.IntN(10000))
	}
	return name, err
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

func (r *Relay) createAccount(ctx context.Context, address string, asked protocol.NewAccount) (protocol.Account, error) {
	account := protocol.Account{ID: hall.NewID(), Name: strings.TrimSpace(asked.Name), Token: rand.Text()}
	if r.banned("", address) {
		return account, refusal(protocol.Banned)
	}
	if r.store.Failure() != nil {
		return account, refusal(protocol.StorageFull)
	}
	r.accounts.creating.Lock()
	defer r.accounts.creating.Unlock()
	if err := r.checkName(account.Name, ""); err != nil {
		return account, err
	}
	made, err := r.store.AccountsFrom(address, time.Now().Add(-24*time.Hour))
	if err != nil {
		return account, err
	}
	if made >= r.limits.AccountsPerAddress {
		return account, refusal(protocol.RateLimited)
	}
	row := store.Account{ID: account.ID, Name: account.Name, Likeness: likeness(account.Name), TokenHash: digest(account.Token)}
	return account, r.store.Wait(ctx, store.PutAccount(row, address, time.Now()))
}

func (r *Relay) mintTicket(id, token string, asked protocol.NewTicket) (protocol.Ticket, error) {
	account, err := r.store.Account(id)
	switch {
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return protocol.Ticket{}, err
	case subtle.ConstantTimeCompare([]byte(digest(token)), []byte(account.TokenHash)) != 1:
		return protocol.Ticket{}, refusal(protocol.BadToken)
	}
	name := account.Name
	if other := protocol.CleanText(asked.DisplayName, protocol.MaxName); other != "" {
		if err := r.checkName(other, id); err != nil {
			return protocol.Ticket{}, err
		}
		name = other
	}
	return r.accounts.issue(ticket{id, name, time.Now().Add(ticketLife)})
}

func (a *accounts) issue(t ticket) (protocol.Ticket, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	live := slices.IndexFunc(a.issued, func(hash string) bool { return time.Now().Before(a.tickets[hash].expires) })
	if live < 0 {
		live = len(a.issued)
	}
	for _, hash := range a.issued[:live] {
		a.spend(hash)
	}
	if a.issued = a.issued[live:]; a.held[t.account] >= ticketsPerAccount {
		return protocol.Ticket{}, refusal(protocol.RateLimited)
	}
	var random [16]byte
	_, _ = rand.Read(random[:]) // documented never to fail
	text := hex.EncodeToString(random[:])
	a.tickets[digest(text)] = t
	a.issued = append(a.issued, digest(text))
	a.held[t.account]++
	return protocol.Ticket{Ticket: text, ExpiresAt: t.expires.UnixMilli()}, nil
}

func (a *accounts) redeem(text string) (ticket, bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	t := a.spend(digest(text))
	return t, time.Now().Before(t.expires)
}

func (a *accounts) spend(hash string) ticket {
	t, known := a.tickets[hash]
	if known {
		delete(a.tickets, hash)
		if a.held[t.account]--; a.held[t.account] == 0 {
			delete(a.held, t.account)
		}
	}
	return t
}
