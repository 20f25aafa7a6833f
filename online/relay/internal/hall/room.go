package hall

import (
	"slices"
	"time"

	"linklings/online/protocol"
)

const (
	classicRoomIdle  = 10 * time.Minute
	refereedRoomIdle = 30 * time.Minute
	// partingDelay lets a classic trader read the last confirm before learning
	// that the partner has gone, which would make them cancel alone.
	partingDelay = 2 * time.Second
	// keptSeat is how long a room made in answer to an advert waits for its maker.
	keptSeat = 2 * time.Minute
)

// room is a hall with one table, which all its members are at.
type room struct {
	// Parting is when a trader's departure is announced, and Closing whether the
	// room closes then. Until then they keep their seat, marked Gone.
	Parting time.Time `json:"parting,omitzero"`
	Closing bool      `json:"closing,omitempty"`
	// For is whom the free seat is kept for, until KeptUntil.
	For       string    `json:"for,omitempty"`
	KeptUntil time.Time `json:"keptUntil,omitzero"`

	h *Hall
}

func (r *room) table() *table   { return r.h.Tables[0] }
func (r *room) codes() []string { return []string{r.h.Code} }
func (r *room) parting() bool   { return !r.Parting.IsZero() }

// due keeps a departure back from a trader who is away, since the last confirm
// is in the log that they have yet to be sent.
func (r *room) due() time.Time {
	if slices.ContainsFunc(r.table().players(), func(m *member) bool { return !m.Gone && !m.online() }) {
		return r.KeptUntil
	}
	return earliest(r.Parting, r.KeptUntil)
}

func (r *room) closing(reason protocol.Reason) []byte {
	return r.h.encode(protocol.RoomClosed{Reason: reason, Code: r.h.Code})
}

func (r *room) hasSeat() bool { return r.table().Seats[1] == "" && !r.parting() }

func (r *room) vet(v Visitor, request protocol.TourJoin) (*member, error) {
	m, t := newMember(v, request.As != protocol.Spectator), r.table()
	switch {
	case m.Playing && (!r.hasSeat() || r.For != "" && r.For != m.ID):
		return nil, refusal(protocol.Full)
	case !m.Playing && (len(t.Watchers) >= r.h.MaxSpectators || r.parting()):
		return nil, refusal(protocol.SpectatorsFull)
	case !m.Playing && t.Game != nil && t.Game.Overflowed:
		return nil, refusal(protocol.SpectateLate)
	}
	profile, err := r.h.checkProfile(v.Dialect, request.Profile)
	return m.claiming(profile), err
}

func (r *room) admit(m *member) {
	r.h.add(m)
	t := r.table()
	if !m.Playing {
		t.watch(m)
		return
	}
	if t.seat(m); m.ID == r.For || !r.hasSeat() {
		r.stopKeeping()
	}
	if r.h.Dialect == V1 {
		t.Ready = [2]bool{true, true}
	}
	t.startIfReady()
}

func (r *room) addBot(bot *member) error {
	// Two bots would play rematches for ever.
	if first := r.table().player(0); !r.hasSeat() || first != nil && first.Bot {
		return refusal(protocol.Full)
	}
	r.admit(bot)
	return nil
}

func (r *room) greet(m *member, resumed resumption) {
	if m.Playing {
		postpone(&r.Parting, r.h.now.Add(partingDelay))
	}
	r.table().greet(m, resumed, m.Ending.missedBy(resumed.heard))
}

// holds leaves a refereed battle's absences to its clock.
func (r *room) holds(m *member) bool {
	t := r.table()
	return t.Game != nil && t.Game.Referee != nil && t.side(m) >= 0
}

func (r *room) classicTrade() bool {
	return r.h.Dialect == Classic && r.h.Intent == protocol.Trade && r.table().Game != nil
}

func (r *room) remove(m *member, how string) {
	h, t := r.h, r.table()
	switch {
	case h.Dialect == V1:
		h.close(protocol.Closed)
	case r.classicTrade() && m.Playing:
		m.Gone, r.Parting = true, earliest(r.Parting, h.now.Add(partingDelay))
	default:
		t.concede(m, how)
		t.release(m)
		h.forget(m)
	}
}

func (r *room) stopKeeping() { r.For, r.KeptUntil, r.h.dirty = "", time.Time{}, true }

func (r *room) tick() {
	if r.For != "" { // only a refereed room keeps a seat, and only a classic one parts
		r.stopKeeping()
		return
	}
	r.Parting = time.Time{}
	t := r.table()
	t.callOff()
	for _, m := range t.players() {
		if m.Gone {
			t.release(m)
			r.h.forget(m)
		}
	}
	if r.Closing {
		r.h.close(protocol.Closed)
	}
}

func (r *room) gameOver(*table, protocol.RoomResult) {}

func (r *room) settle() {
	if !r.parting() {
		r.table().settle()
	}
}

func (r *room) idleAfter() time.Duration {
	switch game := r.table().Game; {
	case game != nil && r.h.Intent != protocol.Trade:
		return 0 // its judge keeps the time
	case r.h.Dialect == Refereed:
		return refereedRoomIdle
	}
	return classicRoomIdle
}

func (r *room) describe() (protocol.Venue, bool) {
	t := r.table()
	return protocol.Venue{
		Code: r.h.Code, Open: r.hasSeat(), Stage: t.stage(), For: r.For,
		Players: len(r.h.Members) - len(t.Watchers), Spectators: len(t.Watchers),
	}, !r.Closing
}

// Kick answers room_kick.
func (c Caller) Kick(request protocol.RoomKick) error {
	target, err := c.target(request.ID)
	if err != nil {
		return err
	}
	h, t := c.h, c.m.table
	if t.Game != nil && target.Playing {
		// An owner who is losing must not be able to void the game.
		if t.Game.Referee != nil {
			return refusal(protocol.WrongStage)
		}
		t.callOff()
	}
	h.expel(target, protocol.HowClosed, h.venue.closing(protocol.Kicked))
	return nil
}

// CloseRoom answers room_close.
func (c Caller) CloseRoom(protocol.RoomClose) error {
	h := c.h
	if h.Room.classicTrade() && c.m.Playing {
		h.Room.Closing = true
		h.expel(c.m, protocol.HowClosed, h.venue.closing(protocol.Closed))
		return nil
	}
	c.m.table.concede(c.m, protocol.HowClosed)
	h.callOff()
	h.close(protocol.Closed)
	return nil
}
