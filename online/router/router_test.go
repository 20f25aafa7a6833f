package router

import (
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"linklings/link/adapter"
	"linklings/online/reach"
)

// home is a machine and its router, on a fake clock. Real routers are in cmd/linklings-relay.
type home struct {
	mu      sync.Mutex
	own     string
	gateway string
	outside string
	lease   time.Duration
	silent  bool
	refuses bool
	taken   uint16

	asked    int
	forwards map[uint16]forward
}

type forward struct {
	to    netip.AddrPort
	until time.Time
}

func newHome() *home {
	return &home{own: "192.168.1.20/24", gateway: "192.168.1.1", outside: "203.0.113.7", lease: wantedLease, forwards: map[uint16]forward{}}
}

func (h *home) change(edit func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	edit()
}

func (h *home) adapters() []adapter.Adapter {
	h.mu.Lock()
	defer h.mu.Unlock()
	gateway, _ := netip.ParseAddr(h.gateway)
	return []adapter.Adapter{{Networks: []netip.Prefix{netip.MustParsePrefix(h.own), netip.MustParsePrefix("2001:db8::5/64")}, Gateway: gateway}}
}

func (h *home) hear() error {
	h.asked++
	if h.silent {
		return errors.New("timed out")
	}
	return nil
}

func (h *home) outsideAddress() (netip.Addr, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	address, _ := netip.ParseAddr(h.outside)
	return address, h.hear()
}

func (h *home) open(inside netip.AddrPort, port uint16) (uint16, time.Duration, error) {
	time.Sleep(time.Second)
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.refuses {
		return 0, 0, errRefused
	}
	if port == h.taken {
		port++
	}
	h.forwards[port] = forward{inside, time.Now().Add(h.lease)}
	return port, h.lease, nil
}

func (h *home) close(_ netip.AddrPort, port uint16) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	err := h.hear()
	if err == nil {
		delete(h.forwards, port)
	}
	return err
}

func (h *home) leadsTo(port uint16) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	if time.Now().After(h.forwards[port].until) {
		return ""
	}
	return h.forwards[port].to.String()
}

// forward starts a forwarding, and checks at the end that it leaves no port open.
func (h *home) forward(t *testing.T, listening string) *Forwarding {
	find := func(context.Context, netip.Addr, netip.Addr) ([]protocol, error) { return []protocol{h}, nil }
	f := start(&mapper{listening: netip.MustParseAddrPort(listening), adapters: h.adapters, finders: []finder{find}, log: slog.New(slog.DiscardHandler)})
	t.Cleanup(func() {
		f.Close()
		if len(h.forwards) > 0 {
			t.Errorf("left open: %v", h.forwards)
		}
	})
	return f
}

func expect(t *testing.T, f *Forwarding, state reach.State, outside string) {
	t.Helper()
	time.Sleep(longestWait + 5*time.Second)
	want, _ := netip.ParseAddrPort(outside)
	if got := f.Status(); got.State != state || got.Outside != want {
		t.Fatalf("the status is %+v, want %s at %s", got, state, outside)
	}
}

func TestEachFailureIsToldApart(t *testing.T) {
	for name, c := range map[string]struct {
		edit    func(*home)
		state   reach.State
		outside string
	}{
		"willing":        {func(*home) {}, reach.Open, "203.0.113.7:7779"},
		"port taken":     {func(h *home) { h.taken = 7779 }, reach.Open, "203.0.113.7:7780"},
		"silent":         {func(h *home) { h.silent = true }, reach.NoAnswer, ""},
		"refusing":       {func(h *home) { h.refuses = true }, reach.Refused, "203.0.113.7:7779"},
		"offline":        {func(h *home) { h.outside = "0.0.0.0" }, reach.NoAddress, ""},
		"two routers":    {func(h *home) { h.outside = "10.0.0.9" }, reach.BehindRouter, "10.0.0.9:7779"},
		"two, one shut":  {func(h *home) { h.outside, h.refuses = "10.0.0.9", true }, reach.NoAddress, "10.0.0.9:7779"},
		"shared address": {func(h *home) { h.outside = "100.72.0.9" }, reach.CarrierGrade, "100.72.0.9:7779"},
		"DS-Lite":        {func(h *home) { h.outside = "192.0.0.2" }, reach.CarrierGrade, "192.0.0.2:7779"},
		"no gateway":     {func(h *home) { h.gateway = "" }, reach.NoRouter, ""},
		"public machine": {func(h *home) { h.own = "198.51.100.4/24" }, reach.Direct, "198.51.100.4:7779"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				h := newHome()
				c.edit(h)
				f := h.forward(t, "[::]:7779")
				expect(t, f, c.state, c.outside)
				if got := f.Status().IPv6.String(); got != "2001:db8::5" {
					t.Errorf("the IPv6 address is %s", got)
				}
			})
		})
	}
}

func TestNoLeaseRunsOut(t *testing.T) {
	for _, lease := range []time.Duration{wantedLease, 10 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			h := newHome()
			h.lease = lease
			<-h.forward(t, "0.0.0.0:7779").Changed()
			for range 1800 {
				time.Sleep(time.Second)
				if h.leadsTo(7779) != "192.168.1.20:7779" {
					t.Fatalf("a lease of %v ran out", lease)
				}
			}
		})
	}
}

func TestChangesAreFollowed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHome()
		h.taken = 7779
		f := h.forward(t, "0.0.0.0:7779")
		expect(t, f, reach.Open, "203.0.113.7:7780")
		h.change(func() { h.outside, h.taken = "203.0.113.8", 0 })
		expect(t, f, reach.Open, "203.0.113.8:7780")
		h.change(func() { h.silent = true })
		expect(t, f, reach.NoAnswer, "")
		h.change(func() { h.silent, h.own = false, "192.168.1.21/24" })
		expect(t, f, reach.Open, "203.0.113.8:7780")
		if to := h.leadsTo(7780); to != "192.168.1.21:7779" {
			t.Errorf("the port leads to %q", to)
		}
	})
}

func TestAPortIsClosedThoughItWasStillBeingOpened(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		newHome().forward(t, "0.0.0.0:7779")
		synctest.Wait()
	})
}

func TestLoopbackAsksNoRouter(t *testing.T) {
	for _, listening := range []string{"127.0.0.1:7779", "127.8.9.1:7779", "[::1]:7779", "[::ffff:127.0.0.1]:7779"} {
		synctest.Test(t, func(t *testing.T) {
			h := newHome()
			f := h.forward(t, listening)
			expect(t, f, reach.Confined, "")
			f.Close()
			if h.asked > 0 {
				t.Errorf("%s asked the router", listening)
			}
		})
	}
}
