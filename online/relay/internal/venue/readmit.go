package venue

import (
	"cmp"
	"slices"

	"linklings/online/protocol"
)

// A Kick is what is needed to undo one.
type Kick struct {
	protocol.Person
	// Bans are the marks that were banned with it.
	Bans      []string `json:"bans,omitempty"`
	WatchOnly bool     `json:"watchOnly,omitempty"`

	connection Connection // theirs at the time
}

// noteKick lists a kick, unless there would be nothing to undo.
func (t *Tournament) noteKick(m *Member, bans []string) {
	if m.Bot && t.Bracket == nil {
		return
	}
	t.forgetKick(m.ID)
	t.Kicks = append(t.Kicks, Kick{m.Person, bans, m.WatchOnly, m.connection})
	t.Kicks = t.Kicks[max(len(t.Kicks)-protocol.MaxKicked, 0):]
}

func (t *Tournament) forgetKick(id string) {
	t.Kicks = slices.DeleteFunc(t.Kicks, func(k Kick) bool { return k.ID == id })
}

// Kicked lists those whose kick can be undone.
func (t *Tournament) Kicked() (people []protocol.Person) {
	for _, k := range t.Kicks {
		people = append(people, k.Person)
	}
	return people
}

// Readmit answers tour_readmit.
func (c Caller) Readmit(request protocol.TourReadmit) error {
	v, t := c.v, c.v.Tournament
	i := slices.IndexFunc(t.Kicks, func(k Kick) bool { return k.ID == request.ID })
	if i < 0 {
		return refusal(protocol.NotFound)
	}
	kick, entrant := t.Kicks[i], v.byID[request.ID]
	if kick.Bot && v.shared.Bots.Load() >= int64(v.shared.MaxBots) {
		return refusal(protocol.RelayFull)
	}
	t.forgetKick(kick.ID)
	for _, mark := range kick.Bans {
		// Only once, since a namesake may be banned too.
		if i := slices.Index(t.Bans, mark); i >= 0 {
			t.Bans = slices.Delete(t.Bans, i, i+1)
		}
	}
	placed := entrant != nil && entrant.Team != nil && entrant.Playing && t.Bracket != nil
	if placed {
		t.reinstate(entrant)
	}
	code := t.Entry
	if kick.WatchOnly {
		code = cmp.Or(t.Watch, code)
	}
	v.Send(protocol.TourReadmitted{Code: code, Profile: v.Profile, Placed: placed}, &Member{connection: kick.connection})
	v.dirty = true
	return nil
}

// reinstate holds an entrant's place as if they were away, until they join again.
func (t *Tournament) reinstate(m *Member) {
	if m.Bot {
		m.Gone = false
		t.Venue.register(m)
	}
	m.Held = m.Gone
	t.Bracket.Reinstate(m.ID)
	t.dropLeavers()
}
