package widgets

import (
	"linklings/game"
	"linklings/online/protocol"
)

// Talk is the ways into chat and to other people, which any page may offer.
type Talk interface {
	ShowChat(f *game.Frame)
	ShowOnline(f *game.Frame)
	// ShowPerson offers what can be done about someone.
	ShowPerson(f *game.Frame, p protocol.Person)
	LobbyActions(f *game.Frame) []Action
}
