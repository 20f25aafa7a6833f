package hall

import (
	"slices"
	"time"

	"linklings/link/wire"
	"linklings/online/protocol"
)

// audienceDelay gathers the comings and goings of a crowd into one update.
const audienceDelay = time.Second

// table is two seats and those who watch them. To a client it is a room.
type table struct {
	Code     string    `json:"code"`
	Seats    [2]string `json:"seats"` // the host's is filled first
	Ready    [2]bool   `json:"ready"`
	Watchers []string  `json:"watchers,omitempty"`
	Game     *game     `json:"game,omitempty"`
	Played   int       `json:"played,omitempty"`
	// Seq is the last number given to a message. A classic client never resets
	// its own, so there it runs for the table's life.
	Seq  int                 `json:"seq,omitempty"`
	Last protocol.RoomResult `json:"last,omitzero"`

	// Match and Round place a tournament's table in its bracket.
	Match  int       `json:"match,omitempty"`
	Round  int       `json:"round,omitempty"`
	NoShow time.Time `json:"noShow,omitzero"`

	h          *Hall
	stale      bool
	audienceAt time.Time // when changes among the watchers are to be told
}

func (t *table) player(side int) *member { return t.h.byID[t.Seats[side]] }

// side gives a member's seat, or -1.
func (t *table) side(m *member) int { return slices.Index(t.Seats[:], m.ID) }

func (t *table) members(ids []string) []*member {
	found := make([]*member, 0, len(ids))
	for _, id := range ids {
		if id != "" {
			found = append(found, t.h.byID[id])
		}
	}
	return found
}

func (t *table) players() []*member  { return t.members(t.Seats[:]) }
func (t *table) audience() []*member { return t.members(t.Watchers) }

// tell sends a message to everyone at the table, the players first.
func (t *table) tell(m wire.Message) {
	line := t.h.encode(m)
	t.h.sendLine(line, t.players()...)
	t.h.sendLine(line, t.audience()...)
}

func (t *table) changed() { t.stale, t.h.dirty = true, true }

func (t *table) seat(m *member) {
	side := slices.Index(t.Seats[:], "")
	t.Seats[side], t.Ready[side] = m.ID, m.Bot
	m.table, m.Seq, m.inOrder = t, 0, false
	t.changed()
}

func (t *table) addWatcher(m *member) {
	t.Watchers = append(t.Watchers, m.ID)
	m.table = t
	t.audienceChanged()
}

// watch adds watchers and shows them the table, and any game from its start.
func (t *table) watch(watchers ...*member) {
	for _, m := range watchers {
		t.addWatcher(m)
	}
	t.publishTo(watchers...)
	if t.Game != nil {
		t.h.send(t.spectate(), watchers...)
		t.replay(0, false, watchers...)
		t.Game.judge.brief(watchers...)
	}
}

// release takes a member away from the table. A game of theirs is over by now.
func (t *table) release(m *member) {
	m.table = nil
	switch t.side(m) {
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

func (t *table) audienceChanged() {
	t.h.dirty = true
	if t.h.Dialect != Refereed || len(t.Watchers) <= crowd {
		t.stale = true
	} else {
		t.audienceAt = earliest(t.audienceAt, t.h.now.Add(audienceDelay))
	}
}

func (t *table) settle() {
	if t.stale {
		t.publish()
	}
}

func (t *table) publish() {
	t.stale, t.audienceAt = false, time.Time{}
	t.tell(t.state())
}

// publishTo makes sure that some members get the state now, whether or not the
// rest need it.
func (t *table) publishTo(members ...*member) {
	if t.stale {
		t.publish()
	} else {
		t.h.send(t.state(), members...)
	}
}

func (t *table) stage() protocol.Stage {
	switch {
	case t.Game != nil:
		return protocol.Battling
	case t.ready() != [2]bool{}:
		return protocol.Ready
	}
	return protocol.Waiting
}

func (t *table) state() protocol.RoomState {
	h := t.h
	s := protocol.RoomState{
		Code: t.Code, Stage: t.stage(), Intent: h.Intent, Profile: h.Profile, Rule: h.Profile.Rule, Owner: h.Owner,
		Players: []protocol.Seat{}, Spectators: []protocol.Person{}, MaxSpectators: h.MaxSpectators,
	}
	if h.Tour != nil {
		s.Owner = t.Seats[0]
	}
	for side, m := range t.players() {
		seat := protocol.Seat{Person: m.Person, Ready: t.ready()[side], Online: m.online(), Role: protocol.RoleOf(side), PartyDigest: m.Digest}
		if h.Dialect == Refereed && h.Room != nil && !m.online() && !h.Room.holds(m) {
			seat.HeldUntil = h.stamp(m.left.Add(SeatHold))
		}
		s.Players = append(s.Players, seat)
	}
	for _, m := range t.members(t.Watchers[:min(len(t.Watchers), listedSpectators)]) {
		s.Spectators = append(s.Spectators, m.Person)
	}
	if g := t.Game; g != nil {
		s.Match, s.Seed = g.Token, g.Seed
		if g.Umpire != nil && !g.Umpire.Grace.IsZero() {
			s.Deadlines = []protocol.Deadline{{Kind: protocol.DeadlineResult, At: h.stamp(g.Umpire.Grace)}}
		}
	} else if !t.NoShow.IsZero() {
		s.Deadlines = []protocol.Deadline{{Kind: protocol.DeadlineReady, At: h.stamp(t.NoShow)}}
	}
	if h.Dialect == Refereed {
		s.Watching, s.Settings, s.Last = len(t.Watchers), h.Settings, t.Last
	}
	return s
}

func (t *table) due() time.Time {
	if t.Game != nil {
		return earliest(t.audienceAt, t.Game.judge.due())
	}
	return earliest(t.audienceAt, t.NoShow)
}

func (t *table) tick() {
	if t.h.reached(t.audienceAt) {
		t.audienceAt, t.stale, t.h.stale = time.Time{}, true, true
	}
	switch {
	case t.Game != nil && t.h.reached(t.Game.judge.due()):
		t.guard(t.Game.judge.tick)
	case t.Game == nil && t.h.reached(t.NoShow):
		t.h.Tour.noShow(t)
	}
}

// guard confines a panic in a game to that game, which is called off, so that
// it does not cost a whole tournament.
func (t *table) guard(work func()) {
	if !t.h.guard(work) && t.Game != nil {
		t.finish(verdict{winner: nobody, how: protocol.HowClosed})
	}
}
