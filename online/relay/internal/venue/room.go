package venue

import (
	"slices"
	"time"

	"linklings/link"
	"linklings/online/protocol"
)

const (
	// LongestParting is the most that a dialect may delay a departure or a closing.
	LongestParting = 2 * time.Second
	// keptSeat is how long a room made in answer to an advert waits for its maker.
	keptSeat = 2 * time.Minute
)

// Room is a venue with one table, which all its members are at.
type Room struct {
	// Parting is when a delayed departure is announced, and Closing whether the
	// room closes then. Until then a trader keeps their seat, marked Gone.
	Parting time.Time `json:"parting,omitzero"`
	Closing bool      `json:"closing,omitempty"`
	// For is whom the free seat is kept for, until KeptUntil.
	For       string    `json:"for,omitempty"`
	KeptUntil time.Time `json:"keptUntil,omitzero"`

	Venue *Venue `json:"-"`
}

func (r *Room) table() *Table   { return r.Venue.Tables[0] }
func (r *Room) codes() []string { return []string{r.Venue.Code} }
func (r *Room) parting() bool   { return !r.Parting.IsZero() }

// due keeps a departure back from a player who is away, since they have yet to
// be sent what came before it.
func (r *Room) due() time.Time {
	if slices.ContainsFunc(r.table().Players(), func(m *Member) bool { return !m.Gone && !m.Online() }) {
		return r.KeptUntil
	}
	return Earliest(r.Parting, r.KeptUntil)
}

func (r *Room) closing(reason protocol.Reason) []byte {
	return r.Venue.Encode(protocol.RoomClosed{Reason: reason, Code: r.Venue.Code})
}

func (r *Room) hasSeat() bool { return r.table().Seats[1] == "" && !r.parting() && r.Venue.Queue == "" }

func (r *Room) vet(visitor Visitor, request protocol.TourJoin) (*Member, error) {
	m, t := newMember(visitor, request.As != protocol.Spectator), r.table()
	m.Program = request.Program
	switch {
	case m.Playing && (!r.hasSeat() || r.For != "" && r.For != m.ID):
		return nil, refusal(protocol.Full)
	case !m.Playing && (len(t.Watchers) >= r.Venue.MaxSpectators || r.parting()):
		return nil, refusal(protocol.SpectatorsFull)
	case !m.Playing && t.Match != nil && !t.Match.Runner.CanShow():
		return nil, refusal(protocol.SpectateLate)
	}
	profile, err := r.Venue.checkProfile(visitor.Dialect, request.Profile)
	return m.claiming(profile), err
}

func (r *Room) admit(m *Member) {
	r.Venue.add(m)
	t := r.table()
	if !m.Playing {
		t.Watch(m)
		return
	}
	t.seat(m)
	if m.ID == r.For || !r.hasSeat() {
		r.stopKeeping()
	}
	t.StartIfReady()
}

func (r *Room) addBot(bot *Member) error {
	// Two bots would play rematches for ever.
	if first := r.table().Player(0); !r.hasSeat() || first != nil && first.Bot {
		return refusal(protocol.Full)
	}
	r.admit(bot)
	return nil
}

func (r *Room) greet(m *Member, resumed Resumption) {
	if m.Playing {
		Postpone(&r.Parting, r.Venue.now.Add(LongestParting))
	}
	r.Venue.dialect.CatchUp(r.table(), m, resumed)
}

// holds leaves absence from a relay-run battle to its clock.
func (r *Room) holds(m *Member) bool { return m.inRelayRunBattle() }

// departureDelay is how long it would be before the others heard that m had left.
func (r *Room) departureDelay(m *Member) time.Duration {
	if !m.Playing {
		return 0
	}
	return r.Venue.dialect.DepartureDelay(r.table())
}

func (r *Room) remove(m *Member, ending link.Ending) {
	v, t := r.Venue, r.table()
	if delay := r.departureDelay(m); delay > 0 {
		m.Gone, r.Parting = true, Earliest(r.Parting, v.now.Add(delay))
		return
	}
	t.Concede(m, ending)
	t.Release(m)
	v.forget(m)
}

func (r *Room) stopKeeping() { r.For, r.KeptUntil, r.Venue.dirty = "", time.Time{}, true }

func (r *Room) tick() {
	if r.Venue.Reached(r.KeptUntil) {
		r.stopKeeping()
		return
	}
	r.Parting = time.Time{}
	t := r.table()
	t.callOff()
	for _, m := range t.Players() {
		if m.Gone {
			t.Release(m)
			r.Venue.forget(m)
		}
	}
	if r.Closing {
		r.Venue.close(protocol.Closed)
	}
}

func (r *Room) settle() {
	switch {
	case r.deserted():
		r.Venue.Close()
	case !r.parting():
		r.table().settle()
	}
}

func (r *Room) idleAfter() time.Duration {
	if r.table().Match != nil && r.Venue.Intent != protocol.Trade {
		return 0 // its referee keeps the time
	}
	return r.Venue.traits.RoomIdle
}

func (r *Room) describe() (protocol.Venue, bool) {
	t := r.table()
	return protocol.Venue{
		Code: r.Venue.Code, Open: r.hasSeat(), Stage: t.Stage(), For: r.For, Queue: r.Venue.Queue,
		Players: len(r.Venue.Members) - len(t.Watchers), Spectators: len(t.Watchers),
	}, !r.Closing && (r.Venue.Queue == "" || t.Match != nil)
}

// Kick answers room_kick.
func (c Caller) Kick(request protocol.RoomKick) error {
	target, err := c.target(request.ID)
	if err != nil {
		return err
	}
	v, t := c.v, c.m.Table
	if t.Match != nil && target.Playing {
		// An owner who is losing must not be able to void the match.
		if t.Match.Runner.RelayRun() {
			return refusal(protocol.WrongStage)
		}
		t.callOff()
	}
	v.Expel(target, link.Left, v.kind.closing(protocol.Kicked))
	return nil
}

// CloseRoom answers room_close. The owner is out at once, and the others when
// they have had the time that their dialect needs to read what came before.
func (c Caller) CloseRoom(protocol.RoomClose) error {
	v, r, t := c.v, c.v.Room, c.m.Table
	if r.departureDelay(c.m) == 0 {
		t.Concede(c.m, link.Left)
		t.callOff()
		delay := v.dialect.ClosingDelay(t)
		if delay <= 0 {
			v.close(protocol.Closed)
			return nil
		}
		r.Parting = v.now.Add(delay)
	}
	r.Closing = true
	v.Expel(c.m, link.Left, r.closing(protocol.Closed))
	return nil
}
