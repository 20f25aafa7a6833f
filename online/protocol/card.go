package protocol

import "linklings/link"

// RoomCard introduces a player to the other in a match. The relay passes it on
// as it is, to them alone, and keeps nothing. Refereed.
type RoomCard struct {
	Match string    `json:"match" wire:"required,max=40"`
	Card  link.Card `json:"card"`
}

// Type implements wire.Message.
func (RoomCard) Type() string { return "room_card" }
