package relay

import (
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/uptime"
)

const (
	beatEvery = uptime.Patience / 4
	// The clock is stored every few beats, which is the most that a crash adds to
	// a deadline. That write also finds a stalled disk under an idle relay.
	beatsPerStoring = 10
	beatsPerTidying = 120
)

// machine is what a test replaces to set the system's clock, or to beat less
// often while it sleeps through days.
type machine struct {
	wall      func() time.Time
	beatEvery time.Duration
}

// startClock goes on from the stored uptime, so the time that the relay was down
// is nobody's. It gives the last wall time that the relay saw, or now.
func (r *Relay) startClock() (lastWall time.Time, err error) {
	wall := r.machine.wall()
	last, err := r.store.Clock(store.Clock{Uptime: wall, Wall: wall})
	r.clock = uptime.Start(last.Uptime, wall, uptime.Patience/beatEvery*r.machine.beatEvery)
	return last.Wall, err
}

func (r *Relay) storeClock() {
	r.store.Commit([]store.Write{store.PutClock(store.Clock{Uptime: r.clock.Now(), Wall: r.clock.WallNow()})}, nil)
}

// keepTime runs until the relay is closed. Whatever holds it up stops the clock.
func (r *Relay) keepTime() {
	ticker := time.NewTicker(r.machine.beatEvery)
	defer ticker.Stop()
	for beat := 1; ; beat++ {
		select {
		case <-r.ctx.Done():
			return
		case <-ticker.C:
		}
		change := r.clock.Beat(r.machine.wall(), r.store.Waited())
		if change != (uptime.Change{}) {
			r.serving.Go(func() { r.followClock(change) })
		}
		if r.trouble() != nil {
			continue
		}
		if beat%beatsPerStoring == 0 {
			r.storeClock()
			r.calendar.OpenDue()
		}
		if beat%beatsPerTidying == 0 {
			r.signups.expire()
			r.guesses.forgetRecovered()
			r.visits.forgetRecovered()
			r.tidyTalk()
			r.serving.Go(r.tidyCarts) // a slow disk must not stop the clock
		}
	}
}

// trouble is why the relay cannot serve just now, or nil.
func (r *Relay) trouble() error {
	if err := r.store.Failure(); err != nil {
		return err
	}
	if r.store.Waited() > uptime.Patience {
		return store.ErrStalled
	}
	return nil
}

// followClock tells the clients the deadlines, which have all moved.
func (r *Relay) followClock(change uptime.Change) {
	if change.Jump != 0 {
		r.storeClock()
		r.signups.storeAfresh()
		r.reconnectAll()
		r.log.Warn("the system's clock was set, or the machine was suspended; no player is charged for it", "by", change.Jump.Round(time.Second))
	}
	r.venues.RetellDeadlines()
	if change.Outage != 0 {
		r.log.Warn("the relay was paused or waiting for its disk; no player is charged for it", "for", change.Outage.Round(time.Second))
	}
}

// reconnectAll has clients resume, since only a welcome tells them the wall time.
func (r *Relay) reconnectAll() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for c := range r.connections {
		if c.kind()&greeted != 0 {
			c.hangUp(protocol.Stopping)
		}
	}
}
