package client

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"testing"

	"linklings/online/protocol"
)

// A webProxy passes on HTTP and nothing else, and keeps all that passes between it and the relay.
type webProxy struct {
	*httptest.Server
	mu   sync.Mutex
	seen []byte
}

func newWebProxy(t *testing.T, relay protocol.Invite) *webProxy {
	p, forward := &webProxy{}, httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: relay.Address()})
	forward.Transport = &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		return tapped{conn, p}, err
	}}
	p.Server = httptest.NewUnstartedServer(forward)
	t.Cleanup(p.Close)
	return p
}

func (p *webProxy) invite(t *testing.T, pin string) protocol.Invite {
	invite, err := protocol.ParseInvite(p.URL + protocol.JoinPath)
	must(t, err)
	invite.Pin = pin
	return invite
}

func (p *webProxy) saw(text string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return bytes.Contains(p.seen, []byte(text))
}

type tapped struct {
	net.Conn
	by *webProxy
}

// Read is enough to tap, since a relay's frames are not masked and it is the one that gives out secrets.
func (c tapped) Read(into []byte) (int, error) {
	n, err := c.Conn.Read(into)
	c.by.mu.Lock()
	defer c.by.mu.Unlock()
	c.by.seen = append(c.by.seen, into[:n]...)
	return n, err
}

func TestAWebSocketIsUsedWhenThatIsAllThatGetsThrough(t *testing.T) {
	t.Parallel()
	relay, other := startRelay(t), startRelay(t)
	for _, way := range []struct {
		name, pin   string
		https, bare bool
		newestTLS   uint16
	}{
		{name: "Plain", pin: relay.Pin},
		{name: "First use"},
		{name: "Tunnel", pin: relay.Pin, https: true},
		{name: "Remembered", pin: relay.Pin, https: true, bare: true},
		{name: "Old server", pin: relay.Pin, https: true, bare: true, newestTLS: tls.VersionTLS12},
		{name: "Unvouched", https: true},
	} {
		proxy := newWebProxy(t, relay)
		if way.https {
			proxy.TLS = &tls.Config{MaxVersion: way.newestTLS}
			proxy.StartTLS()
		} else {
			proxy.Start()
		}
		invite := proxy.invite(t, way.pin)
		invite.HTTPS = way.https && !way.bare
		p := join(t, invite, way.name)
		must(t, p.Register(t.Context()))
		s := p.await("a ticket", func(s State) bool { return s.Status == Online && s.You.Verified })
		p.Close()
		if want := proxy.invite(t, relay.Pin); s.Relay != want {
			t.Errorf("%s: the invite to pass on is %+v, want %+v", way.name, s.Relay, want)
		}
		if !proxy.saw("Switching Protocols") || proxy.saw("lobby_welcome") || proxy.saw(p.remembered().Account.Token) {
			t.Errorf("%s: the proxy saw %q", way.name, proxy.seen)
		}
		invite.Pin = other.Pin
		p.launch(invite, way.name)
		if s := p.await("a stop", func(s State) bool { return s.Status == Stopped }); !errors.Is(s.Err, KeyChanged) {
			t.Errorf("%s: another key gave %v", way.name, s.Err)
		}
	}
}

func TestAWebServerWithNoRelayBehindItIsToldApart(t *testing.T) {
	t.Parallel()
	for status, want := range map[int]error{http.StatusOK: NotARelay, http.StatusFound: NotARelay, http.StatusBadGateway: Unreachable} {
		site := &webProxy{Server: httptest.NewTLSServer(http.RedirectHandler("/elsewhere", status))}
		t.Cleanup(site.Close)
		p := &player{t: t}
		p.launch(site.invite(t, ""), "Ann")
		if s := p.await("a stop", func(s State) bool { return s.Status == Stopped }); !errors.Is(s.Err, want) {
			t.Errorf("status %d gave %v", status, s.Err)
		}
	}
}
