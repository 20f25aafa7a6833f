package pages

import "sync"

const (
	// smallAnswer is what the system takes at once, so that nothing waits for the reader.
	smallAnswer = 32 << 10
	// The bytes of larger ones that may be on their way, in all and to one address.
	mostHeld, mostHeldEach = 64 << 20, 8 << 20
)

// An outbox bounds the memory that slow readers keep: each may hold a page of its own.
type outbox struct {
	mu    sync.Mutex
	total int
	held  map[string]int // by address
}

func newOutbox() *outbox { return &outbox{held: map[string]int{}} }

// hold reports whether there is room for an answer. If there is, release must follow.
func (o *outbox) hold(address string, size int) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if size > smallAnswer && (o.total >= mostHeld || o.held[address] >= mostHeldEach) {
		return false
	}
	o.total += size
	o.held[address] += size
	return true
}

func (o *outbox) release(address string, size int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.total -= size
	o.held[address] -= size
	if o.held[address] == 0 {
		delete(o.held, address)
	}
}
