package link

import "time"

const (
	// DefaultStepTime is a player's time for each step, animations aside.
	DefaultStepTime = 45 * time.Second
	// Reserve is a player's time for a whole match's overruns and, on a relay, absences.
	Reserve = 120 * time.Second
	// MaxAbsence is how long a LAN link may be down in one match, in all.
	MaxAbsence = 120 * time.Second

	timePerEvent = 1500 * time.Millisecond
	// peerGrace lets an honest peer's own word that its time is up arrive first.
	peerGrace = 3 * time.Second
)

// AnimationTime is what a step's clock is given on top, for watching the events that led to it.
func AnimationTime(events int) time.Duration { return time.Duration(events) * timePerEvent }

// Clock is both players' time as of an instant. The zero Clock is no clock.
// An At in the future holds the clocks until then.
type Clock struct {
	At    time.Time
	Sides [2]SideClock
}

// SideClock is one player's time. While it is Running, Step is spent and then
// Reserve; while they are Away, Reserve alone.
type SideClock struct {
	Step, Reserve time.Duration
	Running, Away bool
}

// Left gives side's time at now, never below zero.
func (c Clock) Left(side int, now time.Time) SideClock {
	s := c.Advanced(now).Sides[side]
	s.Reserve = max(s.Reserve, 0)
	return s
}

// RunsOut gives when side will have no time left, or zero if it spends none.
func (c Clock) RunsOut(side int) time.Time {
	switch s := c.Sides[side]; {
	case s.Away:
		return c.At.Add(s.Reserve)
	case s.Running:
		return c.At.Add(s.Step + s.Reserve)
	}
	return time.Time{}
}

// Advanced gives the clock at now. A reserve may go below zero, to show by how much it was overrun.
func (c Clock) Advanced(now time.Time) Clock {
	if now.Before(c.At) {
		return c
	}
	for side := range c.Sides {
		s, spent := &c.Sides[side], now.Sub(c.At)
		switch {
		case s.Away:
			s.Reserve -= spent
		case s.Running:
			s.Reserve -= max(spent-s.Step, 0)
			s.Step = max(s.Step-spent, 0)
		}
	}
	c.At = now
	return c
}

func (s SideClock) nearlyOut() bool { return s.Running && s.Step+s.Reserve <= peerGrace }
