package connection

import (
	"linklings/game"
	"linklings/online/protocol"
	"linklings/saves"
)

// A Host can run a relay inside the game.
type Host interface {
	// Open starts the relay, with the key, tournaments and port that it had before. It is slow.
	Open(stored saves.Online) (Hosted, error)
}

// Hosted is a relay that runs inside the game.
type Hosted interface {
	// Invite is the one for other players, and OwnInvite the one for this game.
	Invite() protocol.Invite
	OwnInvite() protocol.Invite
	// Others counts those connected, besides the host.
	Others() int
	// Close stops the relay, and its guests wait for it to return. End tells them not to. Both are slow.
	Close()
	End()
}

// CanHost reports whether this build of the game has a relay in it.
func (conn *Connection) CanHost() bool { return conn.host != nil }

// Host starts a relay and connects to it.
func (conn *Connection) Host() {
	stored := conn.Memory.Get()
	conn.Name() // made up now if there is none, so that no page asks meanwhile
	var relay Hosted
	conn.Attempt(func() (err error) {
		relay, err = conn.host.Open(stored)
		if err == nil && conn.Context.Err() != nil { // the game ended meanwhile
			relay.Close()
		}
		return err
	}, func(f *game.Frame) {
		conn.Hosted = relay
		port := relay.Invite().Port
		if stored.Port != 0 && stored.Port != port {
			f.Push(game.Notice(f.T("online.host.moved")))
		}
		conn.Memory.Change(func(o *saves.Online) { o.Hosting, o.Port = true, port })
		conn.Connect(relay.OwnInvite())
	})
}
