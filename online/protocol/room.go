package protocol

import "linklings/battle"

// RoomCreate makes a room, with the sender as its owner. The answer is RoomState.
type RoomCreate struct {
	Intent Intent `json:"intent"` // Battle or Trade
	// Profile.Rule is the room's rule.
	Profile battle.Profile `json:"profile"`
	// Playing and Public are true, and MaxSpectators 8, when left out.
	Playing       *bool    `json:"playing,omitempty"`
	Public        *bool    `json:"public,omitempty"`
	MaxSpectators *int     `json:"maxSpectators,omitempty"`
	Note          string   `json:"note,omitempty"`
	Settings      Settings `json:"settings,omitzero"` // refereed
	// For answers an advert: for two minutes only the person with this id may take
	// the free seat. Refereed.
	For string `json:"for,omitempty" wire:"max=40"`
	// Cart is left with the relay for joiners. Refereed.
	Cart LeftCart `json:"cart,omitzero"`
}

// RoomJoin asks for a seat or a place to watch from. Everyone gets RoomState; a
// spectator who finds a match on also gets MatchStartSpectate and RoomReplay.
type RoomJoin struct {
	Code    string         `json:"code"`
	As      Role           `json:"as"` // Player or Spectator
	Profile battle.Profile `json:"profile"`
	// Program says that no person is playing, so the joiner never becomes the owner.
	Program bool `json:"program,omitempty"`
}

// RoomReady brings a team; an empty one takes the readiness back. When both
// players are ready the match starts. Ready again for a rematch.
//
// In a refereed tournament's room the entered team is used: send no party, and
// be ready by the "ready" deadline before every game. In a refereed trade room
// send no party either: offers travel in RoomMsg.
type RoomReady struct {
	Party       Party  `json:"party,omitempty"`
	PartyDigest string `json:"partyDigest,omitempty"` // classic, opaque
}

// RoomLeave leaves the room, and loses any match that the sender is playing.
// Nothing answers the sender. A tournament's rooms are left by themselves.
type RoomLeave struct{}

// RoomKick puts someone out. Only the owner may.
type RoomKick struct {
	ID string `json:"id" wire:"max=40"`
}

// RoomClose ends the room. Only the owner may; one who is playing a refereed
// match loses it.
type RoomClose struct{}

// RoomState is the whole of a room, sent after each change.
type RoomState struct {
	Code    string         `json:"code" wire:"required,max=6"`
	Stage   Stage          `json:"stage" wire:"max=16"`
	Intent  Intent         `json:"intent" wire:"max=16"`
	Profile battle.Profile `json:"profile"`
	Rule    battle.Rule    `json:"rule,omitzero"`
	// Owner may kick and close. In a tournament's room it is the first player,
	// who may do neither.
	Owner string `json:"host" wire:"max=40"`
	// Players holds the host first.
	Players []Seat `json:"players" wire:"max=2"`
	// Spectators holds the first 64.
	Spectators    []Person   `json:"spectators" wire:"max=64"`
	MaxSpectators int        `json:"maxSpectators"`
	Match         string     `json:"match,omitempty" wire:"max=40"` // while Battling
	Seed          int        `json:"seed,omitempty"`
	Deadlines     []Deadline `json:"deadlines,omitempty" wire:"max=8"`

	// The rest are refereed.

	Watching int      `json:"watching,omitempty"` // all spectators
	Settings Settings `json:"settings,omitzero"`
	// Last is the latest result, for a client that missed it.
	Last RoomResult `json:"last,omitzero"`
	// Queue is the one that made the room, if one did. It then has no Owner and no
	// free seat, and RoomReady asks for a rematch and takes no party.
	Queue Queue `json:"queue,omitempty" wire:"max=16"`
}

// Seat is a player in a room. Teams are shown only by MatchStart.
type Seat struct {
	Person
	Ready       bool   `json:"ready"`
	Online      bool   `json:"online"`
	Role        Role   `json:"role" wire:"max=16"`
	PartyDigest string `json:"partyDigest,omitempty" wire:"max=64"`
	// HeldUntil is when an absent player loses the seat. Refereed.
	HeldUntil Time `json:"heldUntil,omitempty"`
}

// Deadline is a countdown to show.
type Deadline struct {
	Kind string `json:"kind" wire:"max=40"`
	At   Time   `json:"at"`
}

// The kinds of Deadline.
const (
	DeadlineReady  = "ready"  // a no-show forfeits
	DeadlineShot   = "shot"   // classic: a player must act
	DeadlineResult = "result" // classic: a lone report stands
)

// RoomDeadline starts a countdown. Classic.
type RoomDeadline Deadline

// RoomClosed says that the client is no longer in a room.
type RoomClosed struct {
	Reason Reason `json:"reason" wire:"required,max=40"`
	Code   string `json:"code" wire:"max=6"`
}

// RoomEmote is a seated player's preset remark. The relay passes it to the whole
// room, sender included, with From filled in. Refereed.
type RoomEmote struct {
	Emote string `json:"emote" wire:"required,max=16"`
	From  string `json:"from,omitempty" wire:"max=40"`
}

// Emotes lists all that a RoomEmote may say.
func Emotes() []string {
	return []string{"hello", "good_luck", "nice", "wow", "oops", "thinking", "thanks", "good_game"}
}

// AddBot seats a bot that the relay plays, in the sender's battle room or
// tournament. Only the owner or organiser may; they remove it by kicking it. A
// bot is always ready and checked in. Refereed.
type AddBot struct {
	Name  string `json:"name"`
	Party Party  `json:"party"`
	// Strength is Skilled when left out.
	Strength Strength `json:"strength,omitempty" wire:"max=16"`
}

// Strength is how well a bot plays.
type Strength string

// The strengths.
const (
	Novice  Strength = "novice"
	Skilled Strength = "skilled"
	Master  Strength = "master"
)

// Strengths lists them, weakest first.
func Strengths() []Strength { return []Strength{Novice, Skilled, Master} }

// AI gives a player of this strength.
func (s Strength) AI(seed int) battle.AI {
	switch s {
	case Novice:
		return battle.NewAI(battle.Novice, seed)
	case Master:
		return battle.NewAI(battle.Master, seed)
	}
	return battle.NewAI(battle.Skilled, seed)
}

// Type implements wire.Message.
func (RoomCreate) Type() string   { return "room_create" }
func (RoomJoin) Type() string     { return "room_join" }
func (RoomReady) Type() string    { return "room_ready" }
func (RoomLeave) Type() string    { return "room_leave" }
func (RoomKick) Type() string     { return "room_kick" }
func (RoomClose) Type() string    { return "room_close" }
func (RoomState) Type() string    { return "room_state" }
func (RoomDeadline) Type() string { return "room_deadline" }
func (RoomClosed) Type() string   { return "room_closed" }
func (RoomEmote) Type() string    { return "room_emote" }
func (AddBot) Type() string       { return "add_bot" }
