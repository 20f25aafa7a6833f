package nearby

import (
	"net/netip"

	"linklings/link/discovery"
	"linklings/scenes/internal/onlinetab/internal/connection"
)

// An announcer answers searches for as long as the game hosts a relay.
type announcer struct {
	conn   *connection.Connection
	beacon *socket[discovery.Beacon]
	name   string // that the beacon gives
}

func (a *announcer) follow(relays discovery.Service, bind netip.Addr) {
	hosted, name := a.conn.Hosted, a.conn.App.ChosenName()
	switch {
	case a.beacon != nil && (hosted == nil || name != a.name):
		a.beacon.close()
		a.beacon = nil
	case a.beacon == nil && hosted != nil:
		listing := discovery.Listing{Name: name, Port: uint16(hosted.OwnInvite().Port)}
		a.beacon = openSocket(a.conn, func() (*discovery.Beacon, error) { return discovery.Announce(relays, bind, listing) })
		a.name = name
	}
}
