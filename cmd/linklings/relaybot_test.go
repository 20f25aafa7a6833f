package main

import (
	"slices"
	"strings"
	"testing"
	"time"

	"linklings/loader"
	"linklings/online/protocol"
	"linklings/online/relay"
)

// queueBots has some play a quick match each on a relay of their own, and gives what they printed.
func queueBots(t *testing.T, offerAfter time.Duration, names ...string) (printed string) {
	content, err := loader.Edition("dawn")
	if err != nil {
		t.Fatal(err)
	}
	edition := relay.Edition{Rules: content.Rules, Profile: content.Profile(), Dealer: content.Dealer()}
	r, err := relay.Open(relay.Config{Dir: t.TempDir(), Editions: []relay.Edition{edition}, BotOfferAfter: offerAfter})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	invite, err := r.Listen(relay.Addresses{TLS: "127.0.0.1:0"})
	if err != nil {
		t.Fatal(err)
	}
	lines := make(chan string)
	for _, name := range names {
		go func() {
			var out strings.Builder
			result, err := (&botCommand{Relay: invite.String(), Quick: true, Name: name}).playOnRelay(t.Context(), content, &out)
			if err != nil || !slices.Contains([]string{protocol.Win, protocol.Lose, protocol.Draw}, result) {
				t.Errorf("%s: the result is %q (%v)", name, result, err)
			}
			lines <- out.String()
		}()
	}
	for range names {
		printed += <-lines
	}
	return printed
}

func TestTwoQuickBotsMeet(t *testing.T) {
	t.Parallel()
	printed := queueBots(t, time.Hour, "Ann", "Bob")
	if !strings.Contains(printed, "opponent: Ann") || !strings.Contains(printed, "opponent: Bob") {
		t.Errorf("they printed:\n%s", printed)
	}
}

func TestAQuickBotAloneTakesTheRelays(t *testing.T) {
	t.Parallel()
	printed := queueBots(t, time.Nanosecond, "Ann")
	if !strings.Contains(printed, "(the relay's bot)") {
		t.Errorf("it printed:\n%s", printed)
	}
}

func TestAQuickBotRefusesABadName(t *testing.T) {
	_, err := (&botCommand{Relay: "127.0.0.1", Quick: true, Name: "<b>"}).playOnRelay(t.Context(), &loader.Content{}, nil)
	if err == nil || !strings.Contains(err.Error(), "3 to 16") {
		t.Errorf("got %v", err)
	}
}
