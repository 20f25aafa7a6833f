package discovery

import (
	"encoding/binary"
	"net/netip"
	"slices"
	"time"

	"linklings/link/adapter"
)

// Networks lists the IPv4 networks of every adapter that is up, a real one's before a VPN's.
func Networks() []netip.Prefix {
	var found []netip.Prefix
	for _, a := range adapter.List() {
		found = append(found, a.Networks...)
	}
	return slices.DeleteFunc(found, func(network netip.Prefix) bool { return !network.Addr().Is4() })
}

// recentNetworks follows the adapters without asking the system about each datagram.
type recentNetworks struct {
	networks []netip.Prefix
	readAt   time.Time
}

func (r *recentNetworks) get() []netip.Prefix {
	if time.Since(r.readAt) > searchEvery {
		r.networks, r.readAt = Networks(), time.Now()
	}
	return r.networks
}

// isNeighbour reports whether an address is this computer's, or one machine's on one of its networks.
func (s Service) isNeighbour(networks []netip.Prefix, address netip.Addr) bool {
	if address.IsLoopback() {
		return true
	}
	if s.privateOnly && !address.IsPrivate() && !address.IsLinkLocalUnicast() {
		return false
	}
	const pointToPoint = 31 // bits, from which a network has no broadcast address
	return slices.ContainsFunc(networks, func(network netip.Prefix) bool {
		return network.Contains(address) && (network.Bits() >= pointToPoint || address != broadcastOf(network))
	})
}

func broadcastOf(network netip.Prefix) netip.Addr {
	ip := network.Addr().As4()
	binary.BigEndian.PutUint32(ip[:], binary.BigEndian.Uint32(ip[:])|uint32(1<<(32-uint64(network.Bits()))-1))
	return netip.AddrFrom4(ip)
}

// broadcasts lists the broadcast addresses of the networks that bind is on.
func (s Service) broadcasts(networks []netip.Prefix, bind netip.Addr) []netip.Addr {
	var found []netip.Addr
	for _, network := range networks {
		own := network.Addr()
		if !own.IsLoopback() && (bind.IsUnspecified() || own == bind) && s.isNeighbour(networks, own) {
			found = append(found, broadcastOf(network))
		}
	}
	return found
}

// targets lists where a search goes: this computer, and the networks that bind is on.
func (s Service) targets(networks []netip.Prefix, bind netip.Addr) []netip.Addr {
	own := bind
	if bind.IsUnspecified() {
		own = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	return append([]netip.Addr{own}, s.broadcasts(networks, bind)...)
}
