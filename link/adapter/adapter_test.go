package adapter

import (
	"net"
	"net/netip"
	"slices"
	"testing"
)

type fitted struct {
	name, description, network, gateway string
	noHardware, tunnel                  bool
}

func (f fitted) adapter() Adapter {
	i := net.Interface{Name: f.name}
	if !f.noHardware {
		i.HardwareAddr = net.HardwareAddr{2, 0, 0, 0, 0, 1}
	}
	gateway, _ := netip.ParseAddr(f.gateway)
	return Adapter{
		Name: f.name, Networks: []netip.Prefix{netip.MustParsePrefix(f.network)}, Gateway: gateway,
		Virtual: isVirtual(i, details{gateway: gateway, description: f.description, tunnel: f.tunnel}),
	}
}

func TestARealAdapterComesBeforeAnyOther(t *testing.T) {
	others := []fitted{
		{name: "lo", network: "127.0.0.1/8", noHardware: true},
		{name: "eth1", network: "169.254.3.4/16"},
		{name: "tun0", network: "10.8.0.2/24", gateway: "10.8.0.1", noHardware: true},
		{name: "office", network: "203.0.113.9/24", gateway: "203.0.113.1", tunnel: true},
		{name: "tailscale0", network: "100.101.1.2/32", noHardware: true},
		{name: "ztabcdef", network: "10.147.17.2/24"},
		{name: "ham0", network: "25.1.2.3/8"},
		{name: "docker0", network: "172.17.0.1/16"},
		{name: "br-1f2e3d", network: "172.18.0.1/16"},
		{name: "virbr0", network: "192.168.122.1/24"},
		{name: "utun4", network: "10.5.0.2/32", gateway: "10.5.0.1", noHardware: true},
		{name: "bridge100", network: "192.168.64.1/24"},
		{name: "Ethernet 2", description: "VirtualBox Host-Only Ethernet Adapter", network: "192.168.56.1/24"},
		{name: "vEthernet (WSL)", description: "Hyper-V Virtual Ethernet Adapter", network: "172.29.0.1/20"},
		{name: "Ethernet 3", description: "TAP-Windows Adapter V9", network: "10.9.0.6/30", gateway: "10.9.0.5"},
		{name: "Ethernet 4", description: "Famatech Radmin VPN Ethernet Adapter", network: "26.1.2.3/8", gateway: "26.0.0.1"},
	}
	for _, want := range []fitted{
		{name: "wlp3s0", network: "192.168.1.20/24", gateway: "192.168.1.1"},
		{name: "br-lan", network: "192.168.1.20/24", gateway: "192.168.1.1"},
		{name: "en0", network: "10.0.0.7/24"}, // on a switch with no router
		{name: "Wi-Fi", description: "Intel(R) Wi-Fi 6 AX201 160MHz", network: "192.168.0.5/24", gateway: "192.168.0.1"},
	} {
		for _, other := range others {
			if compare(want.adapter(), other.adapter()) >= 0 || compare(other.adapter(), want.adapter()) <= 0 {
				t.Errorf("%s is not preferred to %s", want.name, other.name)
			}
		}
	}
}

func TestAdaptersOfOneKindGoByGatewayThenByPublicAddress(t *testing.T) {
	best := []fitted{
		{name: "eth2", network: "203.0.113.5/24", gateway: "203.0.113.1"},
		{name: "eth1", network: "192.168.1.5/24", gateway: "192.168.1.1"},
		{name: "guests", network: "10.0.3.1/24"},
		{name: "wg0", network: "10.7.0.2/24", noHardware: true},
		{name: "eth3", network: "169.254.1.1/16"},
		{name: "lo", network: "127.0.0.1/8", noHardware: true},
	}
	sorted := slices.Clone(best)
	slices.Reverse(sorted)
	slices.SortStableFunc(sorted, func(a, b fitted) int { return compare(a.adapter(), b.adapter()) })
	if !slices.Equal(sorted, best) {
		t.Errorf("the order is %v", sorted)
	}
}

func TestAnAdaptersAddresses(t *testing.T) {
	a := Adapter{Gateway: netip.MustParseAddr("192.168.1.1")}
	for _, network := range []string{"fe80::1/64", "fd00::2/64", "10.0.0.2/24", "192.168.1.20/24", "2001:db8::5/64"} {
		a.Networks = append(a.Networks, netip.MustParsePrefix(network))
	}
	if a.IPv4().String() != "192.168.1.20" || a.PublicIPv6().String() != "2001:db8::5" {
		t.Errorf("its addresses are %v and %v", a.IPv4(), a.PublicIPv6())
	}
}
