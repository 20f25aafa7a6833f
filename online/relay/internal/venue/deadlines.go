package venue

import "time"

// A venue's deadlines are uptimes, so an outage leaves each with the time that it had.

// LongestPause is the furthest off that a dialect may set a tournament's NextMatch.
const LongestPause = 4 * time.Second

// RetellDeadlines follows a change in the wall times that deadlines fall at.
func (v *Venue) RetellDeadlines() {
	v.stale = true
	for _, t := range v.Tables {
		t.stale = t.stale || t.showsDeadline()
		if t.Match != nil {
			t.Match.Runner.RetellDeadlines()
		}
	}
}

func (t *Table) showsDeadline() bool {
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
func (v *Venue) capDeadlines() {
	within := func(deadline *time.Time, longest time.Duration) {
		if latest := v.now.Add(longest); deadline.After(latest) {
			*deadline = latest
		}
	}
	for _, m := range v.Members {
		within(&m.LastResult.At, 0)
	}
	var leeway time.Duration
	if v.Tournament != nil {
		leeway = v.Tournament.Leeway
	}
	for _, t := range v.Tables {
		within(&t.NoShow, max(Seconds(v.Settings.NoShow), leeway))
		if t.Match != nil {
			within(&t.Match.Started, 0)
		}
	}
	if v.Room != nil {
		within(&v.Room.Parting, LongestParting)
		within(&v.Room.KeptUntil, keptSeat)
	} else {
		within(&v.Tournament.NextMatch, LongestPause)
		within(&v.Tournament.CheckInEnds, max(Seconds(v.Settings.CheckIn), leeway))
		within(&v.Tournament.Ends, max(Seconds(v.Settings.Duration), leeway))
	}
}

// holdClocks gives everyone time to come back after a restart.
func (v *Venue) holdClocks() {
	until := v.now.Add(SeatHold)
	v.stale = true
	for _, t := range v.Tables {
		Postpone(&t.NoShow, until)
		t.stale = true
		if t.Match != nil {
			t.Match.Runner.Hold(until)
		}
	}
	if v.Tournament != nil {
		Postpone(&v.Tournament.CheckInEnds, until)
	}
}

// Reached takes the zero time for never.
func (v *Venue) Reached(deadline time.Time) bool {
	return !deadline.IsZero() && !v.now.Before(deadline)
}

// Earliest takes the zero time for never.
func Earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// Postpone puts a deadline off until a time, if it is set and sooner.
func Postpone(deadline *time.Time, until time.Time) {
	if !deadline.IsZero() && deadline.Before(until) {
		*deadline = until
	}
}

// Seconds gives a setting as a duration.
func Seconds(n int) time.Duration { return time.Duration(n) * time.Second }
