package hall

import (
	"slices"

	"linklings/online/protocol"
)

// attachIdle sends those with nothing to do to watch the best game in play.
func (t *tour) attachIdle() {
	var best *table
	bestPeople := -1
	for _, at := range t.h.Tables {
		people := len(slices.DeleteFunc(at.players(), func(m *member) bool { return m.Bot }))
		if at.Game != nil && people > bestPeople {
			best, bestPeople = at, people
		}
	}
	var idle []*member
	for _, m := range t.h.Members {
		if m.table == nil && m.socket != nil && !m.Unattached {
			idle = append(idle, m)
		}
	}
	if best != nil && len(idle) > 0 {
		t.attach(best, idle...)
	}
}

func (t *tour) attach(at *table, members ...*member) {
	t.h.send(protocol.TourMatchSpectate(t.call(at)), members...)
	at.watch(members...)
}

// Watch answers tour_watch.
func (c Caller) Watch(request protocol.TourWatch) error {
	h, m, from := c.h, c.m, c.m.table
	chosen := slices.IndexFunc(h.Tables, func(at *table) bool { return at.Match == request.Match })
	playing := from != nil && from.side(m) >= 0
	switch {
	case request.Match > 0 && chosen < 0:
		return refusal(protocol.NotFound)
	case request.Match > 0 && playing:
		return refusal(protocol.WrongStage)
	}
	m.Unattached, h.dirty = request.Match < 0, true
	if from != nil && !playing && request.Match != 0 {
		h.send(protocol.RoomClosed{Reason: protocol.Closed, Code: from.Code}, m)
		from.release(m)
	}
	if request.Match > 0 {
		h.Tour.attach(h.Tables[chosen], m)
	}
	return nil
}
