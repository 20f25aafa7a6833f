package referee

import (
	"time"

	"linklings/link"
	"linklings/online/protocol"
)

// timePerOrder is added to the clock for picking an order, since there are two teams to read.
const timePerOrder = 15 * time.Second

// run spends the time up to now. Every event begins with it.
func (r *Referee) run(now time.Time) {
	spent := max(now.Sub(r.clock.At), 0)
	if r.Step() > 0 {
		r.played += spent
	}
	for side := range r.seats {
		if c := &r.clock.Sides[side]; r.seemsRunning(side) && !c.Away {
			c.Step = max(c.Step-spent, 0)
		}
	}
	r.clock = r.clock.Advanced(now)
	r.held = r.clock.At.After(now)
}

// dealTime gives both sides their time for the open step.
func (r *Referee) dealTime(extra time.Duration) {
	for side := range r.clock.Sides {
		r.clock.Sides[side].Step = r.config.StepTime + extra
	}
	r.setRunning()
}

// setRunning runs the clock of each person who has yet to choose and whose opponent is there.
func (r *Referee) setRunning() {
	for side := range r.clock.Sides {
		r.clock.Sides[side].Running = !r.seats[side].chosen && !r.config.Bots[side] && !r.clock.Sides[1-side].Away
	}
}

// seemsRunning reports whether a side's clock would run, but for a choice that nobody knows of.
func (r *Referee) seemsRunning(side int) bool {
	return r.seats[side].untold && !r.clock.Sides[1-side].Away
}

// retellAt is when a side that has chosen would seem to start on its reserve, or zero.
func (r *Referee) retellAt() time.Time {
	for side, c := range r.clock.Sides {
		if r.seemsRunning(side) && !c.Away {
			return r.clock.At.Add(c.Step)
		}
	}
	return time.Time{}
}

// SetAway notes who is away, and tells everyone the clocks.
func (r *Referee) SetAway(away [2]bool, now time.Time) {
	r.run(now)
	r.clock.Sides[0].Away, r.clock.Sides[1].Away = away[0], away[1]
	if away == [2]bool{} {
		r.clock.At, r.held = now, false
	}
	r.setRunning()
	r.tellClock()
}

// Hold stops the clocks until both players are back, or until a time.
func (r *Referee) Hold(away [2]bool, until time.Time) {
	r.clock.Sides[0].Away, r.clock.Sides[1].Away = away[0], away[1]
	r.clock.At, r.held = until, true
	r.setRunning()
}

// limitFalls gives when the time limit falls, or zero. Picking an order does not count.
func (r *Referee) limitFalls() time.Time {
	if r.config.TimeLimit == 0 || r.Step() == 0 {
		return time.Time{}
	}
	return r.clock.At.Add(r.config.TimeLimit - r.played)
}

// timeCalled is when the time limit ends the battle, or zero. A step in which a
// side has chosen is played first. Otherwise whoever led could win by waiting.
func (r *Referee) timeCalled() time.Time {
	if r.seats[0].chosen || r.seats[1].chosen {
		return time.Time{}
	}
	return r.limitFalls()
}

// Due is when Tick must next be called, or zero.
func (r *Referee) Due() (due time.Time) {
	for _, at := range [...]time.Time{r.retellAt(), r.timeCalled(), r.clock.RunsOut(0), r.clock.RunsOut(1)} {
		if due.IsZero() || !at.IsZero() && at.Before(due) {
			due = at
		}
	}
	return due
}

// Tick ends a battle whose time has run out.
func (r *Referee) Tick(now time.Time) {
	out := [2]bool{reached(r.clock.RunsOut(0), now), reached(r.clock.RunsOut(1), now)}
	limit := reached(r.timeCalled(), now)
	r.run(now)
	switch {
	case out[0] && out[1], limit:
		r.end(r.battle.ResultByHP(), link.Limit)
	case out[0]:
		r.Concede(0, r.lapse(0))
	case out[1]:
		r.Concede(1, r.lapse(1))
	case reached(r.retellAt(), now):
		r.seats[0].untold, r.seats[1].untold = false, false
		r.tellClock()
	}
}

func (r *Referee) lapse(side int) link.Ending {
	if r.clock.Sides[side].Away {
		return link.Disconnect
	}
	return link.Timeout
}

func reached(deadline, now time.Time) bool { return !deadline.IsZero() && !now.Before(deadline) }

func (r *Referee) reading() protocol.Clock {
	reading := protocol.Clock{At: r.table.Stamp(r.clock.At), Ends: r.table.Stamp(r.limitFalls()), Held: r.held}
	for side, c := range r.clock.Sides {
		reading.Sides[side] = protocol.SideClock{
			StepMS: int(c.Step.Milliseconds()), ReserveMS: int(max(c.Reserve, 0).Milliseconds()),
			Running: c.Running || r.seemsRunning(side), Away: c.Away,
		}
	}
	return reading
}
