package lan

import (
	"bytes"
	"io"
	"net"
	"net/netip"
	"sync"
	"testing"

	"linklings/link/internal/linktest"
)

// capture is all that has crossed a network.
type capture struct {
	mu    sync.Mutex
	bytes []byte
}

func (c *capture) Write(data []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.bytes = append(c.bytes, data...)
	return len(data), nil
}

func (c *capture) wantNone(t *testing.T, secrets ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, secret := range secrets {
		if len(c.bytes) == 0 || bytes.Contains(c.bytes, []byte(secret)) {
			t.Errorf("%q is in the %d bytes that crossed", secret, len(c.bytes))
		}
	}
}

func (c *capture) overUDP(t *testing.T) func(netip.AddrPort) netip.AddrPort {
	return udpProxy(t, func(datagram []byte, send func()) {
		_, _ = c.Write(datagram)
		send()
	})
}

func (c *capture) overTCP(t *testing.T) func(netip.AddrPort) netip.AddrPort {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	linktest.Must(t, err)
	t.Cleanup(func() { listener.Close() })
	carry := func(from, to net.Conn) {
		_, _ = io.Copy(io.MultiWriter(c, to), from) // until either end hangs up
		to.Close()
	}
	return func(host netip.AddrPort) netip.AddrPort {
		server, err := net.Dial("tcp4", host.String())
		linktest.Must(t, err)
		go func() {
			if guest, err := listener.Accept(); err == nil {
				go carry(guest, server)
				carry(server, guest)
			}
		}()
		return listener.Addr().(*net.TCPAddr).AddrPort()
	}
}

func TestNothingOfThePlayersCrossesInClear(t *testing.T) {
	game := gameOf(t, 1)
	for _, kind := range []string{"TCP", "ENet"} {
		t.Run(kind, func(t *testing.T) {
			var seen capture
			hosts, guests, via := bot(player("Annabel", game)), bot(player("Bogdana", game)), seen.overTCP(t)
			if kind == "ENet" {
				hosts, guests, via = withENet(t, hosts), withENet(t, guests), seen.overUDP(t)
			}
			host, guest := pair(t, hosts, guests, via)
			fight := agree(host, guest, termsOn(game), teamsOf(game, 1))
			finish(t, fight[0].Match, fight[1].Match)
			seen.wantNone(t, "Annabel", "Bogdana", "species", "commit", game.Profile.Fingerprint)
			if fight[0].Code != fight[1].Code {
				t.Errorf("the codes are %x and %x", fight[0].Code, fight[1].Code)
			}
		})
	}
}

func TestSomeoneInTheMiddleChangesTheCode(t *testing.T) {
	game := gameOf(t, 1)
	host, guest := pair(t, player("Ann", game), player("Bo", game), newCable(t).via)
	if code := host.status().Code; code == guest.status().Code {
		t.Errorf("both see %x", code)
	}
}
