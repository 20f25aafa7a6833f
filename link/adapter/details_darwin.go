package adapter

import (
	"net"
	"net/netip"
	"syscall"

	"golang.org/x/net/route"
)

// systemDetails reads the routing table, where each adapter has a default route of its own.
func systemDetails([]net.Interface) map[int]details {
	table, _ := route.FetchRIB(syscall.AF_INET, route.RIBTypeRoute, 0) // without it there is no gateway
	messages, _ := route.ParseRIB(route.RIBTypeRoute, table)
	known := map[int]details{}
	for _, message := range messages {
		r, ok := message.(*route.RouteMessage)
		if !ok || r.Flags&syscall.RTF_GATEWAY == 0 || len(r.Addrs) <= syscall.RTAX_GATEWAY {
			continue
		}
		destination, _ := r.Addrs[syscall.RTAX_DST].(*route.Inet4Addr)
		gateway, _ := r.Addrs[syscall.RTAX_GATEWAY].(*route.Inet4Addr)
		if destination != nil && gateway != nil && destination.IP == [4]byte{} {
			known[r.Index] = details{gateway: netip.AddrFrom4(gateway.IP)}
		}
	}
	return known
}
