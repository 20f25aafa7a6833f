package reach

import (
	"net/netip"
	"strings"
	"testing"

	"linklings/online/protocol"
)

var pin = strings.Repeat("a", 52)

func openHome() Home {
	return Home{
		Local: protocol.Invite{Host: "192.168.1.20", Port: 7779, Pin: pin},
		Router: Status{
			State: Open, Inside: netip.MustParseAddrPort("192.168.1.20:7779"), Outside: netip.MustParseAddrPort("203.0.113.7:7780"),
			IPv6: netip.MustParseAddr("2001:db8::5"),
		},
	}
}

func TestAGivenAddressLeadsTheLinkAndKeepsThePin(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       "http://203.0.113.7:7780",
		" Home.Example.org. \r\n":                "http://home.example.org:7780",
		"198.51.100.2":                           "http://198.51.100.2:7780",
		"2001:db8::9":                            "http://[2001:db8::9]:7780",
		"[2001:db8::9]:4000":                     "http://[2001:db8::9]:4000",
		"“tunnel.example.net:31022”":             "http://tunnel.example.net:31022",
		"tcp://4.tunnel.example.net:31022":       "http://4.tunnel.example.net:31022",
		"https://red-fox.example.com/":           "https://red-fox.example.com",
		"https://red-fox.example.com:8443":       "https://red-fox.example.com:8443",
		"http://red-fox.example.com":             "http://red-fox.example.com",
		"INF |  https://red-fox.example.com   |": "https://red-fox.example.com",
		"Forwarding https://a.example.com -> http://localhost:7779": "https://a.example.com",
	} {
		home := openHome()
		var err error
		home.Given, err = CleanAddress(text)
		if got := home.Invite(Best).Link(); err != nil || got != want+"/join#."+pin {
			t.Errorf("%q gives %s, %v", text, got, err)
		}
		if again, _ := CleanAddress(string(home.Given)); again != home.Given {
			t.Errorf("%q is stored as %q and read as %q", text, home.Given, again)
		}
	}
}

func TestWhatIsNoAddressIsRefused(t *testing.T) {
	for _, text := range []string{
		"my house", "host:0", "host:70000", "host:port", "ftp://example.org", "https://", "https://me@example.org",
		"https://example.org/relay", openHome().Local.Link(), "192.168.1", "300.1.1.1", "7779", "0.0.0.0", "fe80::1%eth0", "a*b", strings.Repeat("a", 300),
	} {
		if got, err := CleanAddress(text); err == nil {
			t.Errorf("%q was taken as %q", text, got)
		}
	}
}

func TestOnlyAnOpenRouterIsInTheInvite(t *testing.T) {
	home := openHome()
	if local, v6 := home.Invite(Local), home.Invite(IPv6); local != home.Local || v6.Address() != "[2001:db8::5]:7779" {
		t.Errorf("the other routes are %v and %v", local, v6)
	}
	for _, state := range []State{Refused, BehindRouter, CarrierGrade} {
		home.Router.State = state
		if got := home.Invite(Best); got != home.Local {
			t.Errorf("%s gives %v", state, got)
		}
	}
}
