package venue

import (
	"time"

	"linklings/link"
	"linklings/online/protocol"
)

// Resumption is what a returning client says that it has.
type Resumption struct {
	protocol.Resume
	// Heard is when its last connection was last heard from.
	Heard time.Time
}

// Resume welcomes a member back on a new connection, and tells them where they are.
func (v *Venue) Resume(visitor Visitor, welcome protocol.Welcome, resumed Resumption) error {
	m := v.present(visitor.ID)
	if m == nil {
		return ErrGone
	}
	m.connection, m.JustResumed = visitor.Connection, true
	welcome.Inside = v.Code
	v.Send(welcome, m)
	v.kind.greet(m, resumed)
	v.presenceChanged(m)
	if m.Seated() && m.Table.Match == nil {
		m.Table.StartIfReady()
	}
	return nil
}

// Away notes that a member's connection has closed. Their place is held.
func (v *Venue) Away(id string, closed Connection) {
	m := v.present(id)
	if m == nil || m.connection != closed {
		return
	}
	m.connection, m.left = nil, v.now
	v.presenceChanged(m)
	if m.Seated() {
		m.Table.stale = true
	}
}

func (v *Venue) presenceChanged(m *Member) {
	v.stale = v.stale || m.Playing || m.Online() && m.Table == nil
	if m.inMatch() {
		m.Table.Match.Runner.PresenceChanged()
	}
}

// Expire takes out a member whose SeatHold has run out, unless the venue holds their place for longer.
func (v *Venue) Expire(id string) (held bool) {
	m := v.present(id)
	if m == nil {
		return false
	}
	if !v.kind.holds(m) {
		v.Expel(m, link.Disconnect, nil)
		return false
	}
	if v.Tournament == nil || v.Owner != id {
		return true
	}
	switch heir := v.Heir(); {
	case heir != nil && heir.Online():
		v.Tournament.keepClaim(m)
		v.handOver(heir)
	case v.Scheduler() != "" && v.Tournament.Claim.ID == "": // they may come back on another device
		v.Tournament.keepClaim(m)
		v.dirty = true
	}
	return true
}

// Evict takes out a member whose session is ending now.
func (v *Venue) Evict(id string, ending link.Ending) {
	if m := v.present(id); m != nil {
		v.Expel(m, ending, nil)
	}
}
