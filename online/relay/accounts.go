package relay

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/uptime"
)

const (
	ticketLife        = time.Minute
	ticketsPerAccount = 16 // unspent and unexpired
)

// accounts holds the tickets, which live in memory only.
type accounts struct {
	clock *uptime.Clock

	mu      sync.Mutex
	tickets map[string]ticket // by digest
	issued  []string          // digests, oldest first
	held    map[string]int    // by account
}

type ticket struct {
	account, name string
	expires       time.Time // an uptime
}

// createAccount gives a request that is repeated the account that it made before.
func (r *Relay) createAccount(ctx context.Context, address string, asked protocol.NewAccount) (protocol.Account, error) {
	account := protocol.Account{Name: protocol.CleanName(asked.Name), Token: cmp.Or(asked.Token, rand.Text())}
	account.ID = accountID(account.Token)
	if r.banned("", address) {
		return account, refusal(protocol.Banned)
	}
	if err := r.store.Failure(); err != nil {
		return account, storageRefusal(err)
	}
	token, wellFormed := protocol.TokenOf(account.Token)
	if !wellFormed || token != account.Token {
		return account, refusal(protocol.BadRequest)
	}
	made, err := r.accountWith(token)
	if !errors.Is(err, store.ErrNotFound) {
		return made, err
	}
	if !protocol.ValidName(asked.Name) {
		return account, refusal(protocol.BadName)
	}
	err = r.storeAccount(ctx, account, address)
	if err == nil {
		r.renameLookalikes(account.Name)
	}
	return account, err
}

// accountID comes from the token, so that a request which overtakes its own
// first try, still on its way to the disk, is no rival for the name.
func accountID(token string) string { return strings.ToUpper(digest("id " + token)[:16]) }

func (r *Relay) accountWith(token string) (protocol.Account, error) {
	account, err := r.store.AccountWithToken(digest(token))
	return protocol.Account{ID: account.ID, Name: account.Name, Token: token}, err
}

func (r *Relay) storeAccount(ctx context.Context, account protocol.Account, address string) error {
	row := store.Account{ID: account.ID, Name: account.Name, TokenHash: digest(account.Token)}
	return r.claimName(ctx, account.ID, account.Name, func() error {
		if err := r.checkName(account.Name, ""); err != nil {
			return err
		}
		allowed := r.signups.add(address, r.limits.AccountsPerAddress)
		if !allowed {
			return refusal(protocol.RateLimited)
		}
		return nil
	}, store.PutAccount(row, r.clock.WallNow()))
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
	if other := protocol.CleanName(asked.DisplayName); other != "" {
		if err := r.checkName(other, id); err != nil {
			return protocol.Ticket{}, err
		}
		name = other
	}
	return r.accounts.issue(ticket{id, name, r.clock.Now().Add(ticketLife)})
}

func (a *accounts) issue(t ticket) (protocol.Ticket, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	live := slices.IndexFunc(a.issued, func(hash string) bool { return a.clock.Now().Before(a.tickets[hash].expires) })
	if live < 0 {
		live = len(a.issued)
	}
	for _, hash := range a.issued[:live] {
		a.spend(hash)
	}
	a.issued = a.issued[live:]
	if a.held[t.account] >= ticketsPerAccount {
		return protocol.Ticket{}, refusal(protocol.RateLimited)
	}
	var random [16]byte
	_, _ = rand.Read(random[:]) // documented never to fail
	text := hex.EncodeToString(random[:])
	a.tickets[digest(text)] = t
	a.issued = append(a.issued, digest(text))
	a.held[t.account]++
	return protocol.Ticket{Ticket: text, ExpiresAt: a.clock.Wall(t.expires).UnixMilli()}, nil
}

func (a *accounts) redeem(text string) (ticket, bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	t := a.spend(digest(text))
	return t, a.clock.Now().Before(t.expires)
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
