package refereed

import (
	"slices"

	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// SeatWatchers sends those with nothing to do to watch the best battle in play.
// Whoever is waiting for a match of their own is not sent to watch two bots.
func (t *tournament) SeatWatchers() {
	var best *venue.Table
	bestPeople := -1
	for _, at := range t.Venue.Tables {
		people := len(slices.DeleteFunc(at.Players(), func(m *venue.Member) bool { return m.Bot }))
		if at.Match != nil && people > bestPeople {
			best, bestPeople = at, people
		}
	}
	var spared []string
	if bestPeople == 0 {
		spared = t.waiting()
	}
	var idle []*venue.Member
	for _, m := range t.Venue.Members {
		if m.Table == nil && m.Online() && !m.Bot && !m.Unattached && !slices.Contains(spared, m.ID) {
			idle = append(idle, m)
		}
	}
	if best != nil && len(idle) > 0 {
		t.attach(best, idle...)
	}
}

// waiting lists the people who are still in the running, and have no match now.
func (t *tournament) waiting() (ids []string) {
	for _, e := range t.shown.Players {
		if m := t.Venue.Member(e.ID); m != nil && !m.Bot && !m.Gone && !m.Seated() && !e.Eliminated {
			ids = append(ids, e.ID)
		}
	}
	return ids
}

// stopWatching takes someone who has no seat away from any table.
func stopWatching(m *venue.Member) {
	if from := m.Table; from != nil {
		from.Venue.Send(protocol.RoomClosed{Reason: protocol.Closed, Code: from.Code}, m)
		from.Release(m)
	}
}

func (t *tournament) attach(at *venue.Table, members ...*venue.Member) {
	t.Venue.Send(protocol.TourMatchSpectate(t.Call(at)), members...)
	at.Watch(members...)
}

// Watch answers tour_watch.
func Watch(c venue.Caller, request protocol.TourWatch) error {
	v, m, from := c.Venue(), c.Member(), c.Member().Table
	chosen := slices.IndexFunc(v.Tables, func(at *venue.Table) bool { return at.Pairing == request.Match })
	playing := from != nil && from.Side(m) >= 0
	switch {
	case request.Match > 0 && chosen < 0:
		return protocol.Refusal{Reason: protocol.NotFound}
	case request.Match > 0 && playing:
		return protocol.Refusal{Reason: protocol.WrongStage}
	}
	m.Unattached = request.Match < 0
	v.Changed()
	if !playing && request.Match != 0 {
		stopWatching(m)
	}
	if request.Match > 0 {
		tournamentOf(c).attach(v.Tables[chosen], m)
	}
	return nil
}
