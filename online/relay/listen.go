package relay

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"

	"linklings/battle"
	"linklings/online/protocol"
)

// Addresses says where a relay listens. All but TLS are optional.
type Addresses struct {
	// TLS is for the game, such as ":7779".
	TLS string
	// Plain is for classic clients, which have no TLS.
	Plain string
	// HTTPS is for accounts, tickets, /healthz and /metrics.
	HTTPS     string
	Dashboard Dashboard

	// Public is the host, or host and port, that players reach TLS by.
	Public string
	// Certificate takes the place of the relay's own.
	Certificate *tls.Certificate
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
	if at.Certificate == nil {
		own, err := r.ownCertificate()
		if err != nil {
			return protocol.Invite{}, err
		}
		at.Certificate = &own
	}
	if at.Dashboard.Password == "" {
		at.Dashboard.Address = ""
	}
	var invite protocol.Invite
	ports, err := listenAll(at.TLS, at.Plain, at.HTTPS, at.Dashboard.Address)
	game, plain, https, dashboard := ports[0], ports[1], ports[2], ports[3]
	if err == nil {
		invite, err = inviteTo(game, at)
	}
	if err != nil {
		for _, port := range ports {
			if port != nil {
				_ = port.Close()
			}
		}
		return invite, err
	}
	secure := &tls.Config{Certificates: []tls.Certificate{*at.Certificate}, MinVersion: tls.VersionTLS12}
	if https != nil {
		r.httpsPort.Store(int64(https.Addr().(*net.TCPAddr).Port))
		r.serveWeb(tls.NewListener(https, secure), r.api())
		r.log.Info("listening for accounts, health checks and metrics", "https", https.Addr().String())
	}
	if plain != nil {
		r.serve(plain, nil)
		r.log.Info("listening for classic clients, without encryption", "plain", plain.Addr().String())
	}
	if dashboard != nil {
		r.serveWeb(dashboard, r.dashboard(at.Dashboard))
		r.log.Info("serving the dashboard", "dashboard", dashboard.Addr().String())
	}
	r.serve(game, secure)
	r.log.Info("listening for players", "tls", game.Addr().String())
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

func inviteTo(game net.Listener, at Addresses) (protocol.Invite, error) {
	if game == nil {
		return protocol.Invite{}, errors.New("no address to listen on for players")
	}
	bound := game.Addr().(*net.TCPAddr)
	invite := protocol.Invite{Host: bound.IP.String(), Port: bound.Port}
	if bound.IP.IsUnspecified() {
		invite.Host = machineAddress()
	}
	if at.Public != "" {
		public, err := protocol.ParseInvite(at.Public)
		if err != nil {
			return invite, fmt.Errorf("the public address %q is not a host, or a host and port", at.Public)
		}
		invite.Host = public.Host
		if _, port, _ := net.SplitHostPort(strings.TrimSpace(at.Public)); port == strconv.Itoa(public.Port) {
			invite.Port = public.Port
		}
	}
	// A CA's certificate is renewed with a new key, which a pin would refuse.
	leaf := at.Certificate.Leaf
	if leaf.Issuer.String() == leaf.Subject.String() || !vouchedFor(*at.Certificate, invite.Host) {
		invite.Pin = protocol.PinOf(leaf)
	}
	return invite, nil
}

// machineAddress gives this machine's best IPv4 address to be reached by: a
// public one, else that of the first adapter that is up, else loopback.
func machineAddress() string {
	best := netip.AddrFrom4([4]byte{127, 0, 0, 1})
	adapters, _ := net.Interfaces()
	for _, adapter := range adapters {
		if adapter.Flags&net.FlagRunning == 0 {
			continue
		}
		addresses, _ := adapter.Addrs()
		for _, address := range addresses {
			prefix, err := netip.ParsePrefix(address.String())
			if ip := prefix.Addr(); err != nil || !ip.Is4() || !ip.IsGlobalUnicast() {
				continue
			} else if !(protocol.Invite{Host: ip.String()}).Private() {
				return ip.String()
			} else if best.IsLoopback() {
				best = ip
			}
		}
	}
	return best.String()
}
