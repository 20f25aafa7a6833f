package transport

import (
	"context"
	"errors"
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
	// portTries is how many free TCP ports are tried for one that is free on UDP too.
	portTries = 8
)

// errNoAnswer is the Err of an Event with no Conn: a Dial that reached nobody.
var errNoAnswer = errors.New("no game answered")

// Listen takes guests on a port, over both transports. Port 0 is any free one.
func (n *Network) Listen(port uint16) (uint16, error) {
	var err error
	for range portTries {
		var listener *net.TCPListener
		if listener, err = net.ListenTCP("tcp4", net.TCPAddrFromAddrPort(netip.AddrPortFrom(n.bind, port))); err != nil {
			return 0, err
		}
		bound := listener.Addr().(*net.TCPAddr).AddrPort().Port()
		if err = n.listenENet(netip.AddrPortFrom(n.bind, bound)); err == nil {
			n.running.Go(func() { n.acceptTCP(listener) })
			return bound, nil
		}
		listener.Close()
		if port != 0 {
			break
		}
	}
	return 0, err
}

func (n *Network) listenENet(address netip.AddrPort) error {
	if !n.useENet {
		return nil
	}
	// ENet does not say why it cannot bind, so the system is asked first.
	probe, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(address))
	if err != nil {
		return err
	}
	probe.Close()
	host, err := enet.NewHost(address, maxConns)
	if err != nil {
		return err
	}
	n.running.Go(func() { newENetHost(n, host).serve(true) })
	return nil
}

// attempt is one Dial, which the first transport to connect wins.
type attempt struct {
	context.Context
	address netip.AddrPort
	won     atomic.Bool
	stop    context.CancelFunc
}

func (a *attempt) win() bool {
	defer a.stop()
	return a.won.CompareAndSwap(false, true)
}

// Dial connects to a host in the background. One Event follows: the new Conn,
// or errNoAnswer.
func (n *Network) Dial(address netip.AddrPort) {
	a := &attempt{address: address}
	a.Context, a.stop = context.WithTimeout(context.Background(), dialLimit)
	wait := time.Duration(0)
	if n.useENet {
		wait = enetHeadStart
		n.running.Go(func() { n.dialENet(a) })
	}
	n.running.Go(func() { n.dialTCP(a, wait) })
	n.running.Go(func() {
		select {
		case <-a.Done():
		case <-n.quit:
		}
		if a.win() {
			n.deliver(Event{Err: errNoAnswer})
		}
	})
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
			n.serveTCP(socket.(*net.TCPConn))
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
	peer, err := host.Connect(a.address)
	for err == nil && a.Err() == nil {
		var event enet.Event
		if event, err = host.Service(serviceWait); event.Kind != enet.Connect {
			continue
		}
		if !a.win() {
			peer.DisconnectNow()
			break
		}
		served := newENetHost(n, host)
		served.open(peer)
		served.serve(false)
		return
	}
	host.Close()
}
