package relay

import (
	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/refereed"
	"linklings/online/relay/internal/talk"
	"linklings/online/relay/internal/venue"
)

// deviceOf gives what is kept of a hello's key.
func deviceOf(key string) string {
	if key == "" {
		return ""
	}
	return digest(key)[:24]
}

// identity is of a locked session.
func (s *session) identity() talk.Identity {
	return talk.Identity{Person: s.Person, Account: s.Account, Device: s.Device}
}

// enrol keeps the roster true to a locked session. Classic clients know nothing of talk, and are not on it.
func (r *Relay) enrol(s *session) {
	switch {
	case s.DialectName != refereed.Name:
	case s.connection == nil:
		r.talk.Roster.Put(s.identity(), nil)
	default:
		r.talk.Roster.Put(s.identity(), s.connection.socket)
	}
}

// tell sends someone on the roster a message, once all before it is stored.
func (r *Relay) tell(id string, m wire.Message) {
	if to, _ := r.talk.Roster.Find(id); to.Connection != nil {
		line := wire.MustEncode(m)
		r.store.Commit(nil, func() { to.Connection.Send(line) })
	}
}

func (r *Relay) summon(s venue.Summons) {
	line := wire.MustEncode(s.Message)
	for _, to := range r.talk.Roster.ConnectionsOf(s.Accounts) {
		to.Send(line)
	}
}

func (c *connection) queryPeople(q protocol.PeopleQuery) error {
	r, me := c.relay, c.session.Load().identity()
	found, page, total := r.talk.Roster.Page(q)
	answer := protocol.PeoplePage{Page: page, Total: total}
	for _, p := range found {
		answer.People = append(answer.People, protocol.Presence{Person: p.Person, Busy: r.venues.Inside(p.ID), Unwilling: !r.talk.MayChallenge(me, p)})
	}
	c.reply(answer)
	return nil
}

func (c *connection) challenge(m protocol.Challenge) error {
	r, me := c.relay, c.session.Load().identity()
	if err := r.talk.Sanctions.Check(protocol.Mute, talk.Everywhere, me); err != nil {
		return err
	}
	switch rival, _ := r.talk.Roster.Find(m.ID); {
	case rival.Connection == nil:
		return refusal(protocol.Absent)
	case !r.talk.MayChallenge(me, rival):
		return refusal(protocol.Unwilling)
	case r.venues.Inside(rival.ID):
		return refusal(protocol.Busy)
	case !r.challenges.take(me.Key()):
		return refusal(protocol.RateLimited)
	}
	var offer protocol.Challenged
	err := r.venues.Act(me.ID, venue.RoomOwner, func(caller venue.Caller) (err error) {
		offer, err = caller.OfferSeat(m.ID)
		return err
	})
	if err == nil {
		offer.Entry.Note = "" // which would be a way round a mute
		r.tell(m.ID, offer)
	}
	return err
}

func (c *connection) declineChallenge(m protocol.ChallengeDecline) error {
	by := c.session.Load().Person
	c.relay.venues.Visit(m.Code, func(v *venue.Venue) {
		if v.DialectName == refereed.Name {
			v.DeclineSeat(by)
		}
	})
	return nil
}
