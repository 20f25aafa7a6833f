package relay

import (
	"context"
	"slices"
	"sync"

	"linklings/online/relay/internal/likeness"
	"linklings/online/relay/internal/store"
)

// claims are the names on their way to the disk. Nobody else may have one
// meanwhile, and yet nobody waits for another's sync.
type claims struct {
	// deciding makes the check of a name and its claim one step. Whoever goes by
	// a name without claiming it holds this for reading.
	deciding sync.RWMutex

	mu      sync.Mutex
	pending []*claim
}

type claim struct {
	account string
	keys    likeness.Keys
}

// heldByAnother reports whether an account other than this one is claiming a name.
func (c *claims) heldByAnother(keys likeness.Keys, account string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.ContainsFunc(c.pending, func(p *claim) bool { return p.account != account && p.keys.Alike(keys) })
}

func (c *claims) add(next *claim, check func() error) error {
	c.deciding.Lock()
	defer c.deciding.Unlock()
	if err := check(); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pending = append(c.pending, next)
	return nil
}

func (c *claims) remove(stored *claim) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pending = slices.DeleteFunc(c.pending, func(p *claim) bool { return p == stored })
}

// claimName stores the writes that give an account a name, if check allows it.
func (r *Relay) claimName(ctx context.Context, account, name string, check func() error, writes []store.Write) error {
	next := &claim{account, likeness.Of(name)}
	if err := r.claims.add(next, check); err != nil {
		return err
	}
	// The writes stay queued if ctx ends first, so the name is held until they are through.
	defer r.store.Commit(nil, func() { r.claims.remove(next) })
	return r.store.Wait(ctx, writes...)
}
