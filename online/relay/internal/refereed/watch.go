package refereed

import (
	"slices"

	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// SeatWatchers sends those with nothing to do to watch the best battle in play.
func (t *tournament) SeatWatchers() {
	var best *venue.Table
	bestPeople := -1
	for _, at := range t.Venue.Tables {
		people := len(slices.DeleteFunc(at.Players(), func(m *venue.Member) bool { return m.Bot }))
		if at.Match != nil && people > bestPeople {
			best, bestPeople = at, people
		}
	}
	var idle []*venue.Member
	for _, m := range t.Venue.Members {
		if m.Table == nil && m.Online() && !m.Bot && !m.Unattached {
			idle = append(idle, m)
		}
	}
	if best != nil && len(idle) > 0 {
		t.attach(best, idle...)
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
	if from != nil && !playing && request.Match != 0 {
		v.Send(protocol.RoomClosed{Reason: protocol.Closed, Code: from.Code}, m)
		from.Release(m)
	}
	if request.Match > 0 {
		tournamentOf(c).attach(v.Tables[chosen], m)
	}
	return nil
}
