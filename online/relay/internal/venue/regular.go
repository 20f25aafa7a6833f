package venue

import (
	"slices"

	"linklings/online/protocol"
)

// NewRegular is NewTournament for one holding of an event of the operator's. It
// is public, has no organiser, and starts by itself.
func NewRegular(shared *Shared, host Host, dialect Dialect, regular protocol.Regular, request protocol.TourCreate) (v *Venue, open func(), err error) {
	request.Playing, request.MaxSpectators = new(false), &shared.MaxSpectators
	v, _, err = NewTournament(shared, host, Visitor{Dialect: dialect}, request)
	if err != nil {
		return nil, nil, err
	}
	t := v.Tournament
	t.Regular = regular
	return v, func() {
		v.active, v.dirty = v.now, true
		t.dialect.Open(nil)
	}, nil
}

// IsRegular reports whether the tournament is an event of the operator's.
func (t *Tournament) IsRegular() bool { return t.Regular.ID != "" }

// closeIfDeserted does for an event with no organiser what an organiser's leaving does for others.
func (t *Tournament) closeIfDeserted() {
	v := t.Venue
	counts := func(m *Member) bool { return !m.Bot && !m.Gone || m.Held && t.Stage != protocol.Finished }
	if v.Owner == "" && !t.keepsItself() && !v.closed && !slices.ContainsFunc(v.Members, counts) {
		v.Close()
	}
}
