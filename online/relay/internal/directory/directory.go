// Package directory runs the relay's venues. It knows which code leads to which
// venue and who is in each, gives a venue its events one at a time, and holds
// back what a venue says until what it did is stored.
package directory

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"linklings/battle"
	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/lobby"
	"linklings/online/relay/internal/recent"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/uptime"
	"linklings/online/relay/internal/venue"
)

// Config is what a directory needs from the relay.
type Config struct {
	Store    *store.Store
	Clock    *uptime.Clock
	Shared   *venue.Shared
	Dialects []venue.Dialect
	// Lobbies has one for each dialect, by its name.
	Lobbies map[string]*lobby.Lobby
	// Decided is told how each battle ended, once that is stored.
	Decided func(ending link.Ending)
	// Summon passes on a tournament's word to entrants who are elsewhere, once that is stored.
	Summon    func(venue.Summons)
	MaxVenues int
}

// Directory is safe for concurrent use, by one goroutine at a time for each person.
type Directory struct {
	Config
	Rooms, Tournaments atomic.Int64

	quit     atomic.Bool
	outboxes sync.Pool
	jobs     *jobs

	mu        sync.RWMutex
	venues    map[*host]bool
	codes     map[string]*host
	expired   recent.Set
	inside    map[string]*host // by person
	farewells map[string]venue.Farewell
	// scheduled has tournaments by their Scheduler, and expecting by each who is Expected.
	scheduled, expecting byAccount
}

// New starts with no venues. Restore brings back the stored ones.
func New(config Config) *Directory {
	return &Directory{
		Config: config, jobs: newJobs(),
		venues: map[*host]bool{}, codes: map[string]*host{}, inside: map[string]*host{}, farewells: map[string]venue.Farewell{},
		scheduled: byAccount{}, expecting: byAccount{},
	}
}

// Restore brings back the stored venues, and sets aside those that cannot be.
// hasSession says who can still come back.
func (d *Directory) Restore(hasSession func(id string) bool) error {
	if err := d.restoreFarewells(); err != nil {
		return err
	}
	all, err := d.Store.Venues()
	if err != nil {
		return err
	}
	for i, stored := range all {
		all[i] = store.Venue{} // so that a large relay is not in memory twice
		h, err := &host{directory: d}, errors.New("reading it caused a panic")
		var carryOn func()
		d.Shared.Guard(stored.Code, func() {
			h.venue, carryOn, err = venue.Restore(d.Shared, h, d.Dialects, stored, d.Clock.Now(), hasSession)
		})
		if err != nil {
			d.Store.Commit(store.SetAsideVenue(stored.Code, err), nil)
			continue
		}
		d.mu.Lock()
		for _, code := range h.venue.Codes() {
			if venue.IsCode(code) {
				d.codes[code] = h
			}
		}
		d.mu.Unlock()
		_ = h.launch(carryOn) // a panic has been logged, and has closed it
	}
	return nil
}

// Stop makes every venue stop as it stands.
func (d *Directory) Stop() { d.quit.Store(true) }

// stopped means that a venue which does not answer may still hold its members.
func (d *Directory) stopped() bool { return d.quit.Load() }

// Wait returns when all venues have stopped.
func (d *Directory) Wait() {
	for _, h := range d.all() {
		h.mu.Lock()
		h.alarm.Stop()
		h.mu.Unlock()
	}
	d.jobs.running.Wait()
}

// RetellDeadlines follows a change in the wall times that deadlines fall at.
func (d *Directory) RetellDeadlines() {
	for _, h := range d.all() {
		h.run((*venue.Venue).RetellDeadlines)
	}
}

// Inside reports whether a person is in a venue.
func (d *Directory) Inside(id string) bool { return d.hostOf(id) != nil }

// Uses reports whether a venue is played on a dataset.
func (d *Directory) Uses(fingerprint string) bool {
	return slices.ContainsFunc(d.all(), func(h *host) bool {
		return h.venue.Rules != nil && h.venue.Rules.Fingerprint() == fingerprint
	})
}

// Visit runs an event in the venue that a code leads to, if there is one.
func (d *Directory) Visit(code string, event func(*venue.Venue)) {
	if h, _, err := d.find(code, protocol.NotFound); err == nil {
		h.run(event)
	}
}

// Unfinished gives the rules and sheets of the tournament with a code, if it is
// not over. It still does so while the relay is stopping.
func (d *Directory) Unfinished(code string) (*battle.Rules, battle.Sheets, bool) {
	h, _, err := d.find(code, protocol.NotFound)
	if err != nil {
		return nil, "", false
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	v := h.venue
	return v.Rules, v.Settings.Sheets, v.Rules != nil && v.Tournament != nil && v.Tournament.Stage != protocol.Finished
}

// Survey gives up to most venues after skipping some, tournaments first and then
// the newest.
func (d *Directory) Survey(skip, most int) []venue.Summary {
	all := d.all()
	rank := func(h *host) int {
		if h.venue.Tournament != nil {
			return 0
		}
		return 1
	}
	slices.SortFunc(all, func(a, b *host) int {
		return cmp.Or(rank(a)-rank(b), b.venue.Created.Compare(a.venue.Created), cmp.Compare(a.venue.Code, b.venue.Code))
	})
	var found []venue.Summary
	for _, h := range all[min(skip, len(all)):min(skip+most, len(all))] {
		h.run(func(v *venue.Venue) { found = append(found, v.Summary()) })
	}
	return found
}

// Inspect gives all about one venue.
func (d *Directory) Inspect(code string) (s venue.Summary, found bool) {
	d.Visit(code, func(v *venue.Venue) { s, found = v.Inspect(), true })
	return s, found
}

// Close closes a venue, calling off its matches.
func (d *Directory) Close(code string) { d.Visit(code, (*venue.Venue).Close) }

func (d *Directory) all() []*host {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return slices.Collect(maps.Keys(d.venues))
}

// hostOf gives nil for a person who is in no venue.
func (d *Directory) hostOf(id string) *host {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.inside[id]
}

// find gives the venue with a code as typed, and the clean code. missing is the
// refusal if there never was one.
func (d *Directory) find(typed string, missing protocol.Reason) (*host, string, error) {
	code, _ := protocol.CleanCode(typed)
	d.mu.RLock()
	defer d.mu.RUnlock()
	switch h := d.codes[code]; {
	case h != nil:
		return h, code, nil
	case d.expired.Has(code):
		return nil, "", refusal(protocol.Expired)
	}
	return nil, "", refusal(missing)
}

func (d *Directory) release(expired bool, codes ...string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, code := range codes {
		delete(d.codes, code)
		if expired && code != "" {
			d.expired.Add(code)
		}
	}
}

func refusal(reason protocol.Reason) protocol.Refusal { return protocol.Refusal{Reason: reason} }
