// Package adapter lists this machine's network adapters, with the one that
// other players can most likely reach first. It sends nothing.
package adapter

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// An Adapter is one that is up and has an address.
type Adapter struct {
	Name     string
	Networks []netip.Prefix // its own addresses, with their networks' lengths
	// Gateway is the IPv4 router that leads out of its network, if there is one.
	Gateway netip.Addr
	// Virtual marks one that belongs to a VPN, a container or a virtual machine.
	Virtual bool
}

// details are what the system knows of an adapter and package net does not tell.
type details struct {
	gateway netip.Addr
	// description is its maker's name for it on Windows, where its name is the user's.
	description string
	tunnel      bool
}

// List gives the adapters, best first. It has none if the system will not tell.
func List() []Adapter {
	interfaces, _ := net.Interfaces()
	known := systemDetails(interfaces)
	var adapters []Adapter
	for _, i := range interfaces {
		if i.Flags&net.FlagRunning == 0 {
			continue
		}
		a := Adapter{Name: i.Name, Gateway: known[i.Index].gateway, Virtual: isVirtual(i, known[i.Index])}
		addresses, _ := i.Addrs()
		for _, address := range addresses {
			network, err := netip.ParsePrefix(address.String())
			if err == nil {
				a.Networks = append(a.Networks, network)
			}
		}
		if len(a.Networks) > 0 {
			adapters = append(adapters, a)
		}
	}
	slices.SortStableFunc(adapters, compare)
	return adapters
}

func isVirtual(i net.Interface, d details) bool {
	if d.tunnel || i.Flags&net.FlagPointToPoint != 0 || len(i.HardwareAddr) == 0 {
		return true
	}
	// The rest pose as Ethernet, and only their names give them away.
	prefixes := []string{
		"docker", "br-", "veth", "virbr", "lxcbr", "lxdbr", "incusbr", "podman", "cni", // Linux
		"vmnet", "vboxnet", "tap", "zt", "ham", "vpn",
		"bridge", "vmenet", "vnic", "feth", // macOS
	}
	words := []string{"virtual", "vpn", "tap-", "tunnel", "zerotier", "hamachi", "anyconnect", "loopback"}
	if d.description != "" {
		description := strings.ToLower(d.description)
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(description, word) })
	}
	// A bridge that leads to a router has the real adapter in it.
	if strings.HasPrefix(i.Name, "br") && d.gateway.IsValid() {
		return false
	}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(i.Name, prefix) })
}

func compare(a, b Adapter) int {
	prefer := func(good func(Adapter) bool) int {
		switch {
		case good(a) == good(b):
			return 0
		case good(a):
			return -1
		}
		return 1
	}
	return cmp.Or(
		prefer(func(a Adapter) bool { return a.IPv4().IsGlobalUnicast() }),
		prefer(func(a Adapter) bool { return !a.IPv4().IsLoopback() }),
		prefer(func(a Adapter) bool { return !a.Virtual }),
		prefer(func(a Adapter) bool { return a.Gateway.IsValid() }),
		prefer(func(a Adapter) bool { return Public(a.IPv4()) }),
	)
}

// IPv4 gives the adapter's address on its gateway's network, or else its first.
// It is the zero address if there is none.
func (a Adapter) IPv4() netip.Addr {
	var first netip.Addr
	for _, network := range a.Networks {
		if network.Contains(a.Gateway) {
			return network.Addr()
		}
		if network.Addr().Is4() && !first.IsValid() {
			first = network.Addr()
		}
	}
	return first
}

// PublicIPv6 gives an IPv6 address of the adapter's that the internet routes, or the zero address.
func (a Adapter) PublicIPv6() netip.Addr {
	for _, network := range a.Networks {
		if network.Addr().Is6() && Public(network.Addr()) {
			return network.Addr()
		}
	}
	return netip.Addr{}
}

// Public reports whether the internet routes an address.
func Public(address netip.Addr) bool {
	return address.IsGlobalUnicast() && !address.IsPrivate() && !CarrierGrade(address)
}

// CarrierGrade reports whether an address is one that a provider gives to
// customers who share a public one (RFC 6598, and RFC 7335 for DS-Lite).
func CarrierGrade(address netip.Addr) bool {
	return netip.MustParsePrefix("100.64.0.0/10").Contains(address) || netip.MustParsePrefix("192.0.0.0/29").Contains(address)
}

// BestIPv4 gives the address of this machine to put in an invite, which is loopback if it has no other.
func BestIPv4() netip.Addr {
	for _, a := range List() {
		if a.IPv4().IsValid() {
			return a.IPv4()
		}
	}
	return netip.AddrFrom4([4]byte{127, 0, 0, 1})
}
