package relay

import (
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"

	"linklings/battle"
	"linklings/link/adapter"
	"linklings/online/protocol"
	"linklings/online/relay/internal/rounds"
)

// Addresses says where a relay listens. All but TLS are optional.
type Addresses struct {
	// TLS is the one port, such as ":7779": for the game, accounts, pages and WebSockets.
	TLS string
	// Plain is for classic clients, which have no TLS.
	Plain string
	// Metrics serves /metrics beside all of the one port's HTTP, with TLS or without.
	Metrics   string
	Dashboard Dashboard

	// Public is the host, or host and port, that players reach TLS by, or the
	// address of a web proxy in front, such as https://relay.example.org.
	Public string
	// Certificate is for Public's host.
	Certificate CertificateSource
}

// Dashboard sets up the operator's pages. They are served over plain HTTP, and
// only if there is a password.
type Dashboard struct {
	Address, Password string
	// EncodeReplay gives the contents of a file that the game opens, whose name
	// ends in ReplayExtension.
	EncodeReplay    func(battle.Replay) ([]byte, error)
	ReplayExtension string
}

// Listen opens the relay's ports, all or none, and gives its invite.
func (r *Relay) Listen(at Addresses) (protocol.Invite, error) {
	if at.Dashboard.Password == "" {
		at.Dashboard.Address = ""
	}
	var invite protocol.Invite
	ports, err := listenAll(at.TLS, at.Plain, at.Metrics, at.Dashboard.Address)
	game, plain, metrics, dashboard := ports[0], ports[1], ports[2], ports[3]
	if err == nil {
		invite, err = inviteTo(game, at)
	}
	var shown *certificates
	if err == nil {
		shown, err = r.loadCertificates(at.Certificate, invite.Host)
	}
	if err != nil {
		for _, port := range ports {
			if port != nil {
				_ = port.Close()
			}
		}
		return invite, err
	}
	switch {
	case invite.HTTPS && len(r.proxies) > 0: // the proxy's certificate says who this is
	case shown.vouchedFor(invite.Host):
		invite.HTTPS = true
	default:
		invite.Pin = shown.pin
	}
	secure := shown.tlsConfig()
	r.httpsPort.Store(int64(invite.Port))
	r.pin = invite.Pin
	r.openSite(secure)
	if metrics != nil {
		r.serveOperator(metrics, r.withMetrics(r.site.handler), secure)
		r.log.Info("serving metrics", "metrics", metrics.Addr().String())
	}
	if plain != nil {
		r.serve(plain, nil)
		r.log.Info("listening for classic clients, without encryption", "plain", plain.Addr().String())
	}
	if dashboard != nil {
		r.serveOperator(dashboard, r.dashboard(at.Dashboard), secure)
		r.log.Info("serving the dashboard", "dashboard", dashboard.Addr().String())
	}
	r.serve(rounds.Listener(game), secure)
	r.log.Info("listening for players", "tls", game.Addr().String())
	r.keepIssued(shown, game, invite.Port)
	return invite, nil
}

// listenAll gives a listener for each address, nil for one that is empty.
func listenAll(addresses ...string) ([]net.Listener, error) {
	listeners := make([]net.Listener, len(addresses))
	for i, address := range addresses {
		if address == "" {
			continue
		}
		listener, err := net.Listen("tcp", address)
		if err != nil {
			return listeners, fmt.Errorf("cannot listen on %s: %w", address, err)
		}
		listeners[i] = listener
	}
	return listeners, nil
}

// inviteTo gives an invite that has no pin yet.
func inviteTo(game net.Listener, at Addresses) (protocol.Invite, error) {
	if game == nil {
		return protocol.Invite{}, errors.New("no address to listen on for players")
	}
	bound := game.Addr().(*net.TCPAddr)
	invite := protocol.Invite{Host: bound.IP.String(), Port: bound.Port}
	if bound.IP.IsUnspecified() {
		invite.Host = adapter.BestIPv4().String()
	}
	if at.Public != "" {
		public, err := protocol.ParseInvite(at.Public)
		if err != nil {
			return invite, fmt.Errorf("the public address %q is not a host, a host and port, or a proxy's https:// address", at.Public)
		}
		invite.Host = public.Host
		_, port, _ := net.SplitHostPort(strings.TrimSpace(at.Public))
		if port == strconv.Itoa(public.Port) || strings.Contains(at.Public, "://") {
			invite.Port, invite.HTTPS = public.Port, public.HTTPS
		}
	}
	return invite, nil
}
