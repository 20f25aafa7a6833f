package connection

import (
	"linklings/game"
	"linklings/online/protocol"
	"linklings/online/reach"
	"linklings/saves"
)

// A Host can run a relay inside the game.
type Host interface {
	// Open starts the relay, with the key, tournaments and port that it had before. It is slow.
	Open(stored saves.Online) (Hosted, error)
}

// Hosted is a relay that runs inside the game.
type Hosted interface {
	// LocalInvite is the one for this network, and OwnInvite the one for this game.
	LocalInvite() protocol.Invite
	OwnInvite() protocol.Invite
	// OpenRouter starts to have the router forward the relay's port, and Router tells how that stands.
	OpenRouter()
	Router() reach.Status
	// Others counts those connected, besides the host.
	Others() int
	// Close stops the relay, and its guests wait for it to return. End tells them
	// not to. Both close the router's port, and are slow.
	Close()
	End()
}

// Guests says who is coming.
type Guests int

// The answers.
const (
	ThisNetwork Guests = iota
	Elsewhere
)

// CanHost reports whether this build of the game has a relay in it.
func (conn *Connection) CanHost() bool { return conn.host != nil }

// HostFor starts a relay and connects to it. then, which may be nil, follows success.
func (conn *Connection) HostFor(guests Guests, then func(*game.Frame)) {
	conn.startHosting(guests == Elsewhere, guests == ThisNetwork, then)
}

// resumeHosting hosts for those who were invited when the game was closed.
func (conn *Connection) resumeHosting() {
	stored := conn.Memory.Get()
	conn.startHosting(stored.OpenRouter, stored.LocalInvite, nil)
}

func (conn *Connection) startHosting(openRouter, localInvite bool, then func(*game.Frame)) {
	stored := conn.Memory.Get()
	var relay Hosted
	conn.Attempt(func() (err error) {
		relay, err = conn.host.Open(stored)
		if err == nil && conn.Context.Err() != nil { // the game ended meanwhile
			relay.Close()
		}
		return err
	}, func(f *game.Frame) {
		conn.Hosted = relay
		port := relay.LocalInvite().Port
		conn.Memory.Change(func(o *saves.Online) {
			o.Hosting, o.Port, o.OpenRouter, o.LocalInvite = true, port, openRouter, localInvite
		})
		conn.router = reach.Status{}
		if openRouter {
			relay.OpenRouter()
		}
		conn.Connect(relay.OwnInvite())
		if then != nil {
			conn.router.State = reach.Asking // the player is about to be shown the result
			conn.onceNamed(f, then)
		}
		if stored.Port != 0 && stored.Port != port {
			f.Push(game.Notice(f.T("online.host.moved")))
		}
	})
}
