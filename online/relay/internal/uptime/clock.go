// Package uptime is the clock that the relay's deadlines are kept on. It runs
// only while the relay can serve, and setting the system's clock does not move it.
//
// Two kinds of time.Time meet here. An uptime is a reading of this clock. A wall
// time is one of the system's, and is what clients and the operator are shown.
package uptime

import (
	"sync/atomic"
	"time"
)

const (
	// Patience is how long the clock runs on after the last sign that the relay
	// is serving. A longer gap is an outage.
	Patience = 2 * time.Second
	// After an outage the clock stays stopped for as long again, while the relay
	// catches up and clients reconnect, but no longer than longestRecovery.
	longestRecovery = 30 * time.Second
	// smallestJump is the least change of the system's clock that is followed.
	smallestJump = 2 * time.Second
)

// Clock is safe for concurrent use, except that one goroutine calls Beat.
type Clock struct {
	started  time.Time // for its monotonic reading; all spans count from it
	patience time.Duration
	course   atomic.Pointer[course]
	// drift is how far the system's clock had strayed at the last beat.
	drift time.Duration
}

// course says that the clock reads base at the span from, and runs to the span until.
type course struct {
	base        time.Time
	from, until time.Duration
	wallAtStart time.Time
}

func (c *course) reading(span time.Duration) time.Time {
	return c.base.Add(max(min(span, c.until)-c.from, 0))
}

// Start gives a clock that goes on from an uptime.
func Start(from, wall time.Time, patience time.Duration) *Clock {
	c := &Clock{started: time.Now(), patience: patience}
	c.course.Store(&course{base: from.UTC(), until: patience, wallAtStart: wall.UTC()})
	return c
}

func (c *Clock) span() time.Duration { return time.Since(c.started) }

// Now gives the uptime.
func (c *Clock) Now() time.Time { return c.course.Load().reading(c.span()) }

// Since gives the uptime that has passed since another.
func (c *Clock) Since(uptime time.Time) time.Duration { return c.Now().Sub(uptime) }

// Stopped reports whether the relay is in an outage, or recovering from one.
func (c *Clock) Stopped() bool {
	course, span := c.course.Load(), c.span()
	return span < course.from || span > course.until
}

// Until gives what to set a timer to for a deadline. An outage may intervene, so
// check the deadline when the timer fires.
func (c *Clock) Until(deadline time.Time) time.Duration {
	course, span := c.course.Load(), c.span()
	left := deadline.Sub(course.reading(span))
	switch {
	case left <= 0:
		return 0
	case span > course.until:
		return max(left, c.patience)
	}
	return left + max(course.from-span, 0)
}

// Wall gives the wall time at which the clock will read an uptime, if there is no
// further outage.
func (c *Clock) Wall(uptime time.Time) time.Time {
	course := c.course.Load()
	return course.wallAtStart.Add(course.from).Add(uptime.Sub(course.base))
}

// WallNow gives the wall time, as of the last jump that Beat has reported.
func (c *Clock) WallNow() time.Time { return c.WallAtStart().Add(c.span()) }

// WallAtStart gives when the clock was started, by the system's clock as it is now set.
func (c *Clock) WallAtStart() time.Time { return c.course.Load().wallAtStart }

// Change is what a beat has found. Unless it is zero, Wall now gives other answers.
type Change struct {
	// Outage is the length of one that has just ended.
	Outage time.Duration
	// Jump is how far the system's clock has moved. A machine that was suspended
	// looks the same as one whose clock was set forward.
	Jump time.Duration
}

// Beat keeps the clock running, and must come several times within its patience.
// stalled is how long the disk has been keeping the relay waiting.
func (c *Clock) Beat(wall time.Time, stalled time.Duration) Change {
	old, span := c.course.Load(), c.span()
	until := span - stalled + c.patience
	if until <= span {
		return Change{}
	}
	var change Change
	var recovery time.Duration
	next := *old
	if span > old.until {
		change.Outage = span - old.until + c.patience
		recovery = min(change.Outage, longestRecovery)
	}
	drift := wall.Sub(old.wallAtStart.Add(span))
	if (drift - c.drift).Abs() >= smallestJump {
		change.Jump, recovery = drift, longestRecovery
		next.wallAtStart, drift = wall.UTC().Add(-span), 0
	}
	if recovery > 0 {
		// Readers may have been given any time up to until, and it must not go back.
		next.base, next.from = old.reading(old.until), max(old.from, span+recovery)
	}
	c.drift, next.until = drift, max(until, old.until)
	c.course.Store(&next)
	return change
}
