package onlinetab

import (
	"linklings/online/client"
	"linklings/online/protocol"
)

// linkedCode is that of the room or tournament that the game was started for, or "".
func (t *Tab) linkedCode() string {
	invite, _ := protocol.ParseInvite(t.conn.App.Relay) // a bad one has been told of
	return invite.Code
}

// showLinkedReplay shows the replay that the game was started for, once that can be fetched.
func (t *Tab) showLinkedReplay() {
	code := t.conn.App.Replay
	if code != "" && t.conn.State.Status == client.Online && t.library.Arenas != nil {
		t.conn.App.Replay = ""
		t.library.PlayReplay(t.conn.Client, code)
	}
}
