package venue

import (
	"bytes"
	"cmp"
	"slices"

	"linklings/link"
	"linklings/online/protocol"
)

// Standing is where someone must be to make a request.
type Standing int

// The standings.
const (
	AtTable   Standing = iota // in a room, or in one of a tournament's
	InVenue                   // in a room or a tournament
	Seated                    // playing at a table
	Owner                     // of a room, or an Organiser
	RoomOwner                 // of a room
	InTournament
	Organiser     // or a co-organiser
	HeadOrganiser // and no co-organiser
)

// Caller is a member whose standing has been checked. Its methods are the
// requests; each checks state and then eligibility before it changes anything.
type Caller struct {
	v *Venue
	m *Member
}

// Act runs a member's request, if they have the standing that it needs.
func (v *Venue) Act(id string, needs Standing, request func(Caller) error) error {
	m := v.present(id)
	if m == nil {
		return ErrGone
	}
	if err := v.authorise(m, needs); err != nil {
		return err
	}
	v.active = v.now
	return request(Caller{v, m})
}

// Absence gives the refusal for someone who is not where a standing needs them.
func (s Standing) Absence() protocol.Refusal {
	if s == InTournament || s == Organiser || s == HeadOrganiser {
		return refusal(protocol.TourNotFound)
	}
	return refusal(protocol.WrongStage)
}

// Venue is where the caller is.
func (c Caller) Venue() *Venue { return c.v }

// Member is who the caller is.
func (c Caller) Member() *Member { return c.m }

// present finds a member who has not left, or gives nil.
func (v *Venue) present(id string) *Member {
	if m := v.byID[id]; m != nil && !m.Gone {
		return m
	}
	return nil
}

func (v *Venue) authorise(m *Member, needs Standing) error {
	var placed bool
	switch needs {
	case InVenue, Owner:
		placed = true
	case AtTable:
		placed = m.Table != nil
	case Seated:
		placed = m.Seated()
	case RoomOwner:
		placed = v.Room != nil && (v.Owner == m.ID || !v.traits.HostAlwaysCloses || m.Table.Side(m) != 0)
	case InTournament, Organiser, HeadOrganiser:
		placed = v.Tournament != nil
	}
	if !placed {
		return ErrGone
	}
	allowed := true
	switch needs {
	case Owner, Organiser:
		allowed = v.Organises(m) && v.Queue == ""
	case RoomOwner, HeadOrganiser:
		allowed = v.Owner == m.ID && v.Queue == ""
	}
	if !allowed {
		return refusal(protocol.NotCreator)
	}
	return nil
}

// Ready answers room_ready.
func (c Caller) Ready(request protocol.RoomReady) error {
	v, t := c.v, c.m.Table
	if t.Match != nil || v.Room != nil && v.Room.parting() {
		return refusal(protocol.WrongStage)
	}
	if v.Queue != "" {
		return c.askForRematch()
	}
	ready, digest := true, ""
	if v.Room != nil && v.needsTeams() {
		team, err := v.dialect.CheckParty(v, request.Party)
		if err != nil {
			return err
		}
		ready = team != nil
		if ready {
			digest = protocol.CleanASCII(request.PartyDigest, 64)
		}
		if ready && !bytes.Equal(team, c.m.Team) { // a rematch mostly brings the team that is stored
			v.setTeam(c.m, team)
		}
	}
	c.m.Digest, c.m.LastResult = digest, Notice{}
	t.Ready[t.Side(c.m)] = ready
	t.changed()
	t.StartIfReady()
	return nil
}

// LeaveRoom answers room_leave. A tournament's player keeps the seat, since
// only the tournament can take it away, but loses the match.
func (c Caller) LeaveRoom(protocol.RoomLeave) error {
	switch t := c.m.Table; {
	case c.v.Room != nil:
		if c.v.Intent == protocol.Trade && c.v.Room.departureDelay(c.m) == 0 {
			t.Concede(c.m, link.Forfeit) // while they can still be told that the round is off
		}
		c.v.Expel(c.m, link.Forfeit, nil)
	case t.Side(c.m) >= 0:
		t.Concede(c.m, link.Forfeit)
	default:
		t.Release(c.m)
		c.m.Unattached = true
	}
	return nil
}

// Say answers room_msg. What it does not pass on, it drops without a word.
func (c Caller) Say(request protocol.RoomMsg) error {
	if c.m.Seated() {
		c.v.dialect.Say(c.m.Table, c.m, request)
	}
	return nil
}

// Report answers room_report.
func (c Caller) Report(request protocol.RoomReport) error {
	if !slices.Contains([]string{protocol.Win, protocol.Lose, protocol.Draw}, request.Result) {
		return nil
	}
	t := c.m.Table
	if c.m.inMatch() && !t.Match.Runner.RelayRun() && request.Match == t.Match.Token {
		if side := t.Side(c.m); t.Match.Reports[side] == "" {
			t.Match.Reports[side], c.v.dirty = request.Result, true
			t.Match.Runner.Reported(side)
		}
	}
	return nil
}

// Forfeit answers forfeit.
func (c Caller) Forfeit(request protocol.Forfeit) error {
	t := c.m.Table
	if t.Match != nil && (request.Match == t.Match.Token || request.Match == "" && c.v.traits.UnnamedForfeits) {
		t.Concede(c.m, link.Forfeit)
	}
	return nil
}

// Emote answers room_emote.
func (c Caller) Emote(request protocol.RoomEmote) error {
	if !slices.Contains(protocol.Emotes(), request.Emote) {
		return refusal(protocol.BadRequest)
	}
	c.remark(protocol.RoomEmote{Emote: request.Emote, From: c.m.ID})
	return nil
}

// AddBot answers add_bot.
func (c Caller) AddBot(request protocol.AddBot) error {
	if c.v.Intent == protocol.Trade {
		return refusal(protocol.WrongStage)
	}
	if request.Strength != "" && !slices.Contains(protocol.Strengths(), request.Strength) {
		return protocol.Refusal{Reason: protocol.BadRequest, Detail: "strength must be novice, skilled or master"}
	}
	team, err := c.v.checkParty(request.Party)
	if err != nil {
		return err
	}
	if c.v.shared.Bots.Load() >= int64(c.v.shared.MaxBots) {
		return refusal(protocol.RelayFull)
	}
	name := cmp.Or(protocol.CleanName(request.Name), "Bot")
	return c.v.kind.addBot(&Member{Person: protocol.Person{ID: NewID(), Name: name, Bot: true}, Playing: true, Strength: request.Strength, Team: team})
}

// target finds another member for the caller to act on.
func (c Caller) target(id string) (*Member, error) {
	m := c.v.byID[id]
	if m == nil || m == c.m || m.Gone && !m.Held {
		return nil, refusal(protocol.NotFound)
	}
	return m, nil
}
