package relay

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// proxies are the networks whose word on a visitor is believed.
type proxies []netip.Prefix

func (p proxies) include(ip netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(ip.Unmap().WithZone("")) })
}

// sent reports whether a connection is a proxy's own. What a visitor sends inside a WebSocket never is.
func (p proxies) sent(peer net.Addr) bool {
	if _, inside := peer.(socketPeer); inside || len(p) == 0 {
		return false
	}
	at, err := netip.ParseAddrPort(peer.String())
	return err == nil && p.include(at.Addr())
}

// placeOf gives what a gate counts a connection under.
func (p proxies) placeOf(peer net.Addr) string {
	if p.sent(peer) {
		return everyone
	}
	return addressOf(peer.String())
}

// unwrap makes a proxy's request the visitor's. Each proxy adds to the end of
// X-Forwarded-For, so all before the last stranger is that stranger's own claim.
func (p proxies) unwrap(q *http.Request) {
	q.Host = cmp.Or(q.Header.Get("X-Forwarded-Host"), q.Host)
	hops := strings.Split(strings.Join(q.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		ip, ok := parseHop(strings.TrimSpace(hop))
		if !ok {
			return
		}
		q.RemoteAddr = netip.AddrPortFrom(ip, 0).String()
		if !p.include(ip) {
			return
		}
	}
}

// parseHop allows for the port that some proxies add.
func parseHop(hop string) (netip.Addr, bool) {
	if at, err := netip.ParseAddrPort(hop); err == nil {
		return at.Addr(), true
	}
	ip, err := netip.ParseAddr(hop)
	return ip, err == nil
}
