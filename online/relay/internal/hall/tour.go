package hall

import (
	"slices"
	"time"

	"linklings/online/bracket"
	"linklings/online/protocol"
)

const (
	classicEntrants  = 64
	classicTourIdle  = time.Hour
	refereedTourIdle = 24 * time.Hour
)

// tour is a hall that plays a bracket, each live match at a table of its own.
type tour struct {
	Stage protocol.Stage `json:"stage"`
	// Entry and Watch are the codes that admit. A classic tournament has only
	// Entry, which is the hall's code.
	Entry   string           `json:"entry"`
	Watch   string           `json:"watch,omitempty"`
	Bracket *bracket.Bracket `json:"bracket,omitempty"`
	// Champion is the winner last announced.
	Champion string `json:"champion,omitempty"`

	ShotClock int `json:"shotClock"`
	// NextMatch is the end of the pause after a classic match.
	NextMatch time.Time `json:"nextMatch,omitzero"`

	Locked      bool      `json:"locked,omitempty"`
	Paused      bool      `json:"paused,omitempty"`
	Bans        []string  `json:"bans,omitempty"`
	Seeds       []string  `json:"seeds,omitempty"` // chosen, and kept through the check-in
	CheckInEnds time.Time `json:"checkInEnds,omitzero"`

	h          *Hall
	shown      protocol.TourState // as the members have it
	audienceAt time.Time          // when changes among the spectators are to be told
}

func (t *tour) open(organiser *member) {
	t.Entry = t.h.Code
	t.h.add(organiser)
	if t.h.Dialect == Refereed {
		t.Entry, t.Watch = t.h.world.claim(t.h), t.h.world.claim(t.h)
	}
	t.tellCodes()
	if t.h.Dialect == Refereed {
		t.shown = t.state()
		t.show(organiser)
	}
}

func (t *tour) codes() []string { return []string{t.h.Code, t.Entry, t.Watch} }

func (t *tour) tellCodes() {
	if h := t.h; h.Dialect == Refereed || h.Dialect == V1 && t.shown.Code == "" {
		h.send(protocol.TourCodes{Code: h.Code, Entry: t.Entry, Watch: t.Watch}, h.byID[h.Owner])
	}
}

func (t *tour) closing(reason protocol.Reason) []byte {
	return t.h.encode(protocol.TourClosed{Reason: reason, Code: t.h.Code})
}

// checkEntry says why one more player cannot enter.
func (t *tour) checkEntry() error {
	most := classicEntrants
	if t.h.Dialect == Refereed {
		most = t.h.Settings.Format.MaxEntrants()
	}
	switch {
	case t.Bracket != nil && (t.Stage == protocol.Finished || !t.Bracket.CanEnter()):
		return refusal(protocol.TourStarted)
	case t.h.count(true) >= most:
		return refusal(protocol.TourFull)
	}
	return nil
}

// checkPlace says why there is no place for a joiner.
func (t *tour) checkPlace(m *member) error {
	switch {
	case slices.ContainsFunc(marks(m), func(mark string) bool { return slices.Contains(t.Bans, mark) }):
		return refusal(protocol.Banned)
	case !m.Playing && t.outsiders() >= t.h.MaxSpectators:
		return refusal(protocol.SpectatorsFull)
	case !m.Playing:
		return nil
	case m.WatchOnly:
		return refusal(protocol.WatchOnly)
	case t.h.byID[m.ID] != nil:
		return refusal(protocol.TourStarted)
	case m.Account != "" && slices.ContainsFunc(t.h.Members, func(other *member) bool { return other.Playing && other.Account == m.Account }):
		return protocol.Refusal{Reason: protocol.AlreadyEntered, Detail: "your account is in this tournament already"}
	case t.Locked && t.checkEntry() == nil:
		return refusal(protocol.Locked)
	}
	return t.checkEntry()
}

func (t *tour) vet(v Visitor, request protocol.TourJoin) (*member, error) {
	h, m := t.h, newMember(v, request.As != protocol.Spectator)
	m.WatchOnly = request.Code != t.Entry
	if err := t.checkPlace(m); err != nil {
		return nil, err
	}
	profile, err := h.checkProfile(v.Dialect, request.Profile)
	if err == nil && m.Playing {
		m.team, err = h.checkParty(request.Party)
	}
	return m.claiming(profile), err
}

func (t *tour) admit(m *member) {
	h := t.h
	switch former := h.byID[m.ID]; {
	case former != nil: // an entrant who left comes back to watch
		former.Gone, former.socket, m, h.dirty = false, m.socket, former, true
		h.world.enter(m.ID, h, farewell{})
	case m.Playing:
		t.enter(m)
	default:
		h.add(m)
	}
	t.welcome(m)
}

func (t *tour) enter(m *member) {
	m.CheckedIn = m.Bot || t.Stage != protocol.Registering
	t.h.add(m)
	if t.Bracket != nil {
		_ = t.Bracket.Enter(m.ID) // checkEntry has passed
	}
}

// outsiders counts those whom the cap on spectators is for.
func (t *tour) outsiders() int {
	if t.h.byID[t.h.Owner].Playing {
		return t.h.count(false)
	}
	return t.h.count(false) - 1
}

func (t *tour) addBot(bot *member) error {
	err := t.checkEntry()
	if err == nil {
		t.enter(bot)
	}
	return err
}

// welcome shows a joiner the tournament, and a classic one its live match.
func (t *tour) welcome(m *member) {
	t.publishTo(m)
	if h := t.h; h.Dialect != Refereed && len(h.Tables) > 0 && !h.Tables[0].Game.Overflowed {
		h.send(protocol.TourMatchSpectate(t.call(h.Tables[0])), m)
		h.Tables[0].watch(m)
	}
	t.tellChampion(m)
}

func (t *tour) greet(m *member, resumed resumption) {
	h := t.h
	if m.ID == h.Owner {
		t.tellCodes()
	}
	t.publishTo(m)
	if m.table == nil || t.missedCall(m, resumed.heard) {
		resumed.Ack = 0 // it is for a room that has gone
		h.sendLines(m.Ending.missedBy(resumed.heard), m)
	}
	if at := m.table; at != nil {
		if at.side(m) >= 0 {
			h.send(t.call(at), m)
		} else {
			h.send(protocol.TourMatchSpectate(t.call(at)), m)
		}
		at.greet(m, resumed, nil)
	}
	t.tellChampion(m)
}

// holds keeps a refereed entrant who still has something to play for, and an
// organiser whom nobody is there to replace.
func (t *tour) holds(m *member) bool {
	if t.h.Dialect != Refereed || t.Stage == protocol.Finished {
		return false
	}
	if heir := t.h.heir(); m.ID == t.h.Owner && (heir == nil || !heir.online()) {
		return true
	}
	return m.Playing && (t.Bracket == nil || !t.Bracket.Out(m.ID))
}

func (t *tour) remove(m *member, how string) {
	if at := m.table; at != nil && at.side(m) >= 0 {
		at.concede(m, how)
	} else if at != nil {
		at.release(m)
	}
	if !m.Playing || t.Bracket == nil {
		t.h.forget(m)
		return
	}
	m.Gone, m.Ending = true, notice{}
	t.Bracket.Drop(m.ID)
}

func (t *tour) idleAfter() time.Duration {
	switch {
	case len(t.h.Tables) > 0:
		return 0
	case t.h.Dialect == Refereed:
		return refereedTourIdle
	}
	return classicTourIdle
}

func (t *tour) describe() (protocol.Venue, bool) {
	return protocol.Venue{
		Code: t.Entry, Open: !t.Locked && t.checkEntry() == nil, Stage: t.Stage,
		Players: t.h.count(true), Spectators: t.h.count(false),
	}, t.Stage != protocol.Finished
}

// LeaveTour answers tour_leave.
func (c Caller) LeaveTour(protocol.TourLeave) error {
	c.h.expel(c.m, protocol.HowForfeit, nil)
	return nil
}

// ChangeTeam answers tour_team.
func (c Caller) ChangeTeam(request protocol.TourTeam) error {
	switch {
	case !c.m.Playing:
		return refusal(protocol.WrongStage)
	case c.h.Tour.Bracket != nil:
		return refusal(protocol.TourStarted)
	}
	team, err := c.h.checkParty(request.Party)
	if err != nil {
		return err
	}
	c.h.setTeam(c.m, team)
	c.h.send(protocol.TourDelta{TourHeader: c.h.Tour.shown.TourHeader}, c.m)
	return nil
}

// CheckIn answers tour_check_in.
func (c Caller) CheckIn(protocol.TourCheckIn) error {
	if !c.m.Playing || c.h.Tour.Stage != protocol.CheckingIn {
		return refusal(protocol.WrongStage)
	}
	c.m.CheckedIn, c.h.dirty = true, true
	return nil
}
