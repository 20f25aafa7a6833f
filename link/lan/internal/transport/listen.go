package transport

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"time"

	"linklings/link/internal/enet"
)

// portTries is how many free TCP ports are tried for one that is free on UDP too.
const portTries = 8

// Listen takes guests on a port, over both transports. Port 0 is any free one.
func (n *Network) Listen(port uint16) (uint16, error) {
	var err error
	for range portTries {
		var listener *net.TCPListener
		listener, err = net.ListenTCP("tcp4", net.TCPAddrFromAddrPort(netip.AddrPortFrom(n.bind, port)))
		if err != nil {
			return 0, err
		}
		bound := listener.Addr().(*net.TCPAddr).AddrPort().Port()
		err = n.listenENet(netip.AddrPortFrom(n.bind, bound))
		if err == nil {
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
	host, err := enet.NewHost(address, enetPeers)
	if err != nil {
		return err
	}
	n.running.Go(func() { newENetHost(host).listen(n) })
	return nil
}

func (n *Network) acceptTCP(listener *net.TCPListener) {
	defer listener.Close()
	context.AfterFunc(n.open, func() { listener.Close() })
	for !n.quitting() {
		socket, err := listener.AcceptTCP()
		if err != nil {
			time.Sleep(serviceWait) // closed, or out of files for now
			continue
		}
		n.answer(TCP, socket.RemoteAddr().(*net.TCPAddr).AddrPort(), socket)
	}
}

// answer serves a caller in the background.
func (n *Network) answer(kind string, remote netip.AddrPort, s stream) {
	conn := NewConn(kind, remote)
	conn.stream = s
	n.places.take(conn)
	n.running.Go(func() {
		defer n.places.leave(conn)
		err := n.serve(conn, n.shakeAsHost)
		if errors.Is(err, ErrOlderGame) || errors.Is(err, ErrNewerGame) {
			n.deliver(Event{Err: err})
		}
	})
}
