// Package protocol declares every message between a relay and its clients, and
// the invite that leads to a relay. docs/protocol.md tells how they fit
// together.
//
// A client that lists [FeatureViews] in its hello is a refereed client, as
// Linklings is. Any other is a classic client, which speaks plain protocol v2.
// The two never share a room, a tournament or a lobby. A comment says
// "refereed" or "classic" where only one kind uses a field or a message.
//
// One request's answers come before the next one's. Any request may be answered
// by a [Refusal] instead, which changes nothing.
package protocol

import (
	"bytes"
	"encoding/json"
	"strings"
	"time"

	"linklings/battle"
	"linklings/link/wire"
)

// FeatureViews asks for battles that the relay runs, their clocks, match tokens,
// paging, bracket deltas, and every tournament format.
const FeatureViews = "views"

// Time is in milliseconds on the relay's clock, which Welcome.ServerTime reads.
// For refereed clients it is Unix time; for classic ones it stays under 2^31.
type Time int64

// lastTime is in the year 2200.
const lastTime Time = 7258118400000

// Wall gives a refereed client's Time as a moment.
func (t Time) Wall() time.Time { return time.UnixMilli(int64(t)) }

// CodeAlphabet is what a code is made of; it leaves out look-alikes.
const CodeAlphabet = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"

// The lengths of codes.
const (
	CodeLength       = 6
	ReplayCodeLength = 10
)

// CleanCode gives a code as the relay spells it, and whether it is one.
func CleanCode(typed string) (string, bool) {
	code := strings.ToUpper(strings.TrimSpace(typed))
	return code, len(code) == CodeLength && strings.Trim(code, CodeAlphabet) == ""
}

// Intent is what a room, a tournament or an advert is for.
type Intent string

// The intents.
const (
	Battle     Intent = "battle"
	Trade      Intent = "trade"
	Tournament Intent = "tournament"
)

// Role is a part in a room or tournament.
type Role string

// A joiner asks to be a Player or a Spectator. In a match, a player is the Host
// (side 0) or the Guest (side 1).
const (
	Player    Role = "player"
	Spectator Role = "spectator"
	Host      Role = "host"
	Guest     Role = "guest"
)

// RoleOf gives the role of side 0 or 1.
func RoleOf(side int) Role { return [2]Role{Host, Guest}[side] }

// Side gives 0 for Host and 1 for Guest.
func (r Role) Side() (side int, ok bool) {
	if r == Guest {
		return 1, true
	}
	return 0, r == Host
}

// Stage is how far a room or tournament has got.
type Stage string

// The stages of a room, then those of a tournament.
const (
	Waiting  Stage = "waiting"
	Ready    Stage = "ready" // one player is ready
	Battling Stage = "battling"

	Registering Stage = "registering"
	CheckingIn  Stage = "checkin" // refereed
	Running     Stage = "running"
	Finished    Stage = "finished"
)

// Person is what everyone may know of someone.
type Person struct {
	ID       string `json:"id" wire:"max=40"`
	Name     string `json:"name" wire:"max=128"`
	Verified bool   `json:"verified"`
	// Bot marks a seat that the relay plays itself. Refereed.
	Bot bool `json:"bot,omitempty"`
}

// Party is a team as it was sent. A refereed client's is a list of
// battle.Creature; a classic client's is passed on byte for byte.
type Party = json.RawMessage

// PackParty gives a team's wire form.
func PackParty(team []battle.Creature) Party { return pack(append([]battle.Creature{}, team...)) }

// pack gives plain data as JSON, with its text left as it is.
func pack[T any](data T) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(data) // plain data always encodes
	return bytes.TrimSpace(out.Bytes())
}

// UnpackParty reads a refereed party. It checks shape, not legality.
func UnpackParty(party Party) ([]battle.Creature, error) {
	return wire.Decode[[]battle.Creature](party)
}

// FromRelay is every message that a relay sends to a protocol v2 client.
func FromRelay() wire.Set {
	return wire.NewSet(
		Ping{}, Pong{}, Welcome{}, Refusal{}, UpgradeRequired{}, Goodbye{},
		LobbyList{}, LobbyDelta{}, CodeInfo{}, Scheduled{}, QueueState{},
		RoomState{}, MatchStart{}, MatchStartSpectate{}, RoomMsg{}, RoomReplay{}, RoomClock{}, BattleStep{}, DrawOffers{},
		RoomDeadline{}, RoomEmote{}, RoomCard{}, RoomResult{}, RoomClosed{},
		TourState{}, TourDelta{}, TourCodes{}, TourMatch{}, TourMatchSpectate{}, TourBye{},
		TourDeadline{}, TourOver{}, TourClosed{}, TourReadmitted{}, TourSummons{}, TourPlaceLost{},
		Renamed{}, Account{}, LadderPage{}, Career{}, RatingChange{}, PastEvents{}, PastEvent{},
		DatasetStored{}, CartStored{}, CartOffer{}, CartPart{}, ReplayPart{}, TradeOutcome{}, TradeAsk{}, TradeTell{},
		ChatLog{}, ChatLine{}, PeoplePage{}, Challenged{}, ChallengeDeclined{}, IgnoreList{}, SanctionList{}, Sanction{},
	)
}
