package transport

import (
	"context"
	"crypto/ed25519"
	"io"
	"net"
	"net/netip"
	"sync/atomic"
	"time"

	"linklings/link/internal/enet"
)

const (
	dialLimit = 10 * time.Second
	// enetHeadStart is how long a host has to answer over ENet before TCP is tried too.
	enetHeadStart = 2 * time.Second
	redialWait    = 500 * time.Millisecond
)

// attempt is one Dial, which the first transport to connect wins.
type attempt struct {
	context.Context
	address netip.AddrPort
	hostKey ed25519.PublicKey
	won     atomic.Bool
	stop    context.CancelFunc
}

func (a *attempt) win() bool {
	defer a.stop()
	return a.won.CompareAndSwap(false, true)
}

// Dial connects to a host in the background: to the one that holds hostKey, or
// to any if that is nil. One Event follows, with the new Conn or with an Err.
func (n *Network) Dial(address netip.AddrPort, hostKey ed25519.PublicKey) {
	a := &attempt{address: address, hostKey: hostKey}
	a.Context, a.stop = context.WithTimeout(n.open, dialLimit)
	wait := time.Duration(0)
	if n.useENet {
		wait = enetHeadStart
		n.running.Go(func() { n.dialENet(a) })
	}
	n.running.Go(func() { n.dialTCP(a, wait) })
	n.running.Go(func() {
		<-a.Done()
		if a.win() {
			n.deliver(Event{Err: errNoAnswer})
		}
	})
}

// call serves the connection that has won an attempt.
func (n *Network) call(a *attempt, kind string, s stream) {
	conn := NewConn(kind, a.address)
	conn.stream = s
	err := n.serve(conn, func(conn *Conn, plain net.Conn) (io.ReadWriter, error) {
		return n.shakeAsGuest(conn, plain, a.hostKey)
	})
	if err == nil {
		return
	}
	// A guest in a battle dials again as soon as it is told.
	select {
	case <-time.After(redialWait):
		n.deliver(Event{Err: err})
	case <-n.open.Done():
	}
}

func (n *Network) dialTCP(a *attempt, wait time.Duration) {
	dialer := net.Dialer{LocalAddr: net.TCPAddrFromAddrPort(netip.AddrPortFrom(n.bind, 0))}
	for ; ; wait = redialWait {
		select {
		case <-a.Done():
			return
		case <-time.After(wait):
		}
		socket, err := dialer.DialContext(a, "tcp4", a.address.String())
		if err != nil {
			continue
		}
		if a.win() {
			n.call(a, TCP, socket.(*net.TCPConn))
		} else {
			socket.Close()
		}
		return
	}
}

func (n *Network) dialENet(a *attempt) {
	host, err := enet.NewHost(netip.AddrPortFrom(n.bind, 0), 1)
	if err != nil {
		return // TCP may still get through
	}
	defer host.Close()
	peer, err := host.Connect(a.address)
	for err == nil && a.Err() == nil {
		var event enet.Event
		event, err = host.Service(serviceWait)
		if event.Kind != enet.Connect || event.Peer != peer {
			continue
		}
		if !a.win() {
			peer.DisconnectNow()
			return
		}
		served := newENetHost(host)
		s := served.open(peer)
		n.running.Go(func() { n.call(a, ENet, s) })
		for len(served.links) > 0 {
			served.service()
		}
		return
	}
}
