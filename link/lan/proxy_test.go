package lan

import (
	"bytes"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"linklings/link/internal/linktest"
	"linklings/link/lan/internal/transport"
)

// lossy gives a UDP proxy that drops a share of datagrams and delays each of
// the rest by its own amount, which reorders them.
func lossy(t *testing.T, percent int, delay time.Duration) func(netip.AddrPort) netip.AddrPort {
	luck := rand.New(rand.NewPCG(1, 2))
	return udpProxy(t, func(_ []byte, send func()) {
		if luck.IntN(100) >= percent {
			time.AfterFunc(time.Duration(luck.Int64N(int64(delay)+1)), send)
		}
	})
}

// udpProxy leaves it to pass whether and when each datagram is sent on.
func udpProxy(t *testing.T, pass func(datagram []byte, send func())) func(netip.AddrPort) netip.AddrPort {
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	linktest.Must(t, err)
	t.Cleanup(func() { socket.Close() })
	return func(host netip.AddrPort) netip.AddrPort {
		go func() {
			var guest netip.AddrPort
			buffer := make([]byte, 4096)
			for {
				size, from, err := socket.ReadFromUDPAddrPort(buffer)
				if err != nil {
					return
				}
				to, datagram := guest, bytes.Clone(buffer[:size])
				if from != host {
					guest, to = from, host
				}
				pass(datagram, func() { _, _ = socket.WriteToUDPAddrPort(datagram, to) })
			}
		}()
		return socket.LocalAddr().(*net.UDPAddr).AddrPort()
	}
}

// cable stands in the middle of a link, with keys of its own. It can be cut,
// and can change what either side says.
type cable struct {
	t              testing.TB
	cutEvery, cuts atomic.Int64
	unplugged      atomic.Bool
	// tamper gives what to send on in place of a line, from the guest or to it.
	tamper func(line []byte, fromGuest bool) [][]byte

	mu    sync.Mutex
	conns []*transport.Conn
}

func newCable(t testing.TB) *cable {
	return &cable{t: t, tamper: func(line []byte, _ bool) [][]byte { return [][]byte{line} }}
}

func (c *cable) unplug() {
	c.unplugged.Store(true)
	c.cut()
}

func (c *cable) cut() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, conn := range c.conns {
		conn.Close()
	}
	c.conns = nil
}

func (c *cable) via(host netip.AddrPort) netip.AddrPort {
	network, err := transport.New(host.Addr(), false, newLinkKey())
	linktest.Must(c.t, err)
	port, err := network.Listen(0)
	linktest.Must(c.t, err)
	stop := make(chan struct{})
	c.t.Cleanup(func() {
		close(stop)
		network.Close()
	})
	go c.carry(network, host, stop)
	return netip.AddrPortFrom(host.Addr(), port)
}

// carry serves one guest at a time, and calls the host for each.
func (c *cable) carry(network *transport.Network, host netip.AddrPort, stop <-chan struct{}) {
	var (
		toGuest, toHost *transport.Conn
		early           [][]byte // from the guest, before the host has answered
		count           int64
	)
	for {
		var event transport.Event
		select {
		case event = <-network.Events:
		case <-stop:
			return
		}
		switch conn := event.Conn; {
		case conn == nil:
			c.cut()
		case c.unplugged.Load():
			conn.Close()
		case event.Err == nil && event.Line == nil:
			c.mu.Lock()
			c.conns = append(c.conns, conn)
			c.mu.Unlock()
			if conn.Remote != host {
				toGuest, toHost, early, count = conn, nil, nil, 0
				network.Dial(host, nil)
				continue
			}
			if toHost = conn; toGuest == nil { // the guest left before the host answered
				c.cut()
				toHost = nil
			}
		case conn != toGuest && conn != toHost:
		case event.Err != nil:
			c.cut()
			toGuest, toHost = nil, nil
		case conn == toHost:
			for _, line := range c.tamper(event.Line, false) {
				toGuest.Send(line)
			}
		default:
			// Each connection gets further than the last, since a rejoin says everything again.
			count++
			if every := c.cutEvery.Load(); every > 0 && count >= every*(c.cuts.Load()+1) {
				c.cuts.Add(1)
				c.cut()
				toGuest, toHost = nil, nil
				continue
			}
			early = append(early, c.tamper(event.Line, true)...)
		}
		for ; toHost != nil && len(early) > 0; early = early[1:] {
			toHost.Send(early[0])
		}
	}
}
