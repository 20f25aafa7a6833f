package hosting

import (
	"net/netip"

	"linklings/online/protocol"
	"linklings/online/reach"
	"linklings/online/relay"
	"linklings/online/router"
)

// hosted is a relay that is running.
type hosted struct {
	host       Host
	relay      *relay.Relay
	invite     protocol.Invite
	forwarding *router.Forwarding // nil unless the router has been asked
}

func (h *hosted) LocalInvite() protocol.Invite { return h.invite }

func (h *hosted) OwnInvite() protocol.Invite {
	own := h.invite
	if h.listening().Addr().IsUnspecified() {
		own.Host = "127.0.0.1"
	}
	return own
}

// listening gives the relay's address, which is unspecified unless --lan-bind has narrowed it.
func (h *hosted) listening() netip.AddrPort {
	address, _ := netip.ParseAddr(h.invite.Host) // the relay was given no name for itself
	if bind, _ := netip.ParseAddr(h.host.bind); h.host.bind == "" || bind.IsUnspecified() {
		address = netip.IPv4Unspecified()
	}
	return netip.AddrPortFrom(address, uint16(h.invite.Port))
}

func (h *hosted) OpenRouter() { h.forwarding = router.Forward(h.listening(), h.host.log) }

func (h *hosted) Router() reach.Status {
	if h.forwarding == nil {
		return reach.Status{}
	}
	return h.forwarding.Status()
}

func (h *hosted) Others() int { return max(0, h.relay.Census().Connections-1) }
func (h *hosted) Close()      { h.stop(h.relay.Close) }
func (h *hosted) End()        { h.stop(h.relay.EndHosting) }

// stop closes the router's port last, as the guests' goodbye goes through it.
func (h *hosted) stop(stopRelay func() error) {
	if err := stopRelay(); err != nil {
		h.host.log.Warn("the relay did not close cleanly", "error", err)
	}
	if h.forwarding != nil {
		h.forwarding.Close()
	}
}
