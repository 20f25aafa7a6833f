package directory

import (
	"encoding/json"
	"errors"

	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

// Act runs a request in the venue that a person is in.
func (d *Directory) Act(id string, needs venue.Standing, request func(venue.Caller) error) error {
	err := d.hostOf(id).do(func(v *venue.Venue) error { return v.Act(id, needs, request) })
	if errors.Is(err, venue.ErrGone) {
		return needs.Absence()
	}
	return err
}

// Resume welcomes a person back on a new connection, and tells them where they
// are, or how they were put out.
func (d *Directory) Resume(visitor venue.Visitor, welcome protocol.Welcome, resumed venue.Resumption) {
	err := d.hostOf(visitor.ID).do(func(v *venue.Venue) error { return v.Resume(visitor, welcome, resumed) })
	if err == nil || d.stopped() {
		return
	}
	missed := d.farewellOf(visitor.ID).MissedBy(resumed.Heard)
	d.Store.Commit(nil, func() {
		visitor.Connection.Send(visitor.Dialect.Encode(welcome))
		for _, line := range missed {
			visitor.Connection.Send(line)
		}
	})
}

// Away notes that a person's connection has closed. Their place is held.
func (d *Directory) Away(id string, closed venue.Connection) {
	d.hostOf(id).run(func(v *venue.Venue) { v.Away(id, closed) })
}

// Expire takes out a person whose SeatHold has run out, unless their venue keeps
// them longer. It reports whether their session may end.
func (d *Directory) Expire(id string) (ended bool) {
	held := false
	d.hostOf(id).run(func(v *venue.Venue) { held = v.Expire(id) })
	if !held {
		d.place(id, nil, venue.Farewell{})
	}
	return !held
}

// Evict takes out a person whose session is ending now.
func (d *Directory) Evict(id string, ending link.Ending) {
	d.hostOf(id).run(func(v *venue.Venue) { v.Evict(id, ending) })
	d.place(id, nil, venue.Farewell{})
}

// Rename changes what a person's venue, if they are in one, calls them.
func (d *Directory) Rename(id, name string) {
	d.hostOf(id).run(func(v *venue.Venue) { v.Rename(id, name) })
}

// place records where a person is: in h, or with nil nowhere, and how they were told.
func (d *Directory) place(id string, h *host, last venue.Farewell) {
	d.mu.Lock()
	old := d.farewells[id]
	delete(d.inside, id)
	delete(d.farewells, id)
	if h != nil {
		d.inside[id] = h
	} else if len(last.Lines) > 0 {
		d.farewells[id] = last
	}
	d.mu.Unlock()
	if old.Stored {
		d.Store.Commit([]store.Write{store.DeleteFarewell(id)}, nil)
	}
}

func (d *Directory) farewellOf(id string) venue.Farewell {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.farewells[id]
}

// Heard notes a sign of life, which may show that a stored farewell has arrived.
func (d *Directory) Heard(id string) {
	if f := d.farewellOf(id); f.Stored && f.MissedBy(d.Clock.Now()) == nil {
		d.place(id, nil, venue.Farewell{})
	}
}

func (d *Directory) restoreFarewells() error {
	stored, err := d.Store.Farewells()
	for _, row := range stored {
		f := venue.Farewell{Stored: true}
		if json.Unmarshal(row.Doc, &f.Notice) == nil {
			f.At = venue.Earliest(f.At, d.Clock.Now())
			d.place(row.Session, nil, f)
		}
	}
	return err
}
