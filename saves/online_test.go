package saves

import (
	"slices"
	"testing"
)

func TestRelaysAreKnownByKeyBeforeAddress(t *testing.T) {
	store, err := Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	club := Relay{Host: "10.0.0.2", Port: 7779, Pin: "club", Token: "secret"}
	moved := Relay{Host: "10.0.0.3", Port: 7779, Pin: "club", Token: "secret"}
	usurper := Relay{Host: "10.0.0.3", Port: 7779, Pin: "other"}
	for _, r := range []Relay{club, moved, usurper} {
		if _, err := store.UpdateOnline(func(o *Online) { o.Remember(r) }); err != nil {
			t.Fatal(err)
		}
	}
	online, err := store.Online()
	if err != nil || !slices.Equal(online.Relays, []Relay{usurper, moved}) {
		t.Fatalf("remembered %+v, %v", online.Relays, err)
	}
	byKey, _ := online.Find("10.0.0.9", 1, "club")
	byAddress, _ := online.Find("10.0.0.3", 7779, "")
	if _, found := online.Find("10.0.0.3", 7779, "new"); found || byKey != moved || byAddress != usurper {
		t.Errorf("found %+v and %+v; a new key was known: %v", byKey, byAddress, found)
	}
}

func TestAPinnedLinkDoesNotDisplaceAVouchedRelaysAccount(t *testing.T) {
	vouched := Relay{Host: "club.example", Port: 7779, Vouched: true, Token: "secret"}
	pinned := Relay{Host: vouched.Host, Port: vouched.Port, Pin: "own"}
	var online Online
	online.Remember(vouched)
	online.Remember(pinned)
	for _, want := range []Relay{vouched, pinned} {
		if got, _ := online.Find(want.Host, want.Port, want.Pin); got != want {
			t.Errorf("the pin %q found %+v", want.Pin, got)
		}
	}
}
