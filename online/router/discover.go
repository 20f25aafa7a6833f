package router

import (
	"context"
	"encoding/xml"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/huin/goupnp"
	"github.com/huin/goupnp/dcps/internetgateway2"
	"github.com/huin/goupnp/httpu"
	"github.com/huin/goupnp/ssdp"
)

const (
	searches = 3 // UDP may lose some
	// longestAnswer is in bytes. A router's description is a few thousand.
	longestAnswer = 256 << 10
)

// findUPnP searches one adapter's network, and hears only its gateway.
func findUPnP(ctx context.Context, own, gateway netip.Addr) ([]protocol, error) {
	socket, err := httpu.NewHTTPUClientAddr(own.String())
	if err != nil {
		return nil, err
	}
	defer socket.Close()
	searching, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	answers, err := ssdp.RawSearch(searching, socket, ssdp.UPNPRootDevice, searches)
	var found []protocol
	for _, answer := range answers {
		location, _ := answer.Location() // RawSearch has checked it
		if location.Hostname() != gateway.String() {
			continue
		}
		var services []protocol
		services, err = describe(ctx, gatewayClient(own, gateway), location)
		found = append(found, services...)
	}
	return found, err
}

// describe gives the services of a device that can forward a port.
func describe(ctx context.Context, client *http.Client, location *url.URL) ([]protocol, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, location.String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var root goupnp.RootDevice
	if err := xml.NewDecoder(response.Body).Decode(&root); err != nil {
		return nil, fmt.Errorf("reading the router's description: %w", err)
	}
	base, err := location.Parse(strings.TrimSpace(root.URLBaseStr))
	if err != nil {
		return nil, err
	}
	root.SetURLBase(base)
	var found []protocol
	root.Device.VisitServices(func(s *goupnp.Service) {
		switch s.ServiceType {
		case internetgateway2.URN_WANIPConnection_1, internetgateway2.URN_WANIPConnection_2, internetgateway2.URN_WANPPPConnection_1:
			soap := s.NewSOAPClient()
			soap.HTTPClient = *client
			found = append(found, &upnp{soap, s.ServiceType})
		}
	})
	return found, nil
}

// gatewayClient talks to the gateway alone, whatever a description, a redirect or
// a proxy setting says. It calls from the address that the port is for, as routers insist.
func gatewayClient(own, gateway netip.Addr) *http.Client {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: own.AsSlice()}}
	dial := func(ctx context.Context, network, address string) (net.Conn, error) {
		_, port, _ := net.SplitHostPort(address) // net/http has joined them
		conn, err := dialer.DialContext(ctx, network, net.JoinHostPort(gateway.String(), port))
		if err != nil {
			return nil, err
		}
		return limitedConn{conn, io.LimitReader(conn, longestAnswer)}, nil
	}
	return &http.Client{Timeout: patience, Transport: &http.Transport{DialContext: dial, DisableKeepAlives: true, DisableCompression: true}}
}

type limitedConn struct {
	net.Conn
	limited io.Reader
}

func (c limitedConn) Read(p []byte) (int, error) { return c.limited.Read(p) }
