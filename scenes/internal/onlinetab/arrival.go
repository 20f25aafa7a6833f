package onlinetab

import (
	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/onlinetab/internal/connection"
)

// A naming is how far a newcomer in a browser is with giving a name, which comes before connecting.
type naming int

const (
	named naming = iota
	toAsk
	asking
)

// namePending asks for the name if that is due. One who cancels gets a name made up.
func (t *Tab) namePending(f *game.Frame) bool {
	switch {
	case f.Covered():
	case t.naming == toAsk:
		t.naming = asking
		entry := connection.NameEntry(f)
		entry.Title = f.T("online.browser.ask_name")
		entry.Done = func(_ *game.Frame, name string) {
			t.conn.App.SetOptions(func(o *saves.Options) { o.OnlineName = name })
		}
		f.Push(game.NewEntry(entry))
	case t.naming == asking:
		t.naming = named
		return true // until this tick has begun to connect
	}
	return t.naming != named
}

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
