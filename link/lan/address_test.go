package lan

import (
	"fmt"
	"net"
	"net/netip"
	"strings"
	"testing"

	"linklings/link/internal/linktest"
)

func TestF8AnyAddressCanBeEntered(t *testing.T) {
	for typed, want := range map[string]string{
		"172.20.10.2": "172.20.10.2", " 10.0.0.7:7777\r\n": "10.0.0.7", "\u202a192.168.1.20 : 80": "192.168.1.20:80",
		"192.168.001.020": "link.address.malformed", "192.168.1": "link.address.malformed", "256.1.1.1": "link.address.malformed",
		"": "link.address.malformed", "::1": "link.address.malformed", "10.0.0.7:70000": "link.address.port", "10.0.0.7:": "link.address.port",
	} {
		address, err := ParseAddress(typed)
		if got := ShowAddress(address); got != want && keyOf(err) != want {
			t.Errorf("%q: %s, %v", typed, got, err)
		}
	}
}

func TestF9SeveralAdapters(t *testing.T) {
	var adapters []netip.Prefix
	for _, text := range []string{"127.0.0.1/8", "169.254.3.4/16", "100.64.0.9/32", "192.168.1.20/24", "172.17.0.1/16"} {
		adapters = append(adapters, netip.MustParsePrefix(text))
	}
	for bind, want := range map[string]string{
		"0.0.0.0":      "[192.168.1.20:1 172.17.0.1:1 100.64.0.9:1 169.254.3.4:1 127.0.0.1:1]",
		"192.168.1.20": "[192.168.1.20:1]",
		"127.0.0.1":    "[127.0.0.1:1]",
	} {
		ip := netip.MustParseAddr(bind)
		if got := fmt.Sprint(usable(adapters, ip, 1)); got != want {
			t.Errorf("%s: %s", bind, got)
		}
	}
}

func TestHostIsFoundWhileItHasNoGuest(t *testing.T) {
	t.Parallel()
	free, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	linktest.Must(t, err)
	port, game := free.LocalAddr().(*net.UDPAddr).AddrPort().Port(), gameOf(t, 1)
	started(t)(Listen(player("Cy", game), 0, port)).hear("link.port.unlisted")
	free.Close()

	host := started(t)(Listen(player("Ann", game), 0, port))
	search, err := StartSearch("127.0.0.1", port)
	linktest.Must(t, err)
	defer search.Close()
	until(t, "the host to be found", func() bool { return len(search.Found()) == 1 })
	found := search.Found()[0]
	if found.Name != "Ann" || found.Edition != "dawn" || found.Address != host.Addresses()[0] {
		t.Fatalf("%+v", found)
	}
	started(t)(Join(player("Bo", game), found.Address))
	host.Admit(host.reach(Knocking).Peer)
	until(t, "the busy host to leave the list", func() bool { return len(search.Found()) == 0 })
}

func TestNamesKeepTheirLettersAndLoseHiddenCodes(t *testing.T) {
	t.Parallel()
	game, longest := gameOf(t, 1), strings.Repeat("𠮷", maxNameBytes/len("𠮷"))
	for _, name := range []string{"José Łukasz", "Александра", "علی\u200cرضا", longest} {
		host, guest := pair(t, player("\u202e"+name, game), player(name+"\u200b", game), direct)
		if ofHost, ofGuest := guest.status().Peer.Name, host.status().Peer.Name; ofHost != name || ofGuest != name {
			t.Errorf("%+q arrived as %+q and %+q", name, ofHost, ofGuest)
		}
	}
}

func TestTroubleWithAPortIsNamed(t *testing.T) {
	config := player("Ann", gameOf(t, 1))
	first := started(t)(Listen(config, 0, 0))
	if _, err := Listen(config, first.Addresses()[0].Port(), 0); keyOf(err) != "link.port.taken" {
		t.Errorf("a port in use: %v", err)
	}
	config.Bind = "the attic"
	if _, err := Listen(config, 0, 0); keyOf(err) != "link.address.bind" {
		t.Errorf("a bad bind address: %v", err)
	}
}
