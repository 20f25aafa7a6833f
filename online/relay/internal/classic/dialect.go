// Package classic is the relay's dialect for clients that speak plain protocol
// v2. They play battles and trades between themselves, in lockstep, on data that
// the relay does not have. So the relay passes their messages on, and decides a
// battle by what they report.
package classic

import (
	"math"
	"slices"
	"strings"
	"time"

	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// Name is what the dialect is stored as.
const Name = "classic"

// Dialect implements venue.Dialect, and the relay's and the lobby's parts of one.
type Dialect struct {
	// Started gives the wall time at which the relay started.
	Started func() time.Time
}

// Name implements venue.Dialect.
func (*Dialect) Name() string { return Name }

// Traits implements venue.Dialect.
func (*Dialect) Traits() venue.Traits {
	return venue.Traits{
		RoomIdle: 10 * time.Minute, TournamentIdle: time.Hour, MaxSpectators: venue.ListedSpectators,
		StartsWhileAway: true, TradesNeedTeams: true, UnnamedForfeits: true,
		StoresFarewells: true, HostAlwaysCloses: true, StandInsClose: true, ConfusesRoomWithTournament: true,
	}
}

// Syntax is lenient, since these clients write JSON from Lua's values.
func (*Dialect) Syntax() wire.Syntax { return wire.Lenient }

// Encode implements venue.Dialect.
func (*Dialect) Encode(message wire.Message) []byte {
	switch m := message.(type) {
	case protocol.Welcome:
		m.Queues = protocol.QueueTerms{}
		m.Features, m.HTTPSPort, m.Decider, m.Inside = nil, 0, "", ""
		message = m
	case protocol.Refusal:
		m.Request, m.Key, m.Args = "", "", nil
		message = m
	case protocol.RoomState:
		m.Watching, m.Settings, m.Last = 0, protocol.Settings{}, protocol.RoomResult{}
		m.Players = slices.Clone(m.Players)
		for i := range m.Players {
			m.Players[i].HeldUntil = 0
		}
		message = m
	}
	return wire.MustEncode(message)
}

// Stamp counts from an hour before the relay started, and stays under 2^31.
func (d *Dialect) Stamp(wall time.Time) protocol.Time {
	origin := d.Started().Add(-time.Hour)
	return protocol.Time(max(wall.Sub(origin).Milliseconds(), 0) % math.MaxInt32)
}

// CleanName keeps to ASCII.
func (*Dialect) CleanName(name string) string {
	name = protocol.CleanASCII(name, protocol.MaxName)
	if strings.Trim(name, "? ") == "" {
		return ""
	}
	return name
}

// CleanNote keeps to ASCII.
func (*Dialect) CleanNote(note string) string { return protocol.CleanASCII(note, protocol.MaxNote) }

// RoomTerms implements venue.Dialect.
func (*Dialect) RoomTerms(request protocol.RoomCreate) (protocol.RoomCreate, error) {
	request.Settings, request.For, request.Cart = protocol.Settings{}, "", protocol.LeftCart{}
	return request, nil
}

// TournamentTerms implements venue.Dialect.
func (*Dialect) TournamentTerms(request protocol.TourCreate) (protocol.TourCreate, error) {
	request.Settings, request.Cart = protocol.Settings{}, protocol.LeftCart{}
	return request, nil
}

// Prepare has only a stored venue to check.
func (*Dialect) Prepare(v *venue.Venue) error {
	return venue.Require(!slices.ContainsFunc(v.Members, func(m *venue.Member) bool { return m.Bot }), "a member")
}

// Upgrade lets a client of any engine in.
func (*Dialect) Upgrade(string, []string) (upgrade protocol.UpgradeRequired, needed bool) {
	return upgrade, false
}

// PingSlack is none, since it is the relay that pings.
func (*Dialect) PingSlack() time.Duration { return 0 }

// Unreadable answers only a request that holds a profile, and drops the rest.
func (*Dialect) Unreadable(hasProfile bool) (reason protocol.Reason, answered bool) {
	return protocol.BadProfile, hasProfile
}

// Tells leaves out the refusal of what these clients send from habit, since they show every one.
func (*Dialect) Tells(reason protocol.Reason) bool { return reason != protocol.WrongStage }
