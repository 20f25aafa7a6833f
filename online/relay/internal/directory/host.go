package directory

import (
	"sync"
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/likeness"
	"linklings/online/relay/internal/lobby"
	"linklings/online/relay/internal/venue"
)

// host runs one venue. It has a lock and not a goroutine, which would cost its
// stack, two switches a message, and a turn at marking in every garbage collection.
type host struct {
	directory *Directory
	venue     *venue.Venue

	mu      sync.Mutex // held through each event
	alarm   *time.Timer
	running bool // from the launch until the venue closes
	// scheduler and expected are the accounts that the directory has it under.
	scheduler string
	expected  []string
}

// launch runs the venue's first event, and lets others follow.
func (h *host) launch(first func()) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.running = true
	h.alarm = time.AfterFunc(time.Hour, func() { h.run((*venue.Venue).Tick) })
	d := h.directory
	d.mu.Lock()
	d.venues[h] = true
	d.mu.Unlock()
	h.count(+1)
	return h.step(func() error {
		first()
		return nil
	})
}

// do runs an event when no other is running. By the time it returns, all that
// the event says is queued behind its writes. h may be nil.
func (h *host) do(event func(*venue.Venue) error) error {
	if h == nil {
		return venue.ErrGone
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.running || h.directory.stopped() {
		return venue.ErrGone
	}
	return h.step(func() error { return event(h.venue) })
}

// run is do for an event that is of no matter once the venue has gone.
func (h *host) run(event func(*venue.Venue)) {
	_ = h.do(func(v *venue.Venue) error {
		event(v)
		return nil
	})
}

func (h *host) step(event func() error) error {
	d, out := h.directory, h.newOutbox()
	err := h.venue.Step(d.Clock.Now(), &out.Effects, event)
	h.fileUnderAccounts()
	if out.Closed != "" {
		h.retire(out.Closed)
	} else {
		h.alarm.Reset(d.Clock.Until(h.venue.Due()))
	}
	for _, job := range out.Jobs {
		h.startJob(job)
	}
	out.queue()
	return err
}

func (h *host) retire(reason protocol.Reason) {
	d := h.directory
	h.running = false
	h.alarm.Stop()
	d.release(reason == protocol.Idle, h.venue.Codes()...)
	h.count(-1)
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.venues, h)
}

func (h *host) count(change int) {
	if h.venue.Tournament != nil {
		h.directory.Tournaments.Add(int64(change))
	} else {
		h.directory.Rooms.Add(int64(change))
	}
}

func (h *host) lobby() *lobby.Lobby { return h.directory.Lobbies[h.venue.DialectName] }

// The rest is venue.Host.

func (h *host) Wall(uptime time.Time) time.Time      { return h.directory.Clock.Wall(uptime) }
func (h *host) WallNow() time.Time                   { return h.directory.Clock.WallNow() }
func (h *host) ReleaseCodes(codes ...string)         { h.directory.release(false, codes...) }
func (h *host) Enter(id string)                      { h.directory.place(id, h, venue.Farewell{}) }
func (h *host) Leave(id string, last venue.Farewell) { h.directory.place(id, nil, last) }
func (h *host) Inside(id string) bool                { return h.directory.Inside(id) }

// ClaimCode draws from one space of codes for rooms and tournaments. A
// tournament gets none that leads to an earlier one's page.
func (h *host) ClaimCode() string {
	for {
		code := venue.RandomCode(protocol.CodeLength)
		hasPage := h.venue.Tournament != nil && h.directory.namedAPastTournament(code)
		if !hasPage && h.claim(code) {
			return code
		}
	}
}

func (h *host) claim(code string) bool {
	d := h.directory
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.codes[code] != nil {
		return false
	}
	d.codes[code] = h
	return true
}

// NameClaimed says no if the database cannot be read, which must not keep people out of a venue.
func (h *host) NameClaimed(keys likeness.Keys) bool {
	owners, _ := h.directory.Store.NameOwners(keys)
	return len(owners) > 0
}
