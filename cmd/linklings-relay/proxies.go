package main

import (
	"fmt"
	"net/netip"
)

func parseProxies(networks []string) ([]netip.Prefix, error) {
	var proxies []netip.Prefix
	for _, text := range networks {
		network, err := netip.ParsePrefix(text)
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxy %s: give a network, such as 10.0.0.0/24, or 127.0.0.1/32 for one address", text)
		}
		proxies = append(proxies, network)
	}
	return proxies, nil
}
