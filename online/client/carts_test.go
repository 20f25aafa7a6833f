package client

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"slices"
	"sync/atomic"
	"testing"

	"linklings/battle"
	"linklings/online/internal/relaytest"
	"linklings/online/protocol"
)

// follow connects to a relay at whichever port it has just now. It is nil while it is down.
func follow(t *testing.T, relay *atomic.Pointer[relaytest.Process], name string) *player {
	p := &player{Client: newClient(Config{Invite: relay.Load().Invite, Name: name}), t: t}
	p.dial = func(ctx context.Context) (net.Conn, error) {
		running := relay.Load()
		if running == nil {
			return nil, Unreachable
		}
		return (&tls.Dialer{Config: running.Pinned()}).DialContext(ctx, "tcp", running.Invite.Address())
	}
	p.start()
	t.Cleanup(p.Close)
	p.await("online", func(s State) bool { return s.Status == Online })
	return p
}

func TestACartTravelsThroughCutsAndAKilledRelay(t *testing.T) {
	t.Parallel()
	dir, rules := t.TempDir(), relaytest.Rules(t, 1)
	var relay atomic.Pointer[relaytest.Process]
	relay.Store(relaytest.Start(t, dir, nil))
	ann, bob := follow(t, &relay, "Ann"), follow(t, &relay, "Bob")
	file := bytes.Repeat([]byte("no zip!"), protocol.PartSize/2)
	var seen []int64
	upset := func(p *player) func(int64) {
		seen = nil
		return func(moved int64) {
			if !slices.Contains(seen, moved) && moved == protocol.PartSize {
				p.cut()
			}
			if !slices.Contains(seen, moved) && moved == 2*protocol.PartSize {
				relay.Swap(nil).Kill()
				relay.Store(relaytest.Start(t, dir, nil))
			}
			seen = append(seen, moved)
		}
	}
	checkProgress := func() {
		t.Helper()
		if !slices.IsSorted(seen) || seen[len(seen)-1] != int64(len(file)) {
			t.Errorf("the progress was %d", seen)
		}
	}

	left, err := ann.LeaveCart(t.Context(), "Cup", "Club", file, upset(ann))
	must(t, err)
	checkProgress()
	profile := rules.Profile("test")
	profile.Kind = battle.KindCart
	must(t, ann.Create(t.Context(), protocol.RoomCreate{Profile: profile, Cart: left}, rules))
	code := ann.State().Room.Code

	got, err := bob.FetchCart(t.Context(), code, left.CartOffer, upset(bob))
	must(t, err)
	checkProgress()
	if !bytes.Equal(got, file) {
		t.Error("another file came")
	}

	smaller := protocol.CartOffer{Size: len(file) - 1}
	if _, err := bob.FetchCart(t.Context(), code, smaller, func(int64) {}); !errors.Is(err, Garbled) {
		t.Errorf("more than was offered: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := bob.FetchCart(ctx, code, left.CartOffer, func(int64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled fetch: %v", err)
	}
}
