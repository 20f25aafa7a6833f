package adapter

import (
	"encoding/binary"
	"fmt"
	"net"
	"net/netip"
	"os"
	"strings"
)

func systemDetails(interfaces []net.Interface) map[int]details {
	routes, _ := os.ReadFile("/proc/net/route") // without it there is no gateway
	known := map[int]details{}
	for _, i := range interfaces {
		_, err := os.Stat("/sys/class/net/" + i.Name + "/tun_flags")
		known[i.Index] = details{gateway: gatewayIn(string(routes), i.Name), tunnel: err == nil}
	}
	return known
}

// gatewayIn finds an adapter's default route in the kernel's table, which lists the cheapest first.
func gatewayIn(routes, adapter string) netip.Addr {
	for line := range strings.Lines(routes) {
		var name string
		var destination, gateway, flags, references, uses, metric, mask uint32
		_, err := fmt.Sscanf(line, "%s %x %x %x %d %d %d %x", &name, &destination, &gateway, &flags, &references, &uses, &metric, &mask)
		if err == nil && name == adapter && mask == 0 && gateway != 0 {
			return netip.AddrFrom4([4]byte(binary.NativeEndian.AppendUint32(nil, gateway)))
		}
	}
	return netip.Addr{}
}
