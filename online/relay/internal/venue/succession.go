package venue

import (
	"slices"

	"linklings/online/protocol"
)

// A Claim names an organiser who is away or has left, and takes over again on returning.
type Claim struct {
	ID      string `json:"id"`
	Account string `json:"account,omitempty"`
}

// Claims reports whether a member is the organiser whom another stands in for.
func (t *Tournament) Claims(m *Member) bool {
	return m.ID == t.Claim.ID || m.Account != "" && m.Account == t.Claim.Account
}

// keepClaim comes before an organiser is replaced unasked. A stand-in has no claim.
func (t *Tournament) keepClaim(organiser *Member) {
	if t.Claim.ID == "" {
		t.Claim = Claim{organiser.ID, organiser.Account}
	}
}

// inTrust reports whether a stand-in has the tournament while it is being played, or its
// organiser is only away. They may not close it then, since that could not be undone.
func (t *Tournament) inTrust() bool {
	away := slices.ContainsFunc(t.Venue.Members, func(m *Member) bool { return t.Claims(m) && (!m.Gone || m.Held) })
	return t.Claim.ID != "" && t.Stage != protocol.Finished && (t.Stage == protocol.Running || away)
}

// reclaim follows a member's return, and reports whether they took over.
func (t *Tournament) reclaim(m *Member) bool {
	claims := t.Claims(m)
	if claims {
		t.entrust(m)
	}
	return claims
}

// entrust makes a member the organiser for good.
func (t *Tournament) entrust(m *Member) {
	t.Claim, m.CoOrganiser = Claim{}, false
	t.Venue.handOver(m)
}

func (m *Member) mayOrganise() bool { return m.isPerson() && !m.Gone }

// Organises reports whether a member has the owner's powers.
func (v *Venue) Organises(m *Member) bool { return v.Owner == m.ID || m.CoOrganiser }

// runsUnowned reports whether play goes on when no person is left to organise it.
func (t *Tournament) runsUnowned() bool {
	return t.IsRegular() || t.keepsItself() || slices.ContainsFunc(t.Venue.Members, func(m *Member) bool { return m.Program && !m.Gone })
}

// HandOver answers tour_hand_over.
func (c Caller) HandOver(request protocol.TourHandOver) error {
	if request.ID == c.m.ID {
		return refusal(protocol.NotFound)
	}
	heir, err := c.v.possibleOrganiser(request.ID)
	switch {
	case err != nil:
		return err
	case c.v.Tournament.Claim.ID != "": // a stand-in can pass on no more than they have
		c.v.handOver(heir)
	default:
		c.v.Tournament.entrust(heir)
	}
	return nil
}

// Entrust is the operator's hand-over, which ends any claim.
func (v *Venue) Entrust(id string) error {
	heir, err := v.possibleOrganiser(id)
	if err == nil {
		v.Tournament.entrust(heir)
	}
	return err
}

func (v *Venue) possibleOrganiser(id string) (*Member, error) {
	m := v.byID[id]
	if v.Tournament == nil || m == nil || !m.mayOrganise() {
		return nil, protocol.Refusal{Reason: protocol.NotFound, Detail: "only a person who is in a tournament can organise it"}
	}
	return m, nil
}

// Appoint answers tour_appoint.
func (c Caller) Appoint(request protocol.TourAppoint) error {
	v := c.v
	m := v.byID[request.ID]
	switch {
	case m == nil || m == c.m || !request.Dismiss && !m.mayOrganise():
		return refusal(protocol.NotFound)
	case !request.Dismiss && !m.CoOrganiser && len(v.Tournament.CoOrganisers()) >= protocol.MaxCoOrganisers:
		return refusal(protocol.TooManyOrganisers)
	}
	m.CoOrganiser, v.dirty = !request.Dismiss, true
	v.Tournament.dialect.TellCodes()
	return nil
}

// CoOrganisers lists them as they joined.
func (t *Tournament) CoOrganisers() (people []protocol.Person) {
	for _, m := range t.Venue.Members {
		if m.CoOrganiser {
			people = append(people, m.Person)
		}
	}
	return people
}

// outranks reports whether the caller may put a member out.
func (c Caller) outranks(m *Member) bool {
	return !c.v.Tournament.Claims(m) && (c.m.ID == c.v.Owner || !c.v.Organises(m))
}
