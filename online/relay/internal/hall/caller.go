package hall

import (
	"cmp"
	"errors"
	"slices"

	"linklings/online/protocol"
)

// Standing is where someone must be to make a request.
type Standing int

// The standings.
const (
	AtTable   Standing = iota // in a room, or in one of a tournament's
	InHall                    // in a room or a tournament
	Seated                    // playing at a table
	Owner                     // of a room or a tournament
	RoomOwner                 // of a room
	InTour
	Organiser
)

// Caller is a member whose standing has been checked. Its methods are the
// requests; each checks state and then eligibility before it changes anything.
type Caller struct {
	h *Hall
	m *member
}

// Act runs a request in the hall that a person is in.
func (w *World) Act(id string, needs Standing, request func(Caller) error) error {
	err := w.visit(id, func(h *Hall, m *member) error {
		if err := h.authorise(m, needs); err != nil {
			return err
		}
		h.active = h.now
		return request(Caller{h, m})
	})
	switch {
	case !errors.Is(err, errGone):
		return err
	case needs == InTour || needs == Organiser:
		return refusal(protocol.TourNotFound)
	}
	return refusal(protocol.WrongStage)
}

func (h *Hall) authorise(m *member, needs Standing) error {
	var placed bool
	switch needs {
	case InHall, Owner:
		placed = true
	case AtTable:
		placed = m.table != nil
	case Seated:
		placed = m.table != nil && m.table.side(m) >= 0
	case RoomOwner:
		// A classic client in the first seat closes the room as it leaves, even
		// another's, and would show the refusal.
		placed = h.Room != nil && (h.Owner == m.ID || h.Dialect != Classic || m.table.side(m) != 0)
	case InTour, Organiser:
		placed = h.Tour != nil
	}
	if !placed {
		return errGone
	}
	if (needs == Owner || needs == RoomOwner || needs == Organiser) && h.Owner != m.ID {
		return refusal(protocol.NotCreator)
	}
	return nil
}

// Ready answers room_ready.
func (c Caller) Ready(request protocol.RoomReady) error {
	h, t := c.h, c.m.table
	if t.Game != nil || h.Room != nil && h.Room.parting() {
		return refusal(protocol.WrongStage)
	}
	needsTeam := h.Room != nil && (h.Dialect != Refereed || h.Intent != protocol.Trade)
	ready := !needsTeam || !emptyParty(request.Party)
	digest := ""
	if ready && needsTeam {
		team, err := h.checkParty(request.Party)
		if err != nil {
			return err
		}
		h.setTeam(c.m, team)
		digest = protocol.CleanASCII(request.PartyDigest, 64)
	}
	c.m.Digest, c.m.Ending = digest, notice{}
	t.Ready[t.side(c.m)] = ready
	t.changed()
	t.startIfReady()
	return nil
}

// LeaveRoom answers room_leave. A tournament's player keeps the seat, since
// only the tournament can take it away, but loses the game.
func (c Caller) LeaveRoom(protocol.RoomLeave) error {
	switch t := c.m.table; {
	case c.h.Room != nil:
		if c.h.Dialect == Refereed && c.h.Intent == protocol.Trade {
			t.concede(c.m, protocol.HowForfeit) // while they can still be told that the round is off
		}
		c.h.expel(c.m, protocol.HowForfeit, nil)
	case t.side(c.m) >= 0:
		t.concede(c.m, protocol.HowForfeit)
	default:
		t.release(c.m)
		c.m.Unattached = true
	}
	return nil
}

// Say answers room_msg. What it does not pass on, it drops without a word.
func (c Caller) Say(request protocol.RoomMsg) error {
	h, m, t := c.h, c.m, c.m.table
	side := t.side(m)
	if side < 0 {
		return nil
	}
	if h.Dialect == V1 {
		request.Seq = m.Seq + 1
	}
	refereed := h.Dialect == Refereed
	switch {
	case refereed && (t.Game == nil || request.Match != t.Game.Token):
		return nil
	case request.Seq <= m.Seq || request.Seq > m.Seq+1 && (refereed || m.inOrder):
		return nil
	}
	// A discarded message is counted too, or a resume would send it again.
	m.Seq, m.inOrder = request.Seq, false
	if t.Game != nil && replayable(request.Msg) {
		h.out.urgent = true
		t.guard(func() { t.Game.judge.take(side, request.Msg) })
	}
	return nil
}

// Report answers room_report.
func (c Caller) Report(request protocol.RoomReport) error {
	if !slices.Contains([]string{protocol.Win, protocol.Lose, protocol.Draw}, request.Result) {
		return nil
	}
	if c.m.stopped { // it is for that battle, whatever is on now
		c.m.stopped = false
		return nil
	}
	t := c.m.table
	if t != nil && t.Game != nil && t.side(c.m) >= 0 && (request.Match == t.Game.Token || c.h.Dialect == V1) {
		if side := t.side(c.m); t.Game.Reports[side] == "" {
			t.Game.Reports[side], c.h.dirty = request.Result, true
			t.Game.judge.reported(side)
		}
	} else if record := c.m.record; record != nil && record.Token == request.Match {
		c.h.amend(record, c.m, request.Result)
	}
	return nil
}

// Forfeit answers forfeit.
func (c Caller) Forfeit(request protocol.Forfeit) error {
	t := c.m.table
	if t.Game != nil && (request.Match == t.Game.Token || request.Match == "" && c.h.Dialect != Refereed) {
		t.concede(c.m, protocol.HowForfeit)
	}
	return nil
}

// Emote answers room_emote.
func (c Caller) Emote(request protocol.RoomEmote) error {
	if !slices.Contains(protocol.Emotes(), request.Emote) {
		return refusal(protocol.BadRequest)
	}
	c.m.table.tell(protocol.RoomEmote{Emote: request.Emote, From: c.m.ID})
	return nil
}

// AddBot answers add_bot.
func (c Caller) AddBot(request protocol.AddBot) error {
	if c.h.Intent == protocol.Trade {
		return refusal(protocol.WrongStage)
	}
	team, err := c.h.checkParty(request.Party)
	if err != nil {
		return err
	}
	if c.h.world.bots.Load() >= int64(c.h.world.MaxBots) {
		return refusal(protocol.RelayFull)
	}
	name := cmp.Or(protocol.CleanName(request.Name), "Bot")
	return c.h.venue.addBot(&member{Person: protocol.Person{ID: NewID(), Name: name, Bot: true}, Playing: true, team: team})
}

// target finds another member for the caller to act on.
func (c Caller) target(id string) (*member, error) {
	m := c.h.byID[id]
	if m == nil || m.Gone || m == c.m {
		return nil, refusal(protocol.NotFound)
	}
	return m, nil
}
