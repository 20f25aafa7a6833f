package transport

import (
	"slices"
	"time"

	"linklings/link/internal/enet"
)

const (
	// serviceWait is the longest that written bytes wait for ENet's goroutine.
	serviceWait = 4 * time.Millisecond
	// maxHalfOpen bounds the calls that were answered and have not been confirmed.
	maxHalfOpen = 64
	// enetPeers leaves room for newcomers beside all who can hold a place.
	enetPeers = 2 * (maxHalfOpen + maxCallers)
)

type enetLink struct {
	stream        *enetStream
	spoke, ending bool
}

// enetHost is owned by the one goroutine that services it.
type enetHost struct {
	host     *enet.Host
	links    map[enet.Peer]*enetLink
	halfOpen []enet.Peer // oldest first
}

func newENetHost(host *enet.Host) *enetHost {
	return &enetHost{host: host, links: map[enet.Peer]*enetLink{}}
}

// listen answers callers until the Network has closed and their links have ended.
func (h *enetHost) listen(n *Network) {
	defer h.host.Close()
	for !n.quitting() || len(h.links) > 0 {
		event := h.service()
		if event.Kind == enet.Connect {
			n.answer(ENet, event.Peer.Address(), h.open(event.Peer))
		}
		h.limitHalfOpen()
	}
}

func (h *enetHost) open(peer enet.Peer) *enetStream {
	peer.SetTimeout(SilenceLimit)
	h.links[peer] = &enetLink{stream: newENetStream(peer.Address())}
	return h.links[peer].stream
}

// service sends what the links have written, and passes on one event to its link.
func (h *enetHost) service() enet.Event {
	for peer, link := range h.links {
		h.flush(peer, link)
	}
	event, err := h.host.Service(serviceWait)
	if err != nil {
		// An adapter that is down fails each send. The limit on silence decides.
		time.Sleep(serviceWait)
	}
	link := h.links[event.Peer]
	switch {
	case link == nil:
	case event.Kind == enet.Disconnect:
		link.stream.endInput()
		delete(h.links, event.Peer)
	case event.Kind == enet.Receive:
		link.receive(event.Data)
	}
	return event
}

func (l *enetLink) receive(packet []byte) {
	if !l.spoke && !slices.Contains(packet, '\n') {
		// In protocol 100 a packet is a line, and its hello has to be read to be answered.
		packet = append(packet, '\n')
	}
	l.spoke = true
	l.stream.receive(packet)
}

func (h *enetHost) flush(peer enet.Peer, link *enetLink) {
	written, ended, closed := link.stream.takeOutput()
	for packet := range slices.Chunk(written, enet.MaxPacket) {
		// It fails only for a peer that is going, whose Disconnect is on its way.
		_ = peer.Send(packet)
	}
	switch {
	case closed:
		peer.DisconnectNow()
		delete(h.links, peer)
	case ended && !link.ending:
		link.ending = true
		peer.DisconnectLater()
	}
}

// limitHalfOpen forgets the oldest unconfirmed calls, for which ENet would keep
// every place for half a minute.
func (h *enetHost) limitHalfOpen() {
	current := h.host.HalfOpen()
	h.halfOpen = slices.DeleteFunc(h.halfOpen, func(p enet.Peer) bool { return !slices.Contains(current, p) })
	for _, peer := range current {
		if !slices.Contains(h.halfOpen, peer) {
			h.halfOpen = append(h.halfOpen, peer)
		}
	}
	for len(h.halfOpen) > maxHalfOpen {
		h.halfOpen[0].Forget()
		h.halfOpen = h.halfOpen[1:]
	}
}
