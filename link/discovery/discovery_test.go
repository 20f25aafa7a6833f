package discovery

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"linklings/link/wire"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func loopback() netip.Addr { return netip.MustParseAddr("127.0.0.1") }

func adapters() []netip.Prefix {
	var networks []netip.Prefix
	for _, text := range []string{"127.0.0.1/8", "169.254.3.4/16", "100.64.0.9/32", "192.168.1.20/24", "203.0.113.5/24"} {
		networks = append(networks, netip.MustParsePrefix(text))
	}
	return networks
}

func TestSearchesStayOnTheNetworksOfTheBindAddress(t *testing.T) {
	for bind, want := range map[string]string{
		"0.0.0.0":      "[127.0.0.1 169.254.255.255 100.64.0.9 192.168.1.255 203.0.113.255] [127.0.0.1 169.254.255.255 192.168.1.255]",
		"192.168.1.20": "[192.168.1.20 192.168.1.255] [192.168.1.20 192.168.1.255]",
		"127.0.0.1":    "[127.0.0.1] [127.0.0.1]",
	} {
		ip := netip.MustParseAddr(bind)
		if got := fmt.Sprint(Links(1).targets(adapters(), ip), Relays(1).targets(adapters(), ip)); got != want {
			t.Errorf("%s: %s", bind, got)
		}
	}
}

func TestOnlyNeighboursAreHeard(t *testing.T) {
	for from, want := range map[string][2]bool{ // by link hosts, and by relays
		"127.0.0.1": {true, true}, "192.168.1.7": {true, true}, "169.254.9.9": {true, true}, "203.0.113.9": {true, false},
		"192.168.2.7": {}, "198.51.100.1": {}, "192.168.1.255": {}, "255.255.255.255": {}, "224.0.0.1": {}, "0.0.0.0": {},
	} {
		ip := netip.MustParseAddr(from)
		if got := [2]bool{Links(1).isNeighbour(adapters(), ip), Relays(1).isNeighbour(adapters(), ip)}; got != want {
			t.Errorf("%s: %v", from, got)
		}
	}
}

func TestAnAnswerIsShorterThanItsQueryAndHidesTheName(t *testing.T) {
	name := strings.Repeat("Annabel", 100)
	beacon := must(Announce(Links(0), loopback(), Listing{Name: name, Edition: "dawn", Port: 65535}))
	defer beacon.Close()
	socket := must(listen(loopback(), 0))
	defer socket.Close()
	key := must(searchKEM().GenerateKey()).PublicKey().Bytes()
	padding := strings.Repeat(" ", querySize)
	// The first is too short to be answered, and so the answers are to the other two.
	for _, q := range []query{{}, {key, padding}, {nil, padding}} {
		must(socket.WriteToUDPAddrPort(wire.MustEncode(q), netip.AddrPortFrom(loopback(), beacon.port())))
	}
	for _, want := range []string{"encryptedName", "Update your game to link"} {
		answer := make([]byte, 2*querySize)
		answer = answer[:must(socket.Read(answer))]
		if len(answer) >= querySize || bytes.Contains(answer, []byte("Annabel")) || !bytes.Contains(answer, []byte(want)) {
			t.Errorf("%d bytes: %s", len(answer), answer)
		}
	}
}

func TestRelaysOnOneComputerAreAllFoundByCleanNames(t *testing.T) {
	longest := strings.Repeat("𠮷", maxNameBytes/len("𠮷"))
	// These are below the ports that the system hands out, so that no other test's socket is asked.
	relays := Relays(uint16(10000 + rand.IntN(5000)))
	first := must(Announce(relays, loopback(), Listing{Name: longest + "and more", Port: 1}))
	defer first.Close()
	second := must(Announce(relays, loopback(), Listing{Name: "\u202eJosé\x1b {name}", Port: 2}))
	defer second.Close()
	search := must(StartSearch(relays, loopback()))
	defer search.Close()
	names := map[uint16]string{}
	for deadline := time.Now().Add(3 * time.Minute); names[1] != longest || names[2] != "José {name}"; time.Sleep(5 * time.Millisecond) {
		for _, found := range search.Found() {
			names[found.Address.Port()] = found.Name
		}
		if time.Now().After(deadline) {
			t.Fatalf("found %v", names)
		}
	}
}

func TestTheListIsBoundedAndForgets(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var search Search
		hear := func(computer byte, id int) {
			from := netip.AddrPortFrom(netip.AddrFrom4([4]byte{192, 168, 1, computer}), 1)
			search.note(advert{ID: fmt.Sprint(computer, id), Name: "\u202eAnn\n", Port: 1}, 0, from)
		}
		for id := range 100 {
			hear(1, id)
		}
		if found := search.Found(); len(found) != maxPerAddress || found[0].Name != "Ann" {
			t.Errorf("one computer listed %+v", found)
		}
		for computer := range byte(200) {
			hear(computer, 0)
		}
		if found := search.Found(); len(found) != maxFound {
			t.Errorf("%d are listed", len(found))
		}
		time.Sleep(forgetAfter)
		hear(1, 0)
		time.Sleep(searchEvery)
		if found := search.Found(); len(found) != 1 {
			t.Errorf("%d are left", len(found))
		}
	})
}
