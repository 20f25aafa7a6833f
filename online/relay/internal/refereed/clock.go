package refereed

import (
	"time"

	"linklings/link"
	"linklings/online/relay/internal/roomlog"
)

// clock is a refereed battle's time. A side spends its step's time while it
// owes a message, then its reserve. An absent side spends its reserve in any
// case, and its opponent nothing.
type clock struct {
	Spent roomlog.Spent `json:"spent"`

	at          time.Time // what the figures are as of
	step        [2]time.Duration
	owing, away [2]bool
	limit       time.Duration // on the whole battle, or 0
	heldUntil   time.Time
}

// run brings the figures up to now.
func (c *clock) run(now time.Time) {
	if now.Before(c.heldUntil) {
		c.at = now
		return
	}
	elapsed := now.Sub(c.runsFrom())
	c.at, c.heldUntil = now, time.Time{}
	c.Spent.Played += elapsed
	for side := range 2 {
		var overrun time.Duration
		if c.owing[side] && !c.away[1-side] {
			overrun = max(elapsed-c.step[side], 0)
			c.step[side] = max(c.step[side]-elapsed, 0)
		}
		if c.away[side] {
			overrun = elapsed
		}
		c.Spent.Reserve[side] += overrun
	}
}

func (c *clock) runsFrom() time.Time {
	if c.heldUntil.After(c.at) {
		return c.heldUntil
	}
	return c.at
}

func (c *clock) reserve(side int) time.Duration {
	return max(link.Reserve-c.Spent.Reserve[side], 0)
}

// runsOut gives when a side will have no time left, or zero if it spends none.
func (c *clock) runsOut(side int) time.Time {
	switch {
	case c.away[side]:
		return c.runsFrom().Add(c.reserve(side))
	case c.owing[side] && !c.away[1-side]:
		return c.runsFrom().Add(c.step[side] + c.reserve(side))
	}
	return time.Time{}
}

// ends gives when the time limit falls, or zero.
func (c *clock) ends() time.Time {
	if c.limit == 0 {
		return time.Time{}
	}
	return c.runsFrom().Add(c.limit - c.Spent.Played)
}
