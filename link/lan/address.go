package lan

import (
	"cmp"
	"errors"
	"io/fs"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"linklings/link"
	"linklings/link/wire"
)

// DefaultPort is where a host listens, on UDP and TCP alike.
const DefaultPort = 7777

// ParseAddress reads an address as a host's screen shows it: four numbers, and
// a port unless it is the usual one.
func ParseAddress(text string) (netip.AddrPort, error) {
	text = wire.Printable(text, maxShownBytes)
	host, portText, hasPort := strings.Cut(text, ":")
	ip, err := netip.ParseAddr(strings.TrimSpace(host))
	if err != nil {
		return netip.AddrPort{}, &link.Refusal{Key: "link.address.malformed", Args: []string{"text", text}}
	}
	port := uint64(DefaultPort)
	if hasPort {
		if port, err = strconv.ParseUint(strings.TrimSpace(portText), 10, 16); err != nil {
			return netip.AddrPort{}, &link.Refusal{Key: "link.address.port", Args: []string{"text", portText}}
		}
	}
	return netip.AddrPortFrom(ip, uint16(port)), nil
}

// ShowAddress writes an address for a guest to type.
func ShowAddress(address netip.AddrPort) string {
	if address.Port() == DefaultPort {
		return address.Addr().String()
	}
	return address.String()
}

// parseBind reads the address that LAN play is confined to; "" is all of them.
func parseBind(text string) (netip.Addr, error) {
	ip, err := netip.ParseAddr(cmp.Or(text, "0.0.0.0"))
	if err != nil || !ip.Is4() {
		return ip, &link.Refusal{Key: "link.address.bind", Args: []string{"text", text}}
	}
	return ip, nil
}

// usable lists where guests can reach a host, likeliest first.
func usable(networks []netip.Prefix, bind netip.Addr, port uint16) []netip.AddrPort {
	if !bind.IsUnspecified() {
		return []netip.AddrPort{netip.AddrPortFrom(bind, port)}
	}
	var addresses []netip.AddrPort
	for _, network := range networks {
		addresses = append(addresses, netip.AddrPortFrom(network.Addr(), port))
	}
	rank := func(a netip.AddrPort) int {
		return slices.Index([]bool{a.Addr().IsPrivate(), a.Addr().IsGlobalUnicast(), !a.Addr().IsLoopback(), true}, true)
	}
	slices.SortStableFunc(addresses, func(a, b netip.AddrPort) int { return rank(a) - rank(b) })
	return addresses
}

// Windows numbers its socket errors in its own way.
const (
	windowsDenied     = syscall.Errno(10013)
	windowsInUse      = syscall.Errno(10048)
	windowsNotOurAddr = syscall.Errno(10049)
)

func explainPort(err error, bind netip.Addr, port uint16) error {
	key := "link.port.failed"
	switch {
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, windowsInUse):
		key = "link.port.taken"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, windowsDenied):
		key = "link.port.denied"
	case errors.Is(err, syscall.EADDRNOTAVAIL), errors.Is(err, windowsNotOurAddr):
		key = "link.port.foreign"
	}
	return &link.Refusal{Key: key, Cause: err, Args: []string{"port", strconv.Itoa(int(port)), "address", bind.String(), "reason", err.Error()}}
}
