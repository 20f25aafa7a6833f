package main

import (
	"slices"
	"strings"
	"testing"

	"linklings/loader"
	"linklings/online/protocol"
	"linklings/online/relay"
)

// The odd one out waits the real 15 s for the relay's bot, without using the processor.
func TestOfThreeQuickBotsTwoMeetAndOneTakesTheRelays(t *testing.T) {
	t.Parallel()
	content, err := loader.Edition("dawn")
	if err != nil {
		t.Fatal(err)
	}
	r, err := relay.Open(relay.Config{Dir: t.TempDir(), Editions: []relay.Edition{{Rules: content.Rules, Profile: content.Profile(), Dealer: content.Dealer()}}})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	invite, err := r.Listen(relay.Addresses{TLS: "127.0.0.1:0"})
	if err != nil {
		t.Fatal(err)
	}
	names, lines := []string{"Ann", "Bob", "Cyd"}, make(chan string)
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
	all := <-lines + <-lines + <-lines
	withBot, withPeople := strings.Count(all, "(the relay's bot)"), 0
	for _, name := range names {
		withPeople += strings.Count(all, "opponent: "+name)
	}
	if withBot+withPeople != 3 || withBot%2 != 1 { // on a stalled machine, all three take a bot
		t.Errorf("they printed:\n%s", all)
	}
}

func TestAQuickBotRefusesABadName(t *testing.T) {
	_, err := (&botCommand{Relay: "127.0.0.1", Quick: true, Name: "<b>"}).playOnRelay(t.Context(), &loader.Content{}, nil)
	if err == nil || !strings.Contains(err.Error(), "3 to 16") {
		t.Errorf("got %v", err)
	}
}
