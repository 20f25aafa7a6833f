// Package nearby lists the relays on the player's network, and has the one that
// this game hosts listed by others. A browser can do neither.
package nearby

import (
	"cmp"
	"net/netip"

	"linklings/game"
	"linklings/link/discovery"
	"linklings/scenes/internal/onlinetab/internal/connection"
)

// A List searches only while it is on screen.
type List struct {
	conn    *connection.Connection
	search  *socket[discovery.Search] // nil while out of sight
	drawnAt int
}

// NewList makes one, and from then on announces any relay that conn hosts.
func NewList(conn *connection.Connection) *List {
	l := &List{conn: conn, drawnAt: -2}
	a := conn.App
	// An address that cannot be read is told of on hosting or linking.
	bind, err := netip.ParseAddr(cmp.Or(a.LANBind, "0.0.0.0"))
	if a.InBrowser() || a.RelaySearchPort == 0 || err != nil {
		return l
	}
	relays, hosted := discovery.Relays(a.RelaySearchPort), &announcer{conn: conn}
	a.EveryTick(func(f *game.Frame) {
		hosted.follow(relays, bind)
		switch shown := f.Ticks() <= l.drawnAt+1; {
		case shown && l.search == nil:
			l.search = openSocket(conn, func() (*discovery.Search, error) { return discovery.StartSearch(relays, bind) })
		case !shown && l.search != nil:
			l.search.close()
			l.search = nil
		}
	})
	return l
}

// Rows adds a row for each relay that has answered, which joins it.
func (l *List) Rows(f *game.Frame, c *game.Column) {
	l.drawnAt = f.Ticks()
	c.Heading(f.T("online.nearby.title"))
	var relays []discovery.Found
	if search := l.search.get(); search != nil {
		relays = search.Found()
	}
	if len(relays) == 0 {
		c.Note(f.T("online.nearby.none"))
	}
	for _, relay := range relays {
		if c.Link(relay.Name, l.conn.Secret(relay.Address.String())) {
			join(l.conn, relay.Address)
		}
	}
}
