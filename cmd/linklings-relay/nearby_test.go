package main

import (
	"net/netip"
	"testing"
)

func TestTheRelayIsAnnouncedOnlyWhereItListensAndIsBound(t *testing.T) {
	for _, c := range []struct{ listen, lanBind, want string }{
		{"", "", "0.0.0.0"}, {"::", "", "0.0.0.0"}, {"", "127.0.0.1", "127.0.0.1"}, {"127.0.0.1", "", "127.0.0.1"},
		{"192.168.1.2", "", "192.168.1.2"}, {"192.168.1.2", "192.168.1.2", "192.168.1.2"},
		{"192.168.1.2", "127.0.0.1", ""}, {"::1", "", ""}, {"", "the attic", ""},
	} {
		listening, _ := netip.ParseAddr(c.listen)
		bind, ok := announcedAt(listening, c.lanBind)
		if ok != (c.want != "") || ok && bind.String() != c.want {
			t.Errorf("%+v: %v, %v", c, bind, ok)
		}
	}
}
