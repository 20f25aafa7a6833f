package onlinetab_test

import (
	"math/rand/v2"
	"net/netip"
	"testing"

	"linklings/link/discovery"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
)

// announce lists a relay, and gives the flags that search for it. Its ports are below
// those that the system hands out, so that no other test's socket is asked.
func announce(t *testing.T, name string, relay protocol.Invite) drive.Option {
	port := uint16(15000 + rand.IntN(4000))
	listing := discovery.Listing{Name: name, Port: uint16(relay.Port)}
	beacon := must(discovery.Announce(discovery.Relays(port), netip.MustParseAddr("127.0.0.1"), listing))
	t.Cleanup(beacon.Close)
	return drive.Flags(app.Flags{RelaySearchPort: port})
}

func remembering(t *testing.T, relay saves.Relay) drive.Option {
	store := must(saves.Open(t.TempDir()))
	must(store.UpdateOnline(func(o *saves.Online) { o.Remember(relay) }))
	return drive.Dir(store.Dir())
}

func TestAHostedRelayIsListedAndJoinedWithOnePress(t *testing.T) {
	network := announce(t, "{name} \u202e<b>", protocol.Invite{Port: 1})
	ann, bob := launch(t, "Annika", network), launch(t, "Bob", network)
	drive.Together(ann.Player, bob.Player)
	ann.hostNearby()
	bob.See("{name} <b>")
	bob.See("Annika")
	bob.look("nearby")
	bob.Press("Annika")
	bob.See("Nothing is on yet")
}

func TestAFoundRelayDoesNotOverrideATrustedKey(t *testing.T) {
	trusted, stranger := startRelay(t), startRelay(t)
	known := saves.Relay{Host: stranger.Host, Port: stranger.Port, Pin: trusted.Pin, Account: "id", Token: "secret"}
	p := launch(t, "Bob", announce(t, "Attic", stranger), remembering(t, known))
	p.Press("Attic")
	p.See("posing")
	p.Close()
	if relays := must(p.App.Store.Online()).Relays; len(relays) != 1 || relays[0] != known {
		t.Errorf("remembered %+v", relays)
	}
}

func TestAKnownRelayIsRecognisedAtANewAddress(t *testing.T) {
	relay := startRelay(t)
	p := launch(t, "Bob", announce(t, "Attic", relay), remembering(t, saves.Relay{Host: "127.0.0.9", Port: 1, Pin: relay.Pin}))
	p.Press("Attic")
	p.See("Nothing is on yet")
	p.Close()
	if relays := must(p.App.Store.Online()).Relays; len(relays) != 1 || relays[0].Port != relay.Port {
		t.Errorf("remembered %+v", relays)
	}
}
