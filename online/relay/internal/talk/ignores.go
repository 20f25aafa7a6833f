package talk

import (
	"slices"
	"sync"
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

const (
	mostIgnores = 100_000 // on the whole relay
	// A guest's lapse, since most guests never come back.
	guestsIgnoreFor = 90 * 24 * time.Hour
)

// ignore is one person's mute or block of another.
type ignore struct {
	Owner string   `json:"owner"` // an Identity's Key
	Whom  Identity `json:"whom"`
	Block bool     `json:"block,omitempty"`
	// Until is zero for an account's.
	Until time.Time `json:"until,omitzero"`

	number int64
}

// Ignores holds everyone's mutes and blocks.
type Ignores struct {
	store *store.Store
	now   func() time.Time

	mu      sync.RWMutex
	last    int64
	count   int
	byOwner map[string][]ignore
}

// keysOf includes an account's device, which has the list that they made as a guest.
func keysOf(owner Identity) [2]string {
	if owner.Account == "" {
		return [2]string{owner.Key()}
	}
	return [2]string{owner.Account, owner.Device}
}

func (all *Ignores) has(owner, other Identity, blockOnly bool) bool {
	all.mu.RLock()
	defer all.mu.RUnlock()
	for _, key := range keysOf(owner) {
		if slices.ContainsFunc(all.byOwner[key], func(i ignore) bool { return (i.Block || !blockOnly) && i.Whom.Is(other) }) {
			return true
		}
	}
	return false
}

// Mutes reports whether owner has muted or blocked another.
func (all *Ignores) Mutes(owner, other Identity) bool { return all.has(owner, other, false) }

// Blocks reports whether owner has blocked another.
func (all *Ignores) Blocks(owner, other Identity) bool { return all.has(owner, other, true) }

// Add mutes or blocks someone. A mute does not undo a block.
func (all *Ignores) Add(owner, whom Identity, block bool) error {
	all.mu.Lock()
	defer all.mu.Unlock()
	next := ignore{Owner: owner.Key(), Whom: whom, Block: block}
	if owner.Account == "" {
		next.Until = all.now().Add(guestsIgnoreFor)
	}
	list := all.byOwner[next.Owner]
	switch at := slices.IndexFunc(list, func(i ignore) bool { return i.Whom.Key() == whom.Key() }); {
	case at >= 0:
		next.number, next.Block = list[at].number, block || list[at].Block
		list[at] = next
	case len(list) >= protocol.MaxIgnored:
		return protocol.Refusal{Reason: protocol.ListFull}
	case all.count >= mostIgnores:
		return protocol.Refusal{Reason: protocol.RelayFull}
	default:
		all.last++
		next.number = all.last
		all.keep(next)
	}
	all.store.Commit([]store.Write{store.Ignores.Put(next.number, encode(next))}, nil)
	return nil
}

func (all *Ignores) keep(i ignore) {
	all.byOwner[i.Owner] = append(all.byOwner[i.Owner], i)
	all.count++
}

// Drop takes one off its owner's list.
func (all *Ignores) Drop(owner Identity, number int64) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, key := range keysOf(owner) {
		all.dropWhere(key, func(i ignore) bool { return i.number == number })
	}
}

func (all *Ignores) dropWhere(key string, unwanted func(ignore) bool) {
	all.byOwner[key] = slices.DeleteFunc(all.byOwner[key], func(i ignore) bool {
		if !unwanted(i) {
			return false
		}
		all.count--
		all.store.Commit([]store.Write{store.Ignores.Delete(i.number)}, nil)
		return true
	})
	if len(all.byOwner[key]) == 0 {
		delete(all.byOwner, key)
	}
}

// List gives an owner's.
func (all *Ignores) List(owner Identity) (list protocol.IgnoreList) {
	all.mu.RLock()
	defer all.mu.RUnlock()
	for _, key := range keysOf(owner) {
		for _, i := range all.byOwner[key] {
			list.People = append(list.People, protocol.Ignored{Number: i.number, Name: i.Whom.Name, Block: i.Block})
		}
	}
	return list
}

func (all *Ignores) restore() (err error) {
	all.last, err = restore(all.store, store.Ignores, func(number int64, i ignore) error {
		if i.Owner == "" {
			return errNobodys
		}
		i.number = number
		damage := venue.Readable(i.Whom.Person)
		if damage == nil {
			all.keep(i)
		}
		return damage
	})
	return err
}

func (all *Ignores) tidy() {
	all.mu.Lock()
	defer all.mu.Unlock()
	now := all.now()
	for key := range all.byOwner {
		all.dropWhere(key, func(i ignore) bool { return !i.Until.IsZero() && i.Until.Before(now) })
	}
}
