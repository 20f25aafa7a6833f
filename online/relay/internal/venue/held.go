package venue

import (
	"slices"

	"linklings/link"
	"linklings/online/protocol"
)

// A place is held for an entrant who has stepped out until the start, or whose
// kick has been undone. They are free to play elsewhere, and count here as away.

// StepOut answers tour_step_out. It takes a claimed name, since a guest would
// not be known again once their session had ended.
func (c Caller) StepOut(protocol.TourStepOut) error {
	v, t := c.v, c.v.Tournament
	if !c.m.Playing || c.m.Account == "" || t.Stage != protocol.Registering || !t.awaitsStart() {
		return refusal(protocol.WrongStage)
	}
	v.dismiss(c.m, nil, nil)
	c.m.Gone, c.m.Held, c.m.SteppedOut, c.m.summoned = true, true, true, t.termsFor(c.m)
	v.passOn(c.m)
	return nil
}

// heldFor finds the place that is held for a joiner, or gives nil.
func (t *Tournament) heldFor(joiner *Member) *Member {
	i := slices.IndexFunc(t.Venue.Members, func(m *Member) bool {
		return m.Held && (m.ID == joiner.ID || m.Account != "" && m.Account == joiner.Account && t.Venue.byID[joiner.ID] == nil)
	})
	if i < 0 {
		return nil
	}
	return t.Venue.Members[i]
}

// takePlace puts a joiner in the place that was held for them.
func (t *Tournament) takePlace(held, joiner *Member) {
	v := t.Venue
	held.Gone, held.Held, held.SteppedOut = false, false, false
	held.connection, held.Device = joiner.connection, joiner.Device
	if held.ID != joiner.ID {
		t.changeID(held, joiner.ID)
	}
	v.Rename(held.ID, joiner.Name)
	v.host.Enter(held.ID)
	t.greet(held, Resumption{})
	v.presenceChanged(held)
}

// changeID follows an entrant's account into a new session.
func (t *Tournament) changeID(m *Member, id string) {
	v, former := t.Venue, m.ID
	if m.Seated() {
		m.Table.Seats[m.Table.Side(m)] = id
		m.Table.changed()
	}
	if t.Champion == former {
		t.Champion = id
	}
	if t.Bracket != nil {
		t.Bracket.Return(former, id)
	}
	v.forget(m)
	m.ID = id
	v.Members, v.byID[id] = append(v.Members, m), m
	if m.Team != nil {
		v.setTeam(m, m.Team)
	}
}

// giveUpPlace is Expel for one whose place is held, and who may be in another venue.
func (t *Tournament) giveUpPlace(m *Member, ending link.Ending, reason protocol.Reason) {
	t.stopHolding(reason, m)
	t.remove(m, ending)
}

// stopHolding ends the hold on any place of some members, and tells them why. It works on any state.
func (t *Tournament) stopHolding(reason protocol.Reason, members ...*Member) {
	v := t.Venue
	var accounts []string
	for _, m := range members {
		if m.Held && m.Account != "" && t.Stage != protocol.Finished {
			accounts = append(accounts, m.Account)
		}
		v.dirty = v.dirty || m.Held
		m.Held, m.SteppedOut = false, false
	}
	if accounts != nil {
		lost := protocol.TourPlaceLost{Reason: reason, Code: t.Entry, Note: v.Note, Name: v.listedAs().Name}
		v.out.Summons = append(v.out.Summons, Summons{accounts, lost})
	}
}

// Expected gives the accounts of those whose places are held, until the tournament is over.
func (v *Venue) Expected() []string {
	if v.Tournament == nil || v.closed {
		return nil
	}
	return v.Tournament.expected
}

// summonsTerms are what someone who has stepped out must hear of if it changes.
type summonsTerms struct {
	stage  protocol.Stage
	starts protocol.Time
	code   string
	match  int // the last that they were called to

	needsTeam bool
}

func (t *Tournament) termsFor(m *Member) summonsTerms {
	terms := summonsTerms{t.Stage, t.Venue.Settings.Starts, t.Entry, m.summoned.match, m.NeedsTeam}
	if m.Seated() {
		terms.match = m.Table.Pairing
	}
	return terms
}

// summon keeps the list of those who are expected, and tells them when to come.
func (t *Tournament) summon() {
	due := map[bool][]string{} // by whether they need a team
	t.expected = nil
	for _, m := range t.Venue.Members {
		if !m.Held || m.Account == "" || t.Stage == protocol.Finished {
			continue
		}
		t.expected = append(t.expected, m.Account)
		if terms := t.termsFor(m); m.SteppedOut && terms != m.summoned {
			m.summoned, due[m.NeedsTeam] = terms, append(due[m.NeedsTeam], m.Account)
		}
	}
	for needsTeam, accounts := range due {
		summons := protocol.TourSummons{Entry: t.Venue.Entry(), NeedsTeam: needsTeam}
		t.Venue.out.Summons = append(t.Venue.out.Summons, Summons{accounts, summons})
	}
}
