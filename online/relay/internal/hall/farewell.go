package hall

import (
	"encoding/json"
	"time"

	"linklings/online/relay/internal/store"
)

// A farewell is the line that put someone out of a hall, kept in case their
// connection was already lost. A classic client has no other way to learn that
// its room is gone, so its farewell is stored too, until it has surely arrived.

// inFlight is how long after a line was sent a client must have been heard from
// for the line to count as received.
const inFlight = 5 * time.Second

// notice is what someone was told at one time.
type notice struct {
	At    time.Time `json:"at"`
	Lines [][]byte  `json:"lines"`
}

// missedBy gives the lines that someone last heard from at heard may not have.
func (n notice) missedBy(heard time.Time) [][]byte {
	if heard.After(n.At.Add(inFlight)) {
		return nil
	}
	return n.Lines
}

type farewell struct {
	notice
	stored bool
}

// farewell gives what to keep of a member's last line, which may be nil.
func (h *Hall) farewell(m *member, result, line []byte) (f farewell) {
	if line == nil {
		return f
	}
	f.notice, f.stored = notice{h.now, [][]byte{line}}, h.Dialect == Classic
	if result != nil {
		f.Lines = [][]byte{result, line}
	}
	if f.stored {
		doc, _ := json.Marshal(f.notice) // plain data
		h.write(store.PutFarewell(m.ID, doc))
	}
	return f
}

// enter records where a person is: in h, or with nil nowhere, and how they were told.
func (w *World) enter(id string, h *Hall, last farewell) {
	w.mu.Lock()
	old := w.farewells[id]
	delete(w.inside, id)
	delete(w.farewells, id)
	if h != nil {
		w.inside[id] = h
	} else if len(last.Lines) > 0 {
		w.farewells[id] = last
	}
	w.mu.Unlock()
	if old.stored {
		w.Store.Commit([]store.Write{store.DeleteFarewell(id)}, nil)
	}
}

func (w *World) farewellOf(id string) farewell {
	w.mu.RLock()
	defer w.mu.RUnlock()
	return w.farewells[id]
}

// Heard notes a sign of life from a classic client.
func (w *World) Heard(id string) {
	if f := w.farewellOf(id); f.stored && f.missedBy(w.Clock.Now()) == nil {
		w.enter(id, nil, farewell{})
	}
}

func (w *World) restoreFarewells() error {
	stored, err := w.Store.Farewells()
	for _, row := range stored {
		f := farewell{stored: true}
		if json.Unmarshal(row.Doc, &f.notice) == nil {
			f.At = earliest(f.At, w.Clock.Now())
			w.enter(row.Session, nil, f)
		}
	}
	return err
}
