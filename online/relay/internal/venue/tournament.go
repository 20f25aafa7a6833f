package venue

import (
	"slices"
	"time"

	"linklings/link"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// Tournament is a venue that plays a bracket, each live match at a table of its own.
type Tournament struct {
	Stage protocol.Stage `json:"stage"`
	// Entry and Watch are the codes that admit. Watch may be "", and Entry the venue's own.
	Entry   string           `json:"entry"`
	Watch   string           `json:"watch,omitempty"`
	Bracket *bracket.Bracket `json:"bracket,omitempty"`
	// Champion is the winner last announced.
	Champion string `json:"champion,omitempty"`
	// Winners are those who hold its trophies.
	Winners []store.Winner `json:"winners,omitempty"`

	// ShotClock is the seconds that a move may take, where the relay does not run the battles.
	ShotClock int `json:"shotClock"`
	// NextMatch is the end of a pause between matches.
	NextMatch time.Time `json:"nextMatch,omitzero"`

	Locked      bool      `json:"locked,omitempty"`
	Paused      bool      `json:"paused,omitempty"`
	Bans        []string  `json:"bans,omitempty"`
	Seeds       []string  `json:"seeds,omitempty"` // chosen, and kept through the check-in
	CheckInEnds time.Time `json:"checkInEnds,omitzero"`
	// StartKept is the start time that has been acted on, or overtaken by the organiser.
	StartKept protocol.Time `json:"startKept,omitempty"`
	// Ends is when a marathon closes.
	Ends time.Time `json:"ends,omitzero"`
	// Leeway is the furthest off that an extension has put a deadline.
	Leeway time.Duration `json:"leeway,omitempty"`
	Kicks  []Kick        `json:"kicks,omitempty"`
	Claim  Claim         `json:"claim,omitzero"`
	// Regular is set for an event of the operator's, whose venue needs no Owner.
	Regular protocol.Regular `json:"regular,omitzero"`

	Provenance Provenance `json:"provenance,omitzero"`

	Venue *Venue `json:"-"`

	dialect  TournamentDialect
	kept     []byte // its record, as last stored
	expected []string
}

func (t *Tournament) codes() []string { return []string{t.Venue.Code, t.Entry, t.Watch} }

func (t *Tournament) closing(reason protocol.Reason) []byte {
	return t.Venue.Encode(protocol.TourClosed{Reason: reason, Code: t.Venue.Code})
}

// checkEntry says why one more player cannot enter.
func (t *Tournament) checkEntry() error {
	switch {
	case t.Bracket != nil && (t.Stage == protocol.Finished || !t.Bracket.CanEnter()):
		return refusal(protocol.TourStarted)
	case t.Venue.Count(true) >= t.dialect.MaxEntrants():
		return refusal(protocol.TourFull)
	}
	return nil
}

// checkPlace says why there is no place for a joiner.
func (t *Tournament) checkPlace(m *Member) error {
	switch {
	case slices.ContainsFunc(marks(m), func(mark string) bool { return slices.Contains(t.Bans, mark) }):
		return refusal(protocol.Banned)
	case t.heldFor(m) != nil, !m.Playing && t.Claims(m):
		return nil
	case !m.Playing && t.outsiders() >= t.Venue.MaxSpectators:
		return refusal(protocol.SpectatorsFull)
	case !m.Playing:
		return nil
	case m.WatchOnly:
		return refusal(protocol.WatchOnly)
	case t.returning(m) != nil:
		return nil
	case t.Venue.byID[m.ID] != nil:
		return refusal(protocol.TourStarted)
	case m.Account != "" && slices.ContainsFunc(t.Venue.Members, func(other *Member) bool { return other.Playing && other.Account == m.Account }):
		return protocol.Refusal{Reason: protocol.AlreadyEntered, Detail: "your account is in this tournament already"}
	case t.Locked && !t.Claims(m) && t.checkEntry() == nil:
		return refusal(protocol.Locked)
	}
	return t.checkEntry()
}

func (t *Tournament) vet(visitor Visitor, request protocol.TourJoin) (*Member, error) {
	v, m := t.Venue, newMember(visitor, request.As != protocol.Spectator)
	m.WatchOnly, m.Program = request.Code != t.Entry, request.Program
	if err := t.checkPlace(m); err != nil {
		return nil, err
	}
	profile, err := v.checkProfile(visitor.Dialect, request.Profile)
	if err == nil && m.Playing && t.heldFor(m) == nil {
		m.Team, err = v.checkParty(request.Party)
	}
	return m.claiming(profile), err
}

func (t *Tournament) admit(m *Member) {
	v := t.Venue
	if held := t.heldFor(m); held != nil {
		t.takePlace(held, m)
		return
	}
	switch former := v.byID[m.ID]; {
	case t.returning(m) != nil:
		t.takeBack(t.returning(m), m)
	case former != nil: // an entrant who left comes back to watch
		former.Gone, former.connection, m, v.dirty = false, m.connection, former, true
		v.host.Enter(m.ID)
	case m.Playing:
		t.enter(m)
	default:
		v.add(m)
	}
	t.reclaim(m)
	t.welcome(m)
}

func (t *Tournament) enter(m *Member) {
	m.CheckedIn = m.Bot || t.Stage != protocol.Registering
	t.forgetKick(m.ID)
	t.Venue.add(m)
	if t.Bracket != nil {
		_ = t.Bracket.Enter(m.ID) // checkEntry has passed
	}
}

// outsiders counts those whom the cap on spectators is for.
func (t *Tournament) outsiders() int {
	if owner := t.Venue.byID[t.Venue.Owner]; owner == nil || owner.Playing {
		return t.Venue.Count(false)
	}
	return t.Venue.Count(false) - 1
}

func (t *Tournament) addBot(bot *Member) error {
	err := t.checkEntry()
	if err == nil {
		t.enter(bot)
	}
	return err
}

func (t *Tournament) welcome(m *Member) {
	t.dialect.Publish(m)
	t.dialect.Welcome(m)
	t.tellChampion(m)
}

func (t *Tournament) greet(m *Member, resumed Resumption) {
	v := t.Venue
	if !t.reclaim(m) && v.Organises(m) {
		t.dialect.TellCodes()
	}
	t.dialect.Publish(m)
	resumed = t.dialect.Remind(m, resumed)
	if at := m.Table; at != nil {
		if m.Seated() {
			v.Send(t.dialect.Call(at), m)
		} else {
			v.Send(protocol.TourMatchSpectate(t.dialect.Call(at)), m)
		}
		v.dialect.CatchUp(at, m, resumed)
	}
	t.tellChampion(m)
}

func (t *Tournament) holds(m *Member) bool { return t.dialect.Holds(m) }

func (t *Tournament) remove(m *Member, ending link.Ending) {
	if at := m.Table; at != nil && at.Side(m) >= 0 {
		at.Concede(m, ending)
		t.declineCall(m)
	} else if at != nil {
		at.Release(m)
	}
	if !m.Playing || t.Bracket == nil {
		t.Venue.forget(m)
		return
	}
	m.Gone, m.CoOrganiser, m.LastResult = true, false, Notice{}
	t.Bracket.Drop(m.ID)
}

func (t *Tournament) idleAfter() time.Duration {
	if len(t.Venue.Tables) > 0 || t.awaitsStart() {
		return 0
	}
	return t.Venue.traits.TournamentIdle
}

func (t *Tournament) describe() (protocol.Venue, bool) {
	return protocol.Venue{
		Code: t.Entry, Open: !t.Locked && t.checkEntry() == nil, Stage: t.Stage,
		Players: t.Venue.Count(true), Spectators: t.Venue.Count(false), Regular: t.Regular,
	}, t.Stage != protocol.Finished
}

// LeaveTour answers tour_leave.
func (c Caller) LeaveTour(protocol.TourLeave) error {
	c.v.Expel(c.m, link.Forfeit, nil)
	return nil
}

// ChangeTeam replaces an entrant's team before the start.
func (c Caller) ChangeTeam(request protocol.TourTeam) error {
	switch {
	case !c.m.Playing:
		return refusal(protocol.WrongStage)
	case c.v.Tournament.Bracket != nil:
		return refusal(protocol.TourStarted)
	}
	team, err := c.v.checkParty(request.Party)
	if err != nil {
		return err
	}
	c.v.setTeam(c.m, team)
	if c.m.NeedsTeam {
		c.m.NeedsTeam, c.v.dirty = false, true
	}
	return nil
}

// CheckIn answers tour_check_in.
func (c Caller) CheckIn(protocol.TourCheckIn) error {
	if !c.m.Playing || c.v.Tournament.Stage != protocol.CheckingIn {
		return refusal(protocol.WrongStage)
	}
	c.m.CheckedIn, c.v.dirty = true, true
	return nil
}

// State gives the part of the state that every dialect shows.
func (t *Tournament) State() protocol.TourState {
	v := t.Venue
	s := protocol.TourState{
		TourHeader: protocol.TourHeader{Code: v.Code, Stage: t.Stage, Organiser: v.Owner, Champion: t.Champion, ChampionID: t.Champion},
		Profile:    v.Profile, Rule: v.Profile.Rule, MaxSpectators: v.MaxSpectators,
		Players: []protocol.Entrant{}, Spectators: []protocol.Person{},
	}
	out := map[string]bool{}
	if t.Bracket != nil {
		s.Round = t.Bracket.Round
		for _, standing := range t.Bracket.Standings() {
			out[standing.ID] = (standing.KnockedOut || standing.Dropped) && standing.ID != t.Champion
		}
	}
	for _, m := range v.Members {
		if m.Playing {
			s.Players = append(s.Players, protocol.Entrant{
				Person: m.Person, Online: m.Online(), Eliminated: out[m.ID], CheckedIn: m.CheckedIn && t.Stage == protocol.CheckingIn,
				Resting: m.Resting && t.Stage == protocol.Running, NeedsTeam: m.NeedsTeam, Program: m.Program,
			})
		} else if len(s.Spectators) < ListedSpectators {
			s.Spectators = append(s.Spectators, m.Person)
		}
	}
	return s
}

// Dialect gives the dialect's part in this tournament.
func (t *Tournament) Dialect() TournamentDialect { return t.dialect }
