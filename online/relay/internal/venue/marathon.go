package venue

import (
	"slices"
	"time"

	"linklings/online/bracket"
	"linklings/online/protocol"
)

// IsMarathon reports whether players come and go for a fixed time.
func (t *Tournament) IsMarathon() bool { return t.Venue.Settings.Format == bracket.Marathon }

// returning finds the entrant that a joiner was before they left a marathon, or gives nil.
func (t *Tournament) returning(m *Member) *Member {
	v := t.Venue
	if !m.Playing || !t.IsMarathon() || t.Bracket == nil || !t.Bracket.CanEnter() {
		return nil
	}
	if former := v.byID[m.ID]; former != nil {
		return former
	}
	i := slices.IndexFunc(v.Members, func(other *Member) bool { return other.Gone && m.Account != "" && other.Account == m.Account })
	if i < 0 {
		return nil
	}
	return v.Members[i]
}

// takeBack gives a joiner the points that they left with.
func (t *Tournament) takeBack(former, m *Member) {
	t.forgetKick(former.ID)
	t.Venue.forget(former)
	t.Venue.add(m)
	t.Bracket.Return(former.ID, m.ID)
}

// declineCall withdraws a marathon's match whose battle has not begun. A player
// is called as their last battle ends, so this is their only moment to stop.
func (t *Tournament) declineCall(m *Member) {
	if m.Seated() && !m.inMatch() {
		t.Bracket.Unpair(m.Table.Pairing)
	}
}

// closeMarathon leaves the battles that have begun to be played out.
func (t *Tournament) closeMarathon() {
	t.Ends, t.Venue.dirty = time.Time{}, true
	t.Bracket.Close()
	for _, at := range t.Venue.Tables {
		t.declineCall(at.Player(0))
	}
}

// Rest answers tour_rest.
func (c Caller) Rest(request protocol.TourRest) error {
	t := c.v.Tournament
	if !c.m.Playing || !t.IsMarathon() || t.Stage != protocol.Running {
		return refusal(protocol.WrongStage)
	}
	c.m.Resting, c.v.dirty = request.Resting, true
	if request.Resting {
		t.declineCall(c.m)
	}
	return nil
}
