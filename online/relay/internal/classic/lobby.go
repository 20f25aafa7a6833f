package classic

import (
	"linklings/link/wire"
	"linklings/online/protocol"
)

// lobbyLength is all that a client keeps.
const lobbyLength = 200

// AlwaysInLobby is true, since these clients never ask for the list.
func (*Dialect) AlwaysInLobby() bool { return true }

// List implements lobby.Dialect, with no filters or pages.
func (*Dialect) List(entries []*protocol.Entry, counts protocol.LobbyCounts, _ protocol.LobbyQuery) ([]*protocol.Entry, protocol.LobbyCounts) {
	return entries[:min(len(entries), lobbyLength)], protocol.LobbyCounts{Online: counts.Online}
}

// Update sends the whole list when the number online changes, since a client reads that from nothing else.
func (*Dialect) Update(before, after protocol.LobbyList) wire.Message {
	if before.Online != after.Online {
		return after
	}
	if delta := before.DeltaTo(after); len(delta.Added)+len(delta.Changed)+len(delta.Removed) > 0 {
		return delta
	}
	return nil
}
