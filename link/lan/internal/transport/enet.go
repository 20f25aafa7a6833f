package transport

import (
	"time"

	"linklings/link/internal/enet"
	"linklings/link/wire"
)

// serviceWait is the longest that a queued line waits for ENet's goroutine.
const serviceWait = 4 * time.Millisecond

type enetLink struct {
	conn *Conn
	// closing is when the link began to close; zero while it is open.
	closing time.Time
}

// enetHost is owned by the one goroutine that services it.
type enetHost struct {
	network *Network
	host    *enet.Host
	links   map[enet.Peer]*enetLink
}

func newENetHost(n *Network, host *enet.Host) *enetHost {
	return &enetHost{n, host, map[enet.Peer]*enetLink{}}
}

// serve runs while any link is open and, for a listener, until the Network closes.
func (h *enetHost) serve(listening bool) {
	defer h.host.Close()
	for len(h.links) > 0 || listening && !h.network.quitting() {
		for peer, link := range h.links {
			h.flush(peer, link)
		}
		event, err := h.host.Service(serviceWait)
		if err != nil {
			// An adapter that is down fails each send. ENet's own timeout decides.
			time.Sleep(serviceWait)
		}
		switch {
		case event.Kind == enet.Connect && listening:
			h.open(event.Peer)
		case h.links[event.Peer] == nil:
		case event.Kind == enet.Disconnect:
			h.end(event.Peer, errClosed)
		case len(event.Data) > wire.MaxMessage:
			event.Peer.DisconnectNow()
			h.end(event.Peer, wire.ErrTooLong)
		case len(event.Data) > 0:
			h.network.deliver(Event{Conn: h.links[event.Peer].conn, Line: event.Data})
		}
	}
}

func (h *enetHost) open(peer enet.Peer) {
	peer.SetTimeout(silenceLimit)
	conn := NewConn(ENet, peer.Address())
	h.links[peer] = &enetLink{conn: conn}
	h.network.deliver(Event{Conn: conn})
}

func (h *enetHost) flush(peer enet.Peer, link *enetLink) {
	if !link.closing.IsZero() {
		if time.Since(link.closing) > lingerLimit {
			peer.DisconnectNow()
			h.end(peer, errClosed)
		}
		return
	}
	closed := link.conn.isClosed() || h.network.quitting()
	for len(link.conn.out) > 0 {
		// It fails only for a peer that is going, whose Disconnect is on its way.
		_ = peer.Send(<-link.conn.out)
	}
	if closed {
		link.closing = time.Now()
		peer.DisconnectLater()
	}
}

func (h *enetHost) end(peer enet.Peer, reason error) {
	conn := h.links[peer].conn
	delete(h.links, peer)
	conn.Close()
	h.network.deliver(Event{Conn: conn, Err: reason})
}
