package client

import (
	"crypto/tls"
	"errors"
	"net"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"linklings/online/internal/relaytest"
	"linklings/online/protocol"
)

func TestACertificateThatIsOutOfDateIsNotAChangedKey(t *testing.T) {
	t.Parallel()
	root := trustedRoot(t)
	if root == nil {
		return
	}
	here := net.IPv4(127, 0, 0, 1)
	const past, lately = -time.Hour, -time.Minute
	flags := issue(t, root, here).flags(t)
	relay := relaytest.Start(t, t.TempDir(), nil, append(flags, "--trusted-proxy", "127.0.0.1/32")...)

	var proxyShows atomic.Pointer[tls.Certificate]
	proxy := httptest.NewUnstartedServer(httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: relay.Address("tls")}))
	proxy.TLS = &tls.Config{GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) {
		return &tls.Config{Certificates: []tls.Certificate{*proxyShows.Load()}, NextProtos: []string{"http/1.1"}}, nil
	}}
	proxy.StartTLS()
	defer proxy.Close()
	byProxy, err := protocol.ParseInvite(proxy.URL)
	must(t, err)

	for _, c := range []struct {
		what  string
		shown *credential
		want  error
	}{
		{"expired", issueFor(t, past, lately, root, here), CertificateExpired},
		{"under an expired authority", issue(t, issueFor(t, past, lately, root), here), CertificateExpired},
		{"not valid yet", issueFor(t, 30*time.Minute, time.Hour, root, here), CertificateEarly},
		{"expired and forged", issueFor(t, past, lately, issue(t, nil), here), KeyChanged},
		{"expired and another host's", issueFor(t, past, lately, root, net.IPv4(127, 0, 0, 2)), KeyChanged},
		{"renewed", issue(t, root, here), nil},
	} {
		text := c.shown.withKey(t)
		must(t, os.WriteFile(flags[1], text, 0o600))
		pair, err := tls.X509KeyPair(text, text)
		must(t, err)
		proxyShows.Store(&pair)
		for _, invite := range []protocol.Invite{relay.Invite, byProxy} {
			ann := &player{t: t, memory: Memory{Vouched: true}}
			ann.launch(invite, "Ann")
			s := ann.await("an answer", func(s State) bool { return s.Status == Stopped || s.Status == Online })
			ann.Close()
			if !errors.Is(s.Err, c.want) {
				t.Errorf("a certificate that is %s gave %v at %s", c.what, s.Err, invite.Site())
			}
		}
	}
}
