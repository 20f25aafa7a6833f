package venue

import (
	"cmp"
	"math"
	"slices"

	"linklings/battle"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// A quick room is one that a queue made. It is nobody's to close, and its seats
// are for those who were paired.

// QuickMatch is what a quick room is made from.
type QuickMatch struct {
	Queue   protocol.Queue
	Profile battle.Profile
	// Players are two people, or one who is to meet Bot.
	Players []QuickPlayer
	Bot     QuickBot
	// Writes are stored in one transaction with the room.
	Writes []store.Write
}

// QuickPlayer is someone from a queue. Team is nil if they are to be dealt one.
type QuickPlayer struct {
	Visitor
	Team protocol.Party
}

// QuickBot is the opponent of someone who has found no other.
type QuickBot struct {
	Name     string
	Strength protocol.Strength
}

// NewQuickRoom is NewRoom for a quick room, whose battle starts as it opens.
func NewQuickRoom(shared *Shared, host Host, match QuickMatch) (v *Venue, open func(), err error) {
	first, withBot := match.Players[0].Visitor, len(match.Players) == 1
	v = &Venue{Intent: protocol.Battle, Room: &Room{}, Queue: match.Queue, Profile: match.Profile, Public: !withBot}
	terms, err := first.Dialect.RoomTerms(protocol.RoomCreate{})
	if err != nil {
		return nil, nil, err
	}
	v.Settings = terms.Settings
	if err := v.prepare(shared, host, first, nil); err != nil {
		return nil, nil, err
	}
	var seated []*Member
	for _, player := range match.Players {
		m := newMember(player.Visitor, true).claiming(v.Profile)
		m.Team = player.Team
		seated = append(seated, m)
	}
	if withBot {
		if shared.Bots.Load() >= int64(shared.MaxBots) {
			return nil, nil, refusal(protocol.RelayFull)
		}
		person := protocol.Person{ID: NewID(), Name: cmp.Or(protocol.CleanName(match.Bot.Name), "Bot"), Bot: true}
		seated = append(seated, &Member{Person: person, Playing: true, Strength: match.Bot.Strength})
	}
	return v, func() {
		v.Write(match.Writes...)
		v.active, v.Tables = v.now, []*Table{{Code: v.Code, Venue: v}}
		for _, m := range seated {
			if m.Team == nil {
				m.Team = v.dealTeam()
			}
			v.Room.admit(m)
		}
		t := v.Room.table()
		t.Ready = [2]bool{true, true}
		t.StartIfReady()
	}, nil
}

// dealer is nil if an upgrade has changed the edition since the room was made.
func (v *Venue) dealer() *battle.Dealer { return v.shared.Dealers[v.Profile.Fingerprint] }

// dealTeam takes nothing from the players, and nothing that a replay shows.
func (v *Venue) dealTeam() protocol.Party {
	return protocol.PackParty(v.dealer().SecretTeam(func() int { return int(randomBelow(math.MaxInt32)) }))
}

// askForRematch answers room_ready in a quick room. Teams that were dealt are
// dealt anew, and one that was brought stays.
func (c Caller) askForRematch() error {
	v, t := c.v, c.m.Table
	dealt := v.Queue == protocol.RandomTeams
	if len(t.Players()) < 2 || v.dealer() == nil || !dealt && c.m.Team == nil {
		return refusal(protocol.WrongStage)
	}
	for _, m := range t.Players() {
		if m.Bot || m == c.m && dealt {
			v.setTeam(m, v.dealTeam())
		}
	}
	t.Ready[t.Side(c.m)] = true
	t.changed()
	t.StartIfReady()
	return nil
}

// deserted reports a quick room with no person left in a seat.
func (r *Room) deserted() bool {
	return r.Venue.Queue != "" && !slices.ContainsFunc(r.table().Players(), func(m *Member) bool { return !m.Bot })
}

// LeaveQuickRoom lets someone go who is about to search again. It refuses if that would lose them a battle against a person.
func (v *Venue) LeaveQuickRoom(id string) error {
	m := v.present(id)
	switch {
	case m == nil:
		return nil
	case v.Queue == "", m.inMatch() && !m.Table.Player(1-m.Table.Side(m)).Bot:
		return refusal(protocol.AlreadyInRoom)
	}
	return Caller{v, m}.LeaveRoom(protocol.RoomLeave{})
}
