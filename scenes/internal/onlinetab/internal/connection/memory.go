package connection

import (
	"slices"
	"sync"

	"linklings/game"
	"linklings/saves"
)

// A Memory is what the game remembers of online play. A change shows at once
// and reaches the disk later, in order. Any goroutine may use it.
type Memory struct {
	store *saves.Store
	// changed signals that there may be something to write.
	changed chan struct{}

	mu  sync.Mutex
	now saves.Online // replaced, never written to
	// unwritten is kept as edits, so that those of another copy of the game are not undone.
	unwritten []func(*saves.Online)
}

// readMemory gives an empty memory along with an error.
func readMemory(store *saves.Store) (*Memory, error) {
	now, err := store.Online()
	return &Memory{store: store, changed: make(chan struct{}, 1), now: now}, err
}

// Get gives what is remembered now.
func (m *Memory) Get() saves.Online {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.now
}

// Change calls edit now, and again on what the disk holds.
func (m *Memory) Change(edit func(*saves.Online)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.now.Relays = slices.Clone(m.now.Relays)
	edit(&m.now)
	m.unwritten = append(m.unwritten, edit)
	select {
	case m.changed <- struct{}{}:
	default:
	}
}

// write stores the changes, or else keeps them for the next call. Calls must not overlap.
func (m *Memory) write() error {
	m.mu.Lock()
	edits := m.unwritten
	m.mu.Unlock()
	if len(edits) == 0 {
		return nil
	}
	stored, err := m.store.UpdateOnline(func(o *saves.Online) {
		for _, edit := range edits {
			edit(o)
		}
	})
	if err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.now, m.unwritten = stored, m.unwritten[len(edits):]
	for _, edit := range m.unwritten {
		edit(&m.now)
	}
	return nil
}

// writeMemoryAsItChanges goes on until the game ends, and tells the player of each failure.
func (conn *Connection) writeMemoryAsItChanges() {
	conn.Tasks.Go(func() func(*game.Frame) {
		for {
			select {
			case <-conn.Context.Done():
				return nil
			case <-conn.Memory.changed:
			}
			if err := conn.Memory.write(); err != nil {
				return func(f *game.Frame) {
					f.Toast(f.Explain(err))
					conn.writeMemoryAsItChanges()
				}
			}
		}
	})
}
