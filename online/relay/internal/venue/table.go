package venue

import (
	"slices"
	"time"

	"linklings/link"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// ListedSpectators is the most that a state message names.
const ListedSpectators = 64

// Table is two seats and those who watch them. To a client it is a room.
type Table struct {
	Code     string    `json:"code"`
	Seats    [2]string `json:"seats"` // the host's is filled first
	Ready    [2]bool   `json:"ready"`
	Watchers []string  `json:"watchers,omitempty"`
	Match    *Match    `json:"game,omitempty"`
	Played   int       `json:"played,omitempty"`
	// Seq is the last number given to a room_msg.
	Seq  int                 `json:"seq,omitempty"`
	Last protocol.RoomResult `json:"last,omitzero"`

	// Pairing and Round place a tournament's table in its bracket.
	Pairing int       `json:"match,omitempty"`
	Round   int       `json:"round,omitempty"`
	NoShow  time.Time `json:"noShow,omitzero"`

	Venue *Venue `json:"-"`

	stale      bool
	audienceAt time.Time // when changes among the watchers are to be told
}

// Player gives the member in a seat, or nil.
func (t *Table) Player(side int) *Member { return t.Venue.byID[t.Seats[side]] }

// Side gives a member's seat, or -1.
func (t *Table) Side(m *Member) int { return slices.Index(t.Seats[:], m.ID) }

func (t *Table) members(ids []string) []*Member {
	found := make([]*Member, 0, len(ids))
	for _, id := range ids {
		if id != "" {
			found = append(found, t.Venue.byID[id])
		}
	}
	return found
}

// Players gives those who are seated, the host first.
func (t *Table) Players() []*Member { return t.members(t.Seats[:]) }

// Audience gives the watchers.
func (t *Table) Audience() []*Member { return t.members(t.Watchers) }

// Tell sends a message to everyone at the table, the players first.
func (t *Table) Tell(m wire.Message) {
	line := t.Venue.Encode(m)
	t.Venue.SendLine(line, t.Players()...)
	t.Venue.SendLine(line, t.Audience()...)
}

func (t *Table) changed() { t.stale, t.Venue.dirty = true, true }

func (t *Table) seat(m *Member) {
	side := slices.Index(t.Seats[:], "")
	t.Seats[side], t.Ready[side] = m.ID, m.Bot
	m.Table, m.Seq, m.JustResumed = t, 0, false
	t.changed()
}

// AddWatcher adds one, and shows them nothing yet.
func (t *Table) AddWatcher(m *Member) {
	t.Watchers = append(t.Watchers, m.ID)
	m.Table = t
	t.audienceChanged()
}

// Watch adds watchers and shows them the table, and any match from its start.
func (t *Table) Watch(watchers ...*Member) {
	for _, m := range watchers {
		t.AddWatcher(m)
	}
	t.publishTo(watchers...)
	if t.Match != nil {
		t.Match.Runner.Show(watchers...)
	}
}

// Release takes a member away from the table. A match of theirs is over by now.
func (t *Table) Release(m *Member) {
	m.Table = nil
	switch t.Side(m) {
	case 0:
		t.Seats, t.Ready = [2]string{t.Seats[1]}, [2]bool{t.Ready[1]}
		t.changed()
	case 1:
		t.Seats[1], t.Ready[1] = "", false
		t.changed()
	default:
		t.Watchers = slices.DeleteFunc(t.Watchers, func(id string) bool { return id == m.ID })
		t.audienceChanged()
	}
}

func (t *Table) audienceChanged() {
	t.Venue.dirty = true
	if t.Venue.traits.AudienceDelay == 0 || len(t.Watchers) <= crowd {
		t.stale = true
	} else {
		t.audienceAt = Earliest(t.audienceAt, t.Venue.now.Add(t.Venue.traits.AudienceDelay))
	}
}

func (t *Table) settle() {
	if t.stale {
		t.publish()
	}
}

func (t *Table) publish() {
	t.stale, t.audienceAt = false, time.Time{}
	t.Tell(t.state())
}

// publishTo makes sure that some members get the state now, whether or not the
// rest need it.
func (t *Table) publishTo(members ...*Member) {
	if t.stale {
		t.publish()
	} else {
		t.Venue.Send(t.state(), members...)
	}
}

// Greet tells the table's state to a member who has resumed, unless that would
// give away a departure that is being kept back.
func (t *Table) Greet(m *Member) {
	t.stale = t.stale || t.Side(m) >= 0
	if r := t.Venue.Room; r == nil || !r.parting() {
		t.publishTo(m)
	}
}

// Stage is how far the table has got.
func (t *Table) Stage() protocol.Stage {
	switch {
	case t.Match != nil:
		return protocol.Battling
	case t.CanStart() != [2]bool{}:
		return protocol.Ready
	}
	return protocol.Waiting
}

func (t *Table) state() protocol.RoomState {
	v := t.Venue
	s := protocol.RoomState{
		Code: t.Code, Stage: t.Stage(), Intent: v.Intent, Profile: v.Profile, Rule: v.Profile.Rule, Owner: v.Owner,
		Players: []protocol.Seat{}, Spectators: []protocol.Person{}, MaxSpectators: v.MaxSpectators,
		Watching: len(t.Watchers), Settings: v.Settings, Last: t.Last,
	}
	if v.Tournament != nil {
		s.Owner = t.Seats[0]
	}
	if v.Queue != "" {
		s.Queue, s.Owner = v.Queue, ""
	}
	for side, m := range t.Players() {
		seat := protocol.Seat{Person: m.Person, Ready: t.CanStart()[side], Online: m.Online(), Role: protocol.RoleOf(side), PartyDigest: m.Digest}
		if v.Room != nil && !m.Online() && !v.Room.holds(m) {
			seat.HeldUntil = v.Stamp(m.left.Add(SeatHold))
		}
		s.Players = append(s.Players, seat)
	}
	for _, m := range t.members(t.Watchers[:min(len(t.Watchers), ListedSpectators)]) {
		s.Spectators = append(s.Spectators, m.Person)
	}
	if match := t.Match; match != nil {
		s.Match, s.Seed, s.Deadlines = match.Token, t.shownSeed(), match.Runner.Deadlines()
	} else if !t.NoShow.IsZero() {
		s.Deadlines = []protocol.Deadline{{Kind: protocol.DeadlineReady, At: v.Stamp(t.NoShow)}}
	}
	return s
}

func (t *Table) due() time.Time {
	if t.Match != nil {
		return Earliest(t.audienceAt, t.Match.Runner.Due())
	}
	return Earliest(t.audienceAt, t.NoShow)
}

func (t *Table) tick() {
	if t.Venue.Reached(t.audienceAt) {
		t.audienceAt, t.stale, t.Venue.stale = time.Time{}, true, true
	}
	switch {
	case t.Match != nil && t.Venue.Reached(t.Match.Runner.Due()):
		t.guard(t.Match.Runner.Tick)
	case t.Match == nil && t.Venue.Reached(t.NoShow):
		t.Venue.Tournament.noShow(t)
	}
}

// guard confines a panic in a match to that match, which is called off, so that
// it does not cost a whole tournament.
func (t *Table) guard(work func()) {
	if !t.Venue.shared.Guard(t.Venue.Code, work) && t.Match != nil {
		t.Finish(Result{Winner: Nobody, Ending: link.CalledOff})
	}
}

// Play runs a player's move in the match, under guard. What it sends may pass
// other venues' writes.
func (t *Table) Play(move func()) {
	t.Venue.out.Urgent = true
	t.guard(move)
}
