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
	"linklings/link/wire"
)

// lossy gives a UDP proxy that drops a share of datagrams and delays each of
// the rest by its own amount, which reorders them.
func lossy(t *testing.T, percent int, delay time.Duration) func(netip.AddrPort) netip.AddrPort {
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	linktest.Must(t, err)
	t.Cleanup(func() { socket.Close() })
	return func(host netip.AddrPort) netip.AddrPort {
		go func() {
			var guest netip.AddrPort
			luck, buffer := rand.New(rand.NewPCG(1, 2)), make([]byte, 4096)
			for {
				size, from, err := socket.ReadFromUDPAddrPort(buffer)
				if err != nil {
					return
				}
				to, datagram := guest, bytes.Clone(buffer[:size])
				if from != host {
					guest, to = from, host
				}
				if luck.IntN(100) >= percent {
					time.AfterFunc(time.Duration(luck.Int64N(int64(delay)+1)), func() { _, _ = socket.WriteToUDPAddrPort(datagram, to) })
				}
			}
		}()
		return socket.LocalAddr().(*net.UDPAddr).AddrPort()
	}
}

// cable is a TCP proxy that can be cut, and can change what the guest says.
type cable struct {
	listener       *net.TCPListener
	cutEvery, cuts atomic.Int64
	unplugged      atomic.Bool
	// tamper gives what to send on in place of a line, from the guest or to it.
	tamper func(line []byte, fromGuest bool) [][]byte

	mu      sync.Mutex
	sockets []net.Conn
}

func newCable(t testing.TB) *cable {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	linktest.Must(t, err)
	c := &cable{listener: listener, tamper: func(line []byte, _ bool) [][]byte { return [][]byte{line} }}
	t.Cleanup(func() {
		listener.Close()
		c.unplug()
	})
	return c
}

func (c *cable) unplug() {
	c.unplugged.Store(true)
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, socket := range c.sockets {
		socket.Close()
	}
}

func (c *cable) via(host netip.AddrPort) netip.AddrPort {
	go func() {
		for guest, err := c.listener.Accept(); err == nil; guest, err = c.listener.Accept() {
			server, err := net.Dial("tcp4", host.String())
			if err != nil || c.unplugged.Load() {
				guest.Close()
				continue
			}
			c.mu.Lock()
			c.sockets = append(c.sockets, guest, server)
			c.mu.Unlock()
			go c.carry(guest, server, true)
			go c.carry(server, guest, false)
		}
	}()
	return c.listener.Addr().(*net.TCPAddr).AddrPort()
}

func (c *cable) carry(from, to net.Conn, fromGuest bool) {
	defer to.Close()
	lines := wire.NewReader(from)
	for count := int64(1); ; count++ {
		line, err := lines.Next()
		if err != nil {
			return
		}
		// Each connection gets further than the last, since a rejoin says everything again.
		if every := c.cutEvery.Load(); fromGuest && every > 0 && count >= every*(c.cuts.Load()+1) {
			c.cuts.Add(1)
			return
		}
		for _, out := range c.tamper(line, fromGuest) {
			_, _ = to.Write(append(out, '\n')) // the reader of the other direction notices
		}
	}
}
