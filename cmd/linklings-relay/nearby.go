package main

import (
	"cmp"
	"log/slog"
	"net"
	"net/netip"
	"os"

	"linklings/link/discovery"
	"linklings/online/protocol"
)

// announce has games on this network list the relay, under the computer's name. It may give nil.
func (c *commandLine) announce(invite protocol.Invite, log *slog.Logger) *discovery.Beacon {
	listening, err := net.ResolveTCPAddr("tcp", c.Listen)
	if err != nil {
		return nil // listening has just succeeded there
	}
	bind, ok := announcedAt(listening.AddrPort().Addr().Unmap(), c.LANBind)
	if !ok {
		return nil
	}
	name, _ := os.Hostname() // the address is listed too
	listing := discovery.Listing{Name: name, Port: uint16(cmp.Or(listening.Port, invite.Port))}
	beacon, err := discovery.Announce(discovery.Relays(discovery.RelayPort), bind, listing)
	if err != nil {
		log.Warn("games on this network will not list the relay", "error", err)
	}
	return beacon
}

// announcedAt gives the IPv4 address that both --listen and --lan-bind allow, if there is one.
func announcedAt(listening netip.Addr, lanBind string) (netip.Addr, bool) {
	bind, err := netip.ParseAddr(cmp.Or(lanBind, "0.0.0.0"))
	switch {
	case err != nil:
		return bind, false
	case !listening.IsValid() || listening.IsUnspecified():
		return bind, bind.Is4()
	}
	return listening, listening.Is4() && (bind.IsUnspecified() || bind == listening || listening.IsLoopback())
}
