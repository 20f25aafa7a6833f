package router

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"slices"
	"time"

	"linklings/link/adapter"
	"linklings/online/reach"
)

const (
	// wantedLease is how long a port stays open after a crash.
	wantedLease = 10 * time.Minute
	// patience is for one request. None is cancelled, since it might still open a port.
	patience = 2 * time.Second
	// slowerToOpen multiplies it for UPnP's opening of a port, as the router must rewrite its firewall.
	slowerToOpen = 4
)

// errRefused marks a router's "no", as against its silence.
var errRefused = errors.New("the router refused")

// A protocol is one way of talking to one router.
type protocol interface {
	// outsideAddress gives the zero address if the router names none.
	outsideAddress() (netip.Addr, error)
	// open forwards the wanted outside port, or another if that is taken. A lease of 0 has no end.
	open(inside netip.AddrPort, wanted uint16) (port uint16, lease time.Duration, err error)
	close(inside netip.AddrPort, port uint16) error
}

// A finder gives the protocols of one kind that a gateway may speak.
type finder func(ctx context.Context, own, gateway netip.Addr) ([]protocol, error)

// A mapping is a port that a router has opened.
type mapping struct {
	protocol protocol
	gateway  netip.Addr
	inside   netip.AddrPort
	port     uint16
	lease    time.Duration
}

// A mapper opens, renews and closes one port.
type mapper struct {
	listening netip.AddrPort
	adapters  func() []adapter.Adapter
	finders   []finder
	log       *slog.Logger

	held *mapping
	// lastPort is asked for again, so that the invite stays the same.
	lastPort uint16
}

// refresh renews the port, or else looks for a router that will open it.
func (m *mapper) refresh(ctx context.Context) reach.Status {
	status, gateway := m.locate()
	if m.held != nil && m.held.gateway == gateway && m.held.inside == status.Inside {
		renewed := m.ask(m.held.protocol, gateway, status)
		if renewed.State == reach.Open || renewed.State == reach.BehindRouter {
			return renewed
		}
	}
	m.release()
	if !gateway.IsValid() {
		return status
	}
	for _, find := range m.finders {
		protocols, err := find(ctx, status.Inside.Addr(), gateway)
		if err != nil {
			m.log.Debug("found no router", "error", err)
		}
		for _, p := range protocols {
			if ctx.Err() != nil {
				return status
			}
			answer := m.ask(p, gateway, status)
			if answer.State == reach.Open || m.held != nil && m.held.protocol == p {
				return answer
			}
			if answer.Outside.IsValid() || answer.State != reach.NoAnswer && !status.Outside.IsValid() {
				status = answer // it says more than the answers before it
			}
		}
	}
	return status
}

// locate gives the gateway to ask, if any, and the status should nothing answer.
func (m *mapper) locate() (status reach.Status, gateway netip.Addr) {
	own := m.listening.Addr().Unmap()
	if own.IsLoopback() {
		return reach.Status{State: reach.Confined, Inside: m.listening}, gateway
	}
	adapters := m.adapters()
	if !own.IsUnspecified() {
		adapters = slices.DeleteFunc(adapters, func(a adapter.Adapter) bool {
			return !slices.ContainsFunc(a.Networks, func(n netip.Prefix) bool { return n.Addr() == own })
		})
	}
	if len(adapters) == 0 {
		return reach.Status{State: reach.NoRouter}, gateway
	}
	best := adapters[0]
	if own.IsUnspecified() {
		own, status.IPv6 = best.IPv4(), best.PublicIPv6()
	}
	status.Inside = netip.AddrPortFrom(own, m.listening.Port())
	switch {
	case adapter.Public(own):
		status.State, status.Outside = reach.Direct, status.Inside
	case !best.Gateway.IsValid() || !own.Is4():
		status.State = reach.NoRouter
	case adapter.CarrierGrade(own):
		status.State, status.Outside = reach.CarrierGrade, status.Inside
	default:
		status.State, gateway = reach.NoAnswer, best.Gateway
	}
	return status, gateway
}

// ask learns the outside address, and opens the port unless that is of no use.
func (m *mapper) ask(p protocol, gateway netip.Addr, from reach.Status) reach.Status {
	status := reach.Status{Inside: from.Inside, IPv6: from.IPv6}
	outside, err := p.outsideAddress()
	if err != nil {
		status.State = m.failure(err)
		return status
	}
	if !outside.IsGlobalUnicast() {
		status.State = reach.NoAddress
		return status
	}
	status.Outside = netip.AddrPortFrom(outside, status.Inside.Port())
	if adapter.CarrierGrade(outside) {
		status.State = reach.CarrierGrade
		return status
	}
	// Behind a second router too, since the host then has only that one to set by hand.
	port, lease, err := p.open(status.Inside, cmp.Or(m.lastPort, status.Inside.Port()))
	if err != nil {
		status.State = m.failure(err)
		if outside.IsPrivate() { // both routers must then be set by hand
			status.State = reach.NoAddress
		}
		return status
	}
	m.held, m.lastPort = &mapping{p, gateway, status.Inside, port, lease}, port
	status.State, status.Outside = reach.Open, netip.AddrPortFrom(outside, port)
	if outside.IsPrivate() {
		status.State = reach.BehindRouter
	}
	return status
}

func (m *mapper) failure(err error) reach.State {
	m.log.Debug("the router opened no port", "error", err)
	if errors.Is(err, errRefused) {
		return reach.Refused
	}
	return reach.NoAnswer
}

// release closes the port. One that the router did not hear about is kept, to be tried again.
func (m *mapper) release() {
	if m.held == nil {
		return
	}
	err := m.held.protocol.close(m.held.inside, m.held.port)
	if err != nil {
		m.log.Warn("the router did not close the port", "port", m.held.port, "error", err)
	}
	if err == nil || errors.Is(err, errRefused) {
		m.held = nil
	}
}
