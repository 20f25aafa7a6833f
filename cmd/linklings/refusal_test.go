package main

import (
	"io"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/loader"
	"linklings/mods"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/online/relay"
)

func TestEveryDifferenceBetweenArenasIsPutDownToItsCause(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dawn, err := loader.Edition("dawn")
	check(err)
	dusk, err := loader.Edition("dusk")
	check(err)
	cart, err := mods.BuildCart("../../mods/examples/pond-cup")
	check(err)
	cup, err := loader.Shipped(cart)
	check(err)
	r, err := relay.Open(relay.Config{Dir: t.TempDir(), Rules: []*battle.Rules{dawn.Rules, dusk.Rules, cup.Rules}})
	check(err)
	defer r.Close()
	invite, err := r.Listen(relay.Addresses{TLS: "127.0.0.1:0"})
	check(err)
	connect := func() *client.Client {
		c := client.Connect(client.Config{Invite: invite, Name: "Ann"})
		t.Cleanup(c.Close)
		_, err := c.Await(t.Context(), func(s client.State) bool { return s.Status == client.Online })
		check(err)
		return c
	}

	same := func(*battle.Profile) {}
	for _, c := range []struct {
		host, guest *loader.Content
		change      func(hosts *battle.Profile)
		// cause is what both the relay and the bot say, and remedy what the bot adds.
		cause, remedy string
	}{
		{cup, dawn, same, "played with the cart pond-cup " + cart.Version + ", and you are playing without", "--cart pond-cup"},
		{cup, dusk, same, "played with the cart pond-cup", "--cart pond-cup"},
		{dawn, cup, same, "played without a cart", "Leave out --cart"},
		{cup, cup, func(p *battle.Profile) { p.Cart.ID, p.Cart.Hash = "isle", "x" }, "played with the cart isle", "--cart isle"},
		{cup, cup, func(p *battle.Profile) { p.Cart.Version, p.Cart.Hash = "9.0.0", "x" }, "the cart pond-cup 9.0.0, and you have", ""},
		{cup, cup, func(p *battle.Profile) { p.Cart.Hash, p.Fingerprint = "x", dusk.Rules.Fingerprint() }, "not the same as the host's", ""},
		{dusk, dawn, same, "for Dusk, and you are playing Dawn", "--game dusk"},
		{dusk, dusk, func(p *battle.Profile) { p.Fingerprint = cup.Rules.Fingerprint() }, "the same release", ""},
		{dawn, dawn, func(p *battle.Profile) { p.Kind = "odd" }, "a kind of game", ""},
	} {
		host, profile := connect(), c.host.Profile()
		c.change(&profile)
		check(host.Do(t.Context(), protocol.RoomCreate{Profile: profile}))
		code := host.State().Room.Code

		_, err := (&botCommand{Relay: invite.String(), Join: code}).playOnRelay(t.Context(), c.guest, io.Discard)
		if said := worded(err).Error(); !strings.Contains(said, c.cause) || !strings.Contains(said, c.remedy) {
			t.Errorf("the bot said %q, not %q and %q", said, c.cause, c.remedy)
		}
		err = connect().Do(t.Context(), protocol.RoomJoin{Code: code, Profile: c.guest.Profile()})
		if said := worded(err).Error(); !strings.Contains(said, c.cause) {
			t.Errorf("the relay said %q, not %q", said, c.cause)
		}
	}

	newer := dawn.Profile()
	newer.EngineVersion = "9.0.0"
	err = connect().Do(t.Context(), protocol.RoomCreate{Profile: newer})
	if said := worded(err).Error(); !strings.Contains(said, "version "+battle.EngineVersion+" of the battle rules, and you have 9.0.0") {
		t.Errorf("the relay said %q of other rules", said)
	}
}
