package relay

import (
	"cmp"
	"slices"

	"linklings/online/protocol"
	"linklings/online/relay/internal/refereed"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/talk"
	"linklings/online/relay/internal/venue"
)

// linesReported is the most of a person's lines that a report keeps.
const linesReported = 10

// speakerIn finds someone by a line that they left in a place's chat.
func (r *Relay) speakerIn(place, id string) (talk.Identity, bool) {
	lines := r.talk.Chats.Lines(place)
	if at := slices.IndexFunc(lines, func(l talk.Line) bool { return l.Speaker.ID == id }); at >= 0 {
		return lines[at].Speaker, true
	}
	return talk.Identity{}, false
}

// other finds someone else who is on the relay, or who spoke in the sender's chat before they left.
func (c *connection) other(id string) (talk.Identity, error) {
	r, me := c.relay, c.session.Load().ID
	if id == me {
		return talk.Identity{}, refusal(protocol.BadRequest)
	}
	if p, found := r.talk.Roster.Find(id); found {
		return p.Identity, nil
	}
	if speaker, found := r.speakerIn(r.venues.PlaceOf(me), id); found {
		return speaker, nil
	}
	return talk.Identity{}, refusal(protocol.Absent)
}

func (c *connection) ignore(m protocol.Ignore) error {
	whom, err := c.other(m.ID)
	if err != nil {
		return err
	}
	if err := c.relay.talk.Ignores.Add(c.session.Load().identity(), whom, m.Block); err != nil {
		return err
	}
	return c.queryIgnores(protocol.IgnoreQuery{})
}

func (c *connection) queryIgnores(m protocol.IgnoreQuery) error {
	ignores, me := c.relay.talk.Ignores, c.session.Load().identity()
	ignores.Drop(me, m.Drop)
	c.reply(ignores.List(me))
	return nil
}

func (c *connection) complain(m protocol.Complaint) error {
	r, s := c.relay, c.session.Load()
	whom, err := c.other(m.ID)
	switch {
	case err != nil:
		return err
	case !slices.Contains(protocol.Offences(), m.About):
		return protocol.Refusal{Reason: protocol.BadRequest, Detail: "about must be abuse, spam, cheating or name"}
	case !r.complaints.take(c.address): // or a run of new guests could push the rest out of the log
		return refusal(protocol.RateLimited)
	}
	report := talk.Incident{Deed: talk.Reporting, By: s.Name, Whom: whom, Place: r.venues.PlaceOf(s.ID), About: m.About}
	for _, line := range r.talk.Chats.Lines(report.Place) {
		if line.Speaker.Is(whom) {
			report.Said = append(report.Said, cmp.Or(line.Text, "("+line.Phrase+")"))
		}
	}
	report.Said = report.Said[max(0, len(report.Said)-linesReported):]
	r.talk.Incidents.Note(report)
	return nil
}

func (c *connection) impose(m protocol.Impose) error {
	r := c.relay
	if m.Penalty != protocol.Mute && m.Penalty != protocol.Ban || m.Minutes < 1 || m.Minutes > protocol.LongestSanction {
		return protocol.Refusal{Reason: protocol.BadRequest, Detail: "penalty must be mute or ban, and minutes from 1 to a week's"}
	}
	return c.inChat(func(v voice) error {
		if err := v.checkInCharge(); err != nil {
			return err
		}
		whom, err := c.other(m.ID)
		if err != nil {
			return err
		}
		if _, spoke := r.speakerIn(v.place, m.ID); !spoke && v.caller.Venue().Member(m.ID) == nil {
			return refusal(protocol.Absent)
		}
		if err := v.caller.CheckOutranks(m.ID, whom.Account); err != nil {
			return err
		}
		if m.Penalty == protocol.Ban {
			if err := v.caller.PutOut(m.ID); err != nil {
				return err
			}
		}
		sanction := r.talk.Sanctions.Impose(talk.Sanction{Penalty: m.Penalty, Whom: whom, Place: v.place}, m.Minutes, v.Name)
		r.tell(m.ID, r.talk.Sanctions.Describe(sanction))
		c.reply(r.talk.Sanctions.In(v.place))
		return nil
	})
}

func (c *connection) querySanctions(m protocol.SanctionQuery) error {
	sanctions := c.relay.talk.Sanctions
	return c.inChat(func(v voice) error {
		if err := v.checkInCharge(); err != nil {
			return err
		}
		sanctions.Lift(v.place, m.Lift, v.Name)
		c.reply(sanctions.In(v.place))
		return nil
	})
}

// kickFromTour answers tour_kick, and logs it if a person was put out.
func (c *connection) kickFromTour(m protocol.TourKick) error {
	r := c.relay
	return r.venues.Act(c.session.Load().ID, venue.Organiser, func(caller venue.Caller) error {
		err := caller.KickFromTour(m)
		if whom, found := r.talk.Roster.Find(m.ID); err == nil && found {
			incident := talk.Incident{Deed: talk.Kicking, By: caller.Member().Name, Whom: whom.Identity, Place: caller.Venue().Code}
			if m.Ban {
				incident.Deed = talk.Deed(protocol.Ban)
			}
			r.talk.Incidents.Note(incident)
		}
		return err
	})
}

// readmit answers tour_readmit, and lifts any timed ban that went with the kick.
func (c *connection) readmit(m protocol.TourReadmit) error {
	sanctions := c.relay.talk.Sanctions
	return c.relay.venues.Act(c.session.Load().ID, venue.Organiser, func(caller venue.Caller) error {
		err := caller.Readmit(m)
		if err == nil {
			sanctions.LiftBan(caller.Venue().Code, m.ID, caller.Member().Name)
		}
		return err
	})
}

// checkBans refuses someone whom the operator has banned, or who comes from an address that is.
func (r *Relay) checkBans(who talk.Identity, address string) error {
	if r.banned(who.Account, address) {
		return refusal(protocol.Banned)
	}
	return r.talk.Sanctions.Check(protocol.Ban, talk.Everywhere, who)
}

// checkBans is for a locked session that would use the connection.
func (c *connection) checkBans(s *session) error {
	err := c.relay.checkBans(s.identity(), c.address)
	if err != nil && s.DialectName != refereed.Name { // which knows of no ban's length
		return refusal(protocol.Banned)
	}
	return err
}

// The rest is dashboard.Moderation.

func (o operator) Talk() *talk.Talk { return o.r.talk }

func (o operator) Identify(id string) (talk.Identity, error) {
	s := o.r.sessions.withID(id)
	if s == nil {
		return talk.Identity{}, store.ErrNotFound
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.identity(), nil
}

func (o operator) Impose(penalty protocol.Penalty, whom talk.Identity, minutes int) error {
	r := o.r
	if err := r.store.Failure(); err != nil {
		return err
	}
	sanction := r.talk.Sanctions.Impose(talk.Sanction{Penalty: penalty, Whom: whom}, minutes, "")
	for _, s := range r.sessions.list() {
		switch who, err := o.Identify(s.ID); {
		case err != nil || !whom.Is(who):
		case penalty == protocol.Ban:
			r.expel(s, protocol.Banned)
		default:
			r.tell(s.ID, r.talk.Sanctions.Describe(sanction))
		}
	}
	return r.store.Wait(r.ctx)
}

func (o operator) Lift(place string, number int64) error {
	if err := o.r.store.Failure(); err != nil {
		return err
	}
	o.r.talk.Sanctions.Lift(place, number, "")
	return o.r.store.Wait(o.r.ctx)
}

// note logs what the operator is doing to a session.
func (o operator) note(deed talk.Deed, id string) {
	if whom, err := o.Identify(id); err == nil {
		o.r.talk.Incidents.Note(talk.Incident{Deed: deed, Whom: whom})
	}
}
