package router

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"time"

	natpmp "github.com/jackpal/go-nat-pmp"
)

// Result codes of RFC 6886.
const (
	unsupportedVersion = 1
	networkFailure     = 3
)

type natPMP struct{ client *natpmp.Client }

// findNATPMP sends nothing, since the protocol has no discovery.
func findNATPMP(_ context.Context, _, gateway netip.Addr) ([]protocol, error) {
	return []protocol{&natPMP{natpmp.NewClientWithTimeout(gateway.AsSlice(), patience)}}, nil
}

func (n *natPMP) outsideAddress() (netip.Addr, error) {
	answer, err := n.client.GetExternalAddress()
	if resultCode(err) == networkFailure {
		return netip.Addr{}, nil
	}
	if err != nil {
		return netip.Addr{}, natPMPError(err)
	}
	return netip.AddrFrom4(answer.ExternalIPAddress), nil
}

// open leaves it to the router to choose another port.
func (n *natPMP) open(inside netip.AddrPort, wanted uint16) (uint16, time.Duration, error) {
	answer, err := n.client.AddPortMapping("tcp", int(inside.Port()), int(wanted), int(wantedLease.Seconds()))
	if err != nil {
		return 0, 0, natPMPError(err)
	}
	if answer.MappedExternalPort == 0 || answer.PortMappingLifetimeInSeconds == 0 {
		return 0, 0, errors.Join(errRefused, errors.New("it granted no port, or no time"))
	}
	return answer.MappedExternalPort, time.Duration(answer.PortMappingLifetimeInSeconds) * time.Second, nil
}

func (n *natPMP) close(inside netip.AddrPort, _ uint16) error {
	_, err := n.client.AddPortMapping("tcp", int(inside.Port()), 0, 0)
	return natPMPError(err)
}

func natPMPError(err error) error {
	if resultCode(err) > unsupportedVersion {
		return errors.Join(errRefused, err)
	}
	return err
}

// resultCode gives the code that the router answered with, which the library tells only in words.
func resultCode(err error) (code int) {
	if err != nil {
		_, _ = fmt.Sscanf(err.Error(), "Non-zero result code %d", &code) // any other error has none
	}
	return code
}
