package adapter

import (
	"errors"
	"net"
	"net/netip"
	"unsafe"

	"golang.org/x/sys/windows"
)

// proprietaryVirtual is the interface type that most VPNs' drivers report.
const proprietaryVirtual = 53

func systemDetails([]net.Interface) map[int]details {
	known := map[int]details{}
	for a := firstAdapter(); a != nil; a = a.Next {
		d := details{
			description: windows.UTF16PtrToString(a.Description),
			tunnel:      a.IfType == proprietaryVirtual || a.IfType == windows.IF_TYPE_TUNNEL,
		}
		for g := a.FirstGatewayAddress; g != nil && !d.gateway.IsValid(); g = g.Next {
			gateway, ok := netip.AddrFromSlice(g.Address.IP().To4())
			if ok && !gateway.IsUnspecified() {
				d.gateway = gateway
			}
		}
		known[int(a.IfIndex)] = d
	}
	return known
}

// firstAdapter gives the head of the system's list, or nil.
func firstAdapter() *windows.IpAdapterAddresses {
	size := uint32(16 << 10)
	for {
		first := (*windows.IpAdapterAddresses)(unsafe.Pointer(&make([]byte, size)[0]))
		err := windows.GetAdaptersAddresses(windows.AF_INET, windows.GAA_FLAG_INCLUDE_GATEWAYS, 0, first, &size)
		if err == nil {
			return first
		}
		if !errors.Is(err, windows.ERROR_BUFFER_OVERFLOW) { // which has raised size
			return nil
		}
	}
}
