package connection

import (
	"linklings/game"
	"linklings/online/reach"
	"linklings/saves"
)

// Home gives the ways to the relay in this game. It is empty if there is none.
func (conn *Connection) Home() reach.Home {
	if conn.Hosted == nil {
		return reach.Home{}
	}
	given, _ := reach.CleanAddress(conn.GivenAddress()) // only an edited file could hold a bad one
	return reach.Home{Local: conn.Hosted.LocalInvite(), Router: conn.Hosted.Router(), Given: given}
}

// GivenAddress is the player's public or tunnel address. It is left out while they host for this network.
func (conn *Connection) GivenAddress() string {
	stored := conn.Memory.Get()
	if conn.Hosted != nil && stored.LocalInvite {
		return ""
	}
	return stored.PublicAddress
}

// GiveAddress puts an address in the invite, or takes it out if text is empty. Nobody is disconnected.
func (conn *Connection) GiveAddress(text string) error {
	address, err := reach.CleanAddress(text)
	if err != nil {
		return err
	}
	conn.Memory.Change(func(o *saves.Online) { o.PublicAddress, o.LocalInvite = string(address), false })
	return nil
}

// InviteElsewhere opens the router for a relay that is running, unless the player has given an address instead.
func (conn *Connection) InviteElsewhere() {
	if conn.GivenAddress() != "" || conn.Hosted.Router().State != reach.Unasked {
		return
	}
	conn.Memory.Change(func(o *saves.Online) { o.OpenRouter, o.LocalInvite = true, false })
	conn.Hosted.OpenRouter()
	conn.router.State = reach.Asking
}

// AnnounceRouter tells the host when the invites that they have sent stop working, or work again.
func (conn *Connection) AnnounceRouter(f *game.Frame) {
	if conn.Hosted == nil {
		return
	}
	before, now := conn.router, conn.Hosted.Router()
	if now == before || now.State == reach.Asking {
		return
	}
	conn.router = now
	outside, last := now.Outside.String(), conn.Memory.Get().Outside
	if now.State.Reachable() && outside != last {
		conn.Memory.Change(func(o *saves.Online) { o.Outside = outside })
	}
	key := ""
	switch {
	case conn.GivenAddress() != "", before.State == reach.Asking:
	case now.State.Failed() && !before.State.Failed():
		key = "online.router.lost"
	case now.State.Reachable() && last != "" && outside != last:
		key = "online.router.moved"
	case now.State.Reachable() && before.State.Failed():
		key = "online.router.back"
	}
	if key != "" {
		f.Sound("notice")
		f.Toast(f.T(key))
	}
}
