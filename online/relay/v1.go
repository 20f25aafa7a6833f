package relay

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/hall"
)

// Version 1's requests are turned into version 2's here. Halls word the answers.

const maxNameV1 = 10

type (
	hostV1 struct{}
	joinV1 struct {
		Code string `json:"code"`
	}
	hostTournamentV1 struct {
		entrantV1
		hall.V1Rule
		Participating *bool `json:"participating"`
	}
	joinTournamentV1 struct {
		entrantV1
		Code string `json:"code"`
	}
	startV1  struct{}
	resultV1 struct {
		Result string `json:"result"`
	}
)

func (hostV1) Type() string           { return "host" }
func (joinV1) Type() string           { return "join" }
func (hostTournamentV1) Type() string { return "host_tournament" }
func (joinTournamentV1) Type() string { return "join_tournament" }
func (startV1) Type() string          { return "start_tournament" }
func (resultV1) Type() string         { return "tournament_result" }

// entrantV1 describes a team that the players later swap between themselves.
type entrantV1 struct {
	Name     string `json:"name"`
	Size     int    `json:"partySize"`
	MinLevel int    `json:"partyMinLevel"`
	MaxLevel int    `json:"partyMaxLevel"`
}

// party gives a team that meets a rule exactly when the one described does.
func (e entrantV1) party() protocol.Party {
	var members []string
	for i := range min(e.Size, battle.MaxParty+1) {
		members = append(members, fmt.Sprintf(`{"level":%d}`, [2]int{e.MaxLevel, e.MinLevel}[min(i, 1)]))
	}
	return protocol.Party("[" + strings.Join(members, ",") + "]")
}

// relayOnly reports whether a type is one that only a relay may say.
func relayOnly(name string) bool {
	return strings.HasPrefix(name, "lobby_") || strings.HasPrefix(name, "room_") || strings.HasPrefix(name, "tour_") ||
		strings.HasPrefix(name, "tournament_") || slices.Contains([]string{
		"hosted", "paired", "join_error", "peer_gone", "bracket_update", "match_start", "match_start_spectate",
		"spectate", "upgrade_required", "goodbye", "resume",
	}, name)
}

// enterV1 runs a request to host or join as a new person, since version 1 has
// no hello. People are known by name, so one that is taken gets a number.
func (c *connection) enterV1(name string, taken []string, request func(hall.Visitor) error) error {
	r := c.relay
	if old := c.session.Load(); old != nil && r.world.Inside(old.ID) {
		return refusal(protocol.WrongStage)
	}
	name = cmp.Or(protocol.CleanASCII(name, maxNameV1), "Player")
	s := &session{Dialect: hall.V1, Person: protocol.Person{Name: name}}
	for n := 2; slices.Contains(taken, s.Name); n++ {
		number := strconv.Itoa(n)
		s.Name = name[:min(len(name), maxNameV1-len(number))] + number
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := c.begin(s); err != nil {
		return err
	}
	return request(c.visitor())
}

func (c *connection) hostV1(hostV1) error {
	return c.enterV1("", nil, func(v hall.Visitor) error {
		return c.relay.world.CreateRoom(v, protocol.RoomCreate{Public: new(false)})
	})
}

func (c *connection) joinV1(m joinV1) error {
	return c.enterV1("", nil, func(v hall.Visitor) error { return c.relay.world.JoinRoom(v, protocol.RoomJoin{Code: m.Code}) })
}

func (c *connection) hostTournamentV1(m hostTournamentV1) error {
	return c.enterV1(m.Name, nil, func(v hall.Visitor) error {
		return c.relay.world.CreateTour(v, protocol.TourCreate{
			Rule:    battle.Rule{PartySize: m.PartySize, MinLevel: m.V1Rule.MinLevel, MaxLevel: m.V1Rule.MaxLevel, ForceLevel: m.ForceLevel},
			Playing: m.Participating, Public: new(false), ShotClock: m.TurnLimit, Party: m.party(),
		})
	})
}

func (c *connection) joinTournamentV1(m joinTournamentV1) error {
	_, taken := c.relay.world.V1Terms(m.Code)
	return c.enterV1(m.Name, taken, func(v hall.Visitor) error {
		return c.relay.world.JoinTour(v, protocol.TourJoin{Code: m.Code, Party: m.party()})
	})
}

func startTournamentV1(c hall.Caller, _ startV1) error { return c.Start(protocol.TourStart{}) }

func reportV1(c hall.Caller, m resultV1) error {
	return c.Report(protocol.RoomReport{Result: m.Result})
}

func (c *connection) forwardV1(line []byte) error {
	return as(hall.Seated, hall.Caller.Say)(c, protocol.RoomMsg{Msg: slices.Clone(line)})
}

// refusalV1 words a refusal of the request called name, which was line.
func (c *connection) refusalV1(name string, line []byte, refused protocol.Refusal) hall.V1Message {
	answer := hall.V1Message{Name: "join_error", Reason: refused.Reason}
	switch refused.Reason {
	case protocol.TourNotFound:
		answer.Reason = protocol.NotFound
	case protocol.TourStarted:
		answer.Reason = "already_started"
	case protocol.TourFull:
		answer.Reason = protocol.Full
	}
	switch name {
	case hostTournamentV1{}.Type():
		answer.Name = "tournament_host_error"
		answer.V1Rule, _ = wire.Decode[hall.V1Rule](line)
	case joinTournamentV1{}.Type():
		answer.Name = "tournament_join_error"
		answer.V1Rule, _ = c.relay.world.V1Terms(refused.Code)
	}
	return answer
}
