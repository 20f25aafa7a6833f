package protocol

import (
	"encoding/json"

	"linklings/battle"
	"linklings/link"
)

// MatchStart starts a player's battle or trade, after the RoomState that says
// Battling. A resume repeats it; ignore one for the match in hand.
type MatchStart struct {
	Role    Role        `json:"role" wire:"required,max=16"`
	Match   string      `json:"match" wire:"required,max=40"`
	Code    string      `json:"code" wire:"max=6"`
	Seed    int         `json:"seed,omitempty"` // classic
	Ruleset string      `json:"ruleset" wire:"max=64"`
	Rule    battle.Rule `json:"rule"`

	HostName  string `json:"hostName" wire:"max=128"`
	GuestName string `json:"guestName" wire:"max=128"`
	// Parties are classic. A spectator gets both.
	HostParty  Party `json:"hostParty,omitempty"`
	GuestParty Party `json:"guestParty,omitempty"`

	PeerName   string `json:"peerName,omitempty" wire:"max=128"`
	TheirParty Party  `json:"theirParty,omitempty"` // classic
	// DrawsFrom is the first step in which a player may offer a draw, if they may at all.
	DrawsFrom int `json:"drawsFrom,omitempty" wire:"min=0"`
}

// MatchStartSpectate starts a spectator watching. Its role is Spectator.
type MatchStartSpectate MatchStart

// RoomMsg carries one message of a trade, or of a classic battle, from a seated
// player while Battling, to everyone else in the room.
//
// In a refereed room both counters start from 1 in each match. The relay takes
// only the next Seq of the live Match and drops the rest without a word. It
// passes on only what is in turn.
type RoomMsg struct {
	// Seq is, going up, the sender's own count, and going down, the room's.
	Seq int `json:"seq" wire:"min=0"`
	// ClientSeq is, going down, the sender's count.
	ClientSeq int `json:"clientSeq,omitempty"`
	// Side is, going down, the sender. Classic players are not told.
	Side  Role            `json:"side,omitempty" wire:"max=16"`
	Match string          `json:"match,omitempty" wire:"max=40"` // refereed
	Msg   json.RawMessage `json:"msg" wire:"required"`
}

// RoomAck is sent by classic clients, and means nothing to the relay.
type RoomAck struct{}

// RoomReplay is the traffic that a client missed. A long one comes in parts.
type RoomReplay struct {
	From int `json:"from"`
	// YourSeq, on a player's last part, is the highest Seq taken from them. Send
	// everything above it again.
	YourSeq *int      `json:"yourSeq,omitempty"`
	Msgs    []RoomMsg `json:"msgs" wire:"max=512"`
	Match   string    `json:"match,omitempty" wire:"max=40"` // refereed
	More    bool      `json:"more,omitempty"`                // refereed: not the last part
}

// RoomReport is a player's own view of the result. It decides classic matches.
type RoomReport struct {
	Match  string `json:"match" wire:"max=40"`
	Result string `json:"result" wire:"max=8"`
}

// What a RoomReport may say.
const (
	Win  = "win"
	Lose = "lose"
	Draw = "draw"
)

// Forfeit concedes the match. A refereed client must name it.
type Forfeit struct {
	Match string `json:"match,omitempty" wire:"max=40"`
}

// RoomResult ends a match. RoomState, or the tournament's new state, follows.
type RoomResult struct {
	How   link.Ending `json:"how" wire:"max=40"`
	Match string      `json:"match" wire:"max=40"`
	Code  string      `json:"code" wire:"max=6"`
	// Winner is a name. Both are absent in a draw.
	Winner   string `json:"winner,omitempty" wire:"max=128"`
	WinnerID string `json:"winnerId,omitempty" wire:"max=40"`
	// Replay is the code to fetch the replay by. Refereed.
	Replay string `json:"replay,omitempty" wire:"max=16"`
}

// Type implements wire.Message.
func (MatchStart) Type() string         { return "match_start" }
func (MatchStartSpectate) Type() string { return "match_start_spectate" }
func (RoomMsg) Type() string            { return "room_msg" }
func (RoomAck) Type() string            { return "room_ack" }
func (RoomReplay) Type() string         { return "room_replay" }
func (RoomReport) Type() string         { return "room_report" }
func (Forfeit) Type() string            { return "forfeit" }
func (RoomResult) Type() string         { return "room_result" }
