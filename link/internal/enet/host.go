package enet

import (
	"bytes"
	"errors"
	"fmt"
	"net/netip"
	"time"
	"unsafe"
)

const (
	// MaxPacket is the longest packet that is sent or taken, in bytes.
	MaxPacket = 16 << 10
	// MaxWaiting is the most that ENet holds of one peer's packets that have come
	// early or in part. It must exceed all that an honest peer sends at once: a
	// full queue has no room for the lost packet that the rest are waiting for.
	MaxWaiting = 1 << 20
)

// Host is one UDP socket and the peers connected through it.
type Host struct {
	lib  *library
	host *cHost
}

// Peer is the other end of a connection. Peers can be compared, and one is
// reused after it has disconnected.
type Peer struct {
	lib  *library
	peer *cPeer
}

// EventKind says what an Event is.
type EventKind int

// The kinds, as ENet numbers them.
const (
	None EventKind = iota
	Connect
	Disconnect
	Receive
)

// Event is something that happened to a peer.
type Event struct {
	Kind EventKind
	Peer Peer
	// Data is the packet of a Receive.
	Data []byte
}

func toC(address netip.AddrPort) (*cAddress, error) {
	if !address.Addr().Is4() {
		return nil, fmt.Errorf("ENet cannot use %s, which is not IPv4", address)
	}
	return &cAddress{host: address.Addr().As4(), port: address.Port()}, nil
}

// NewHost binds a socket that can hold a number of peers at once.
func NewHost(address netip.AddrPort, peers int) (*Host, error) {
	lib, err := loaded()
	if err != nil {
		return nil, err
	}
	bound, err := toC(address)
	if err != nil {
		return nil, err
	}
	host := lib.createHost(bound, peers)
	if host == nil {
		return nil, fmt.Errorf("ENet cannot bind UDP %s", address)
	}
	host.maximumPacketSize, host.maximumWaitingData, host.intercept = MaxPacket, MaxWaiting, lib.screen
	return &Host{lib, host}, nil
}

// Connect starts a connection. A Connect or Disconnect event tells how it went.
func (h *Host) Connect(address netip.AddrPort) (Peer, error) {
	remote, err := toC(address)
	if err != nil {
		return Peer{}, err
	}
	peer := h.lib.hostConnect(h.host, remote, 1, 0)
	if peer == nil {
		return Peer{}, errors.New("ENet has no room for another peer")
	}
	return Peer{h.lib, peer}, nil
}

// Service sends what is queued and waits a while for one event.
func (h *Host) Service(wait time.Duration) (Event, error) {
	var raw cEvent
	if h.lib.hostService(h.host, &raw, uint32(wait.Milliseconds())) < 0 {
		return Event{}, errors.New("ENet's socket failed")
	}
	event := Event{Kind: EventKind(raw.kind), Peer: Peer{h.lib, raw.peer}}
	if event.Kind == Receive {
		if raw.packet.length > 0 {
			event.Data = bytes.Clone(unsafe.Slice(raw.packet.data, raw.packet.length))
		}
		h.lib.packetDestroy(raw.packet)
	}
	return event, nil
}

// HalfOpen lists the peers that have called and have not confirmed the answer.
// Each holds a place, although no Event has told of it.
func (h *Host) HalfOpen() []Peer {
	var found []Peer
	for i := range h.host.peerCount {
		peer := (*cPeer)(unsafe.Add(unsafe.Pointer(h.host.peers), i*h.lib.peerSize))
		if peer.state == stateAcknowledgingCall {
			found = append(found, Peer{h.lib, peer})
		}
	}
	return found
}

// Close frees the host and its peers, telling none of them.
func (h *Host) Close() { h.lib.hostDestroy(h.host) }

// Address gives the peer's address.
func (p Peer) Address() netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4(p.peer.address.host), p.peer.address.port)
}

// Send queues a reliable packet.
func (p Peer) Send(data []byte) error {
	packet := p.lib.packetCreate(unsafe.SliceData(data), uintptr(len(data)), packetReliable)
	if packet == nil {
		return errors.New("ENet is out of memory")
	}
	if p.lib.peerSend(p.peer, 0, packet) < 0 {
		p.lib.packetDestroy(packet)
		return errors.New("ENet's peer is not connected")
	}
	return nil
}

// SetTimeout disconnects the peer once it has acknowledged nothing for so long.
func (p Peer) SetTimeout(silence time.Duration) {
	milliseconds := uint32(silence.Milliseconds())
	p.lib.peerTimeout(p.peer, 0, milliseconds, milliseconds)
}

// DisconnectLater disconnects once all that is queued has arrived. A Disconnect event follows.
func (p Peer) DisconnectLater() { p.lib.peerDisconnectLater(p.peer, 0) }

// DisconnectNow drops the peer at once. No event follows.
func (p Peer) DisconnectNow() { p.lib.peerDisconnectNow(p.peer, 0) }

// Forget frees the peer's place without telling it.
func (p Peer) Forget() { p.lib.peerReset(p.peer) }
