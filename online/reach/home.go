package reach

import "linklings/online/protocol"

// Home is all that is known of the ways to a relay.
type Home struct {
	// Local is its invite on its own network.
	Local  protocol.Invite
	Router Status
	Given  Address
}

// A Route is one way to it.
type Route int

// The routes.
const (
	// Best is by the address given, else through the router, else Local.
	Best Route = iota
	Local
	IPv6
)

// Invite gives the invite for a route.
func (h Home) Invite(route Route) protocol.Invite {
	invite := h.Local
	if h.Router.Inside.IsValid() { // it follows the machine to another network
		invite.Host = h.Router.Inside.Addr().String()
	}
	if route == IPv6 && h.Router.IPv6.IsValid() {
		invite.Host = h.Router.IPv6.String()
	}
	if route != Best {
		return invite
	}
	if h.Router.State.Reachable() {
		invite.Host, invite.Port = h.Router.Outside.Addr().String(), int(h.Router.Outside.Port())
	}
	if h.Given != "" {
		invite = h.Given.leadTo(invite)
	}
	return invite
}
