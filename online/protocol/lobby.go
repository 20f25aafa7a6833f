package protocol

import "linklings/battle"

// PageSize is the number of entries on a page of the refereed lobby.
const PageSize = 20

// LobbyQuery asks for a LobbyList. LobbyDelta then keeps that list current
// until another query, or LobbyHide. Its fields are refereed; each filter that
// is left out admits everything.
type LobbyQuery struct {
	// Page counts from 0. One past the end gives the last.
	Page    int    `json:"page,omitempty" wire:"min=0,max=10000"`
	Intent  Intent `json:"intent,omitempty" wire:"max=16"`
	Edition string `json:"version,omitempty" wire:"max=40"`
	Kind    string `json:"kind,omitempty" wire:"max=16"` // battle.KindVanilla or KindCart
	Open    bool   `json:"open,omitempty"`               // only what has a free seat
}

// LobbyHide stops lobby updates. Refereed.
type LobbyHide struct{}

// Advertise lists the client without a room.
type Advertise struct {
	Intent  Intent         `json:"intent"`
	Profile battle.Profile `json:"profile"`
	Note    string         `json:"note,omitempty"`
}

// Unadvertise takes the client's advert off the list.
type Unadvertise struct{}

// Entry is one row of the lobby. Its Person is the owner, who has no other. A
// regular event's has an id of its own, and no name.
type Entry struct {
	Person
	Intent  Intent         `json:"intent" wire:"max=16"`
	Profile battle.Profile `json:"profile"`
	// Since orders the list, oldest first.
	Since Time   `json:"since"`
	Note  string `json:"note,omitempty" wire:"max=320"`
	// Venue is zero for an advert.
	Venue
}

// MarshalJSON leaves Venue out of an advert.
func (e Entry) MarshalJSON() ([]byte, error) {
	type whole Entry
	if e.Venue != (Venue{}) {
		return pack(whole(e)), nil
	}
	return pack(struct {
		Person
		Advertise
		Since Time `json:"since"`
	}{e.Person, Advertise{e.Intent, e.Profile, e.Note}, e.Since}), nil
}

// Venue is the part of an Entry that describes a room or tournament.
type Venue struct {
	// Code is what to join with.
	Code          string `json:"code,omitempty" wire:"max=6"`
	Open          bool   `json:"open"` // a player may join
	Stage         Stage  `json:"stage,omitempty" wire:"max=16"`
	Players       int    `json:"players"`
	Spectators    int    `json:"spectators"`
	MaxSpectators int    `json:"maxSpectators"`
	// The rest are refereed.

	Settings Settings `json:"settings,omitzero"`
	Regular  Regular  `json:"regular,omitzero"`
	// For is the id of whoever the free seat is being kept for.
	For string `json:"for,omitempty" wire:"max=40"`
	// Queue is the one that made the room, if one did.
	Queue Queue `json:"queue,omitempty" wire:"max=16"`
	// Cart is set if the relay has the cart for joiners.
	Cart CartOffer `json:"cart,omitzero"`
}

// LobbyCounts go with a list and with each change to it.
type LobbyCounts struct {
	// Online is the head count.
	Online int `json:"online"`
	// Rooms counts the listed rooms and tournaments. Total counts the entries
	// that pass the filter, and Page is the one shown. Refereed.
	Rooms int `json:"rooms,omitempty"`
	Total int `json:"total,omitempty"`
	Page  int `json:"page,omitempty"`
}

// LobbyList replaces the client's list.
type LobbyList struct {
	Entries []Entry `json:"entries" wire:"max=200"`
	LobbyCounts
}

// LobbyDelta changes the client's list.
type LobbyDelta struct {
	Added   []Entry  `json:"added,omitempty" wire:"max=200"`
	Changed []Entry  `json:"changed,omitempty" wire:"max=200"`
	Removed []string `json:"removed,omitempty" wire:"max=200,each=40"`
	LobbyCounts
}

// CodeQuery asks what a code leads to, so that the client can pick an arena and
// a team before it joins. The answer is CodeInfo, or NotFound. Refereed.
type CodeQuery struct {
	Code string `json:"code" wire:"max=40"`
}

// CodeInfo describes a room or, if its intent is Tournament, a tournament.
type CodeInfo struct {
	Entry     Entry `json:"entry"`
	WatchOnly bool  `json:"watchOnly,omitempty"`
}

// Type implements wire.Message.
func (LobbyQuery) Type() string  { return "lobby_query" }
func (LobbyHide) Type() string   { return "lobby_hide" }
func (Advertise) Type() string   { return "advertise" }
func (Unadvertise) Type() string { return "unadvertise" }
func (LobbyList) Type() string   { return "lobby_list" }
func (LobbyDelta) Type() string  { return "lobby_delta" }
func (CodeQuery) Type() string   { return "code_query" }
func (CodeInfo) Type() string    { return "code_info" }
