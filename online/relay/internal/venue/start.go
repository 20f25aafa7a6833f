package venue

import (
	"time"

	"linklings/online/protocol"
)

// A start time is a promise about the wall clock. So unlike a deadline it is
// stored as a wall time, and an outage does not move it.

// CheckStart refuses a start time that has passed, or is too far off.
func CheckStart(starts protocol.Time, wallNow time.Time) error {
	if wait := starts.Wall().Sub(wallNow); starts != 0 && (wait <= 0 || wait > protocol.FurthestStart) {
		return protocol.Refusal{Reason: protocol.BadStart, Detail: "starts must be within the next 60 days"}
	}
	return nil
}

// awaitsStart reports whether the tournament has a start time that is still to be kept.
func (t *Tournament) awaitsStart() bool {
	starts := t.Venue.Settings.Starts
	return t.Bracket == nil && starts != 0 && starts != t.StartKept
}

// startsAt is the uptime at which the wall clock will show the start time.
func (t *Tournament) startsAt() time.Time {
	v := t.Venue
	return v.now.Add(v.Settings.Starts.Wall().Sub(v.Wall(v.now)))
}

// startDue is when the tournament, or its check-in, starts by itself; or zero.
func (t *Tournament) startDue() time.Time {
	if !t.awaitsStart() || t.Stage != protocol.Registering {
		return time.Time{}
	}
	return t.startsAt().Add(-Seconds(t.Venue.Settings.CheckIn))
}

// startOnTime has any check-in end at the start time, unless an outage has taken all of it.
func (t *Tournament) startOnTime() {
	v := t.Venue
	v.active = v.now
	if v.Settings.CheckIn == 0 {
		t.begin()
		return
	}
	t.Stage, t.CheckInEnds, v.dirty = protocol.CheckingIn, t.startsAt(), true
	if v.Reached(t.CheckInEnds) {
		t.CheckInEnds = v.now.Add(Seconds(v.Settings.CheckIn))
	}
}

// makeUpStart follows a restart, for a start time that passed while the relay was down.
func (t *Tournament) makeUpStart() {
	if t.Venue.Reached(t.startDue()) {
		t.startOnTime()
		t.settle()
	}
}
