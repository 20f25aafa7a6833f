package venue

import (
	"slices"

	"linklings/online/protocol"
)

// Manners is what a venue must know of mutes, blocks and bans, which are kept outside it.
type Manners interface {
	// CheckEntry says why a visitor may not enter a venue. host is the id of a room's owner, or "".
	CheckEntry(code, host string, visitor Visitor) error
	// Passes reports whether one member's remarks reach another.
	Passes(code, speaker, listener string) bool
}

func (v *Venue) checkManners(visitor Visitor) error {
	switch {
	case v.shared.Manners == nil:
		return nil
	case v.Room != nil && v.Queue == "":
		return v.shared.Manners.CheckEntry(v.Code, v.Owner, visitor)
	}
	return v.shared.Manners.CheckEntry(v.Code, "", visitor)
}

// remark sends an emote to those at the caller's table who will have it.
func (c Caller) remark(emote protocol.RoomEmote) {
	manners, t := c.v.shared.Manners, c.m.Table
	for _, group := range [][]*Member{t.Players(), t.Audience()} {
		c.v.Send(emote, slices.DeleteFunc(group, func(m *Member) bool { return manners != nil && !manners.Passes(c.v.Code, c.m.ID, m.ID) })...)
	}
}

// CheckInCharge refuses a caller who neither owns the room nor organises the tournament.
func (c Caller) CheckInCharge() error {
	if c.v.Tournament != nil {
		return c.v.authorise(c.m, Organiser)
	}
	return c.v.authorise(c.m, Owner)
}

// CheckOutranks refuses a caller who may not mute or ban a person, who need not still be there.
func (c Caller) CheckOutranks(id, account string) error {
	if c.v.Tournament == nil {
		return nil
	}
	same := func(m *Member) bool { return m.ID == id || account != "" && m.Account == account }
	absent := &Member{Person: protocol.Person{ID: id}, Account: account}
	if !c.outranks(absent) || slices.ContainsFunc(c.v.Members, func(m *Member) bool { return same(m) && !c.outranks(m) }) {
		return refusal(protocol.NotCreator)
	}
	return nil
}

// InBattle reports whether they are playing a match.
func (m *Member) InBattle() bool { return m.inMatch() }

// MayHear reports whether the words of the person with an id may reach the member
// now. In a battle only the two players' do, or a spectator could give advice.
func (m *Member) MayHear(speaker string) bool {
	return !m.inMatch() || slices.Contains(m.Table.Seats[:], speaker)
}

// Listeners gives the ids of the people whom the caller's words may reach now.
func (c Caller) Listeners() (ids []string) {
	for _, m := range c.v.Members {
		if m.connection != nil && m.MayHear(c.m.ID) {
			ids = append(ids, m.ID)
		}
	}
	return ids
}

// PutOut kicks someone from the room or tournament, if they are still there.
func (c Caller) PutOut(id string) error {
	switch m := c.v.byID[id]; {
	case m == nil || m.Gone && !m.Held:
		return nil
	case c.v.Tournament != nil:
		return c.KickFromTour(protocol.TourKick{ID: id})
	}
	return c.Kick(protocol.RoomKick{ID: id})
}

// OfferSeat keeps the free seat of the caller's room for someone, and gives what to tell them.
func (c Caller) OfferSeat(id string) (protocol.Challenged, error) {
	v, r := c.v, c.v.Room
	if !r.hasSeat() {
		return protocol.Challenged{}, refusal(protocol.Full)
	}
	r.For, r.KeptUntil, v.dirty = id, v.now.Add(keptSeat), true
	entry, _ := v.entry()
	return protocol.Challenged{Entry: entry, Until: v.Stamp(r.KeptUntil)}, nil
}

// DeclineSeat frees a seat that is kept for someone, and tells the room's owner.
func (v *Venue) DeclineSeat(by protocol.Person) {
	if v.Room != nil && v.Room.For == by.ID {
		v.Room.stopKeeping()
		v.Send(protocol.ChallengeDeclined{By: by}, v.byID[v.Owner])
	}
}
