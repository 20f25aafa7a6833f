package transport

import (
	"net/netip"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// heldLink joins two networks in memory. While held is set, all that is written waits.
func heldLink(t *testing.T, host, guest *Network, held *atomic.Bool) {
	hosts, guests := newENetStream(netip.AddrPort{}), newENetStream(netip.AddrPort{})
	host.answer(TCP, netip.AddrPort{}, hosts)
	guest.running.Go(func() { guest.call(&attempt{}, TCP, guests) })
	host.running.Go(func() {
		for ; t.Context().Err() == nil; time.Sleep(10 * time.Millisecond) {
			if held.Load() {
				continue
			}
			toGuest, _, _ := hosts.takeOutput()
			toHost, _, _ := guests.takeOutput()
			guests.receive(toGuest)
			hosts.receive(toHost)
		}
	})
}

func TestLinkOutlastsSlowResendsAndEndsAtTheLimitOfSilence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var held atomic.Bool
		host, guest := network(t, TCP), network(t, TCP)
		heldLink(t, host, guest, &held)
		guests := next(t, guest).Conn
		next(t, host)

		time.Sleep(10 * SilenceLimit)
		held.Store(true)
		time.Sleep(2*LongestOutage + 2*time.Second)
		held.Store(false)
		guests.Send([]byte("still here"))
		if got := next(t, host); string(got.Line) != "still here" {
			t.Fatalf("%+v", got)
		}

		held.Store(true)
		if got := next(t, host); got.Err == nil || got.Silence != SilenceLimit {
			t.Errorf("%+v", got)
		}
	})
}
