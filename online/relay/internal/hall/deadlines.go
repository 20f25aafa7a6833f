package hall

import "time"

// A hall's deadlines are uptimes, so an outage leaves each with the time that it had.

// RetellDeadlines follows a change in the wall times that deadlines fall at.
func (w *World) RetellDeadlines() {
	for _, h := range w.all() {
		_ = h.do(func() error {
			h.stale = true
			for _, t := range h.Tables {
				t.stale = t.stale || t.showsDeadline()
				if t.Game != nil {
					t.retellGame()
				}
			}
			return nil
		})
	}
}

func (t *table) retellGame() {
	t.Game.judge.presenceChanged() // which tells the players their time
	if u := t.Game.Umpire; u != nil && !u.Grace.IsZero() {
		u.tellGrace()
	}
}

func (t *table) showsDeadline() bool {
	state := t.state()
	for _, seat := range state.Players {
		if seat.HeldUntil != 0 {
			return true
		}
	}
	return len(state.Deadlines) > 0
}

// capDeadlines leaves no stored deadline further off than it can have been set.
// One may be, if it is damaged, or if release 1.0.0 stored it and the system's
// clock has since been set back.
func (h *Hall) capDeadlines() {
	within := func(deadline *time.Time, longest time.Duration) {
		if latest := h.now.Add(longest); deadline.After(latest) {
			*deadline = latest
		}
	}
	for _, m := range h.Members {
		within(&m.Ending.At, 0)
	}
	for _, t := range h.Tables {
		within(&t.NoShow, seconds(h.Settings.NoShow))
		if t.Game == nil {
			continue
		}
		within(&t.Game.Started, 0)
		if t.Game.Umpire != nil {
			within(&t.Game.Umpire.Grace, reportGrace)
		}
	}
	if h.Room != nil {
		within(&h.Room.Parting, partingDelay)
		within(&h.Room.KeptUntil, keptSeat)
	} else {
		within(&h.Tour.NextMatch, longestPause)
		within(&h.Tour.CheckInEnds, seconds(h.Settings.CheckIn))
	}
}

// holdClocks gives everyone time to come back after a restart.
func (h *Hall) holdClocks() {
	until := h.now.Add(SeatHold)
	h.stale = true
	for _, t := range h.Tables {
		postpone(&t.NoShow, until)
		t.stale = true
		if t.Game != nil {
			t.Game.judge.hold(until)
		}
	}
	if h.Tour != nil {
		postpone(&h.Tour.CheckInEnds, until)
	}
}

func (h *Hall) reached(deadline time.Time) bool { return !deadline.IsZero() && !h.now.Before(deadline) }

// earliest takes the zero time for never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

func postpone(deadline *time.Time, until time.Time) {
	if !deadline.IsZero() && deadline.Before(until) {
		*deadline = until
	}
}

func seconds(n int) time.Duration { return time.Duration(n) * time.Second }
