package client

import (
	"cmp"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"linklings/online/internal/relaytest"
	"linklings/online/protocol"
)

func TestKeyIsTrustedOnFirstUseAndThenPinned(t *testing.T) {
	t.Parallel()
	first, second := startRelay(t), startRelay(t)
	ann := join(t, protocol.Invite{Host: first.Host, Port: first.Port}, "Ann")
	must(t, ann.Register(t.Context()))
	ann.await("a ticket", func(s State) bool { return s.Status == Online && s.You.Verified })
	ann.Close()
	if m := ann.remembered(); m.Pin != first.Pin || m.Account.Token == "" || m.Session != "" {
		t.Fatalf("remembered %+v", m)
	}
	if err := join(t, first, "Ann").Register(t.Context()); !RefusedFor(err, protocol.NameTaken) {
		t.Fatalf("claiming a taken name gave %v", err)
	}
	for _, pin := range []string{"", first.Pin} {
		ann.launch(protocol.Invite{Host: second.Host, Port: second.Port, Pin: pin}, "Ann")
		if s := ann.await("a stop", func(s State) bool { return s.Status == Stopped }); !errors.Is(s.Err, KeyChanged) {
			t.Fatalf("another key gave %v", s.Err)
		}
	}
	ann.launch(second, "Ann")
	ann.await("the new relay", func(s State) bool { return s.Status == Online })
	if ann.Close(); ann.remembered().Account.Token != "" {
		t.Fatal("a token was carried to a relay that did not issue it")
	}
}

// A credential is a certificate, those above it but the root's, and its key.
type credential struct {
	*x509.Certificate
	key   *ecdsa.PrivateKey
	chain []byte
}

// issue makes an authority, or with an address a relay's certificate. A root has no issuer.
func issue(t *testing.T, issuer *credential, addresses ...net.IP) *credential {
	return issueFor(t, -time.Hour, time.Hour, issuer, addresses...)
}

// issueFor is issue with a life that is counted from now.
func issueFor(t *testing.T, from, until time.Duration, issuer *credential, addresses ...net.IP) *credential {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	c := &credential{key: key, Certificate: &x509.Certificate{
		Subject: pkix.Name{CommonName: rand.Text()}, NotBefore: time.Now().Add(from), NotAfter: time.Now().Add(until),
		BasicConstraintsValid: true, IsCA: addresses == nil, IPAddresses: addresses,
	}}
	signer := cmp.Or(issuer, c)
	der, err := x509.CreateCertificate(rand.Reader, c.Certificate, signer.Certificate, key.Public(), signer.key)
	must(t, err)
	c.Certificate, err = x509.ParseCertificate(der)
	must(t, err)
	if issuer != nil {
		c.chain = slices.Concat(c.pem(), issuer.chain)
	}
	return c
}

func (c *credential) pem() []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: c.Raw})
}

func (c *credential) withKey(t *testing.T) []byte {
	key, err := x509.MarshalPKCS8PrivateKey(c.key)
	must(t, err)
	return slices.Concat(c.chain, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
}

func (c *credential) flags(t *testing.T) []string {
	path := filepath.Join(t.TempDir(), "own.pem")
	must(t, os.WriteFile(path, c.withKey(t), 0o600))
	return []string{"--tls-cert", path, "--tls-key", path}
}

// trustedRoot runs the test again in a process of its own, since a process reads its
// authorities once. There it gives the one that is trusted, and here nil.
func trustedRoot(t *testing.T) *credential {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux takes its authorities from a file")
	}
	const ownProcess = "LINKLINGS_TEST_AUTHORITY"
	if os.Getenv(ownProcess) != "" {
		root := issue(t, nil)
		must(t, os.WriteFile(os.Getenv("SSL_CERT_FILE"), root.pem(), 0o600))
		return root
	}
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), ownProcess+"=1", "SSL_CERT_FILE="+filepath.Join(t.TempDir(), "roots.pem"))
	if output, err := child.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return nil
}

func TestAnAuthoritysCertificateNeedsNoPinAndCanBeRenewed(t *testing.T) {
	t.Parallel()
	root := trustedRoot(t)
	if root == nil {
		return
	}
	here, dir := net.IPv4(127, 0, 0, 1), t.TempDir()
	authority := issue(t, root)
	relay := relaytest.Start(t, dir, nil)
	ann := join(t, relay.Invite, "Ann")
	must(t, ann.Register(t.Context()))
	ann.await("a ticket", func(s State) bool { return s.Status == Online && s.You.Verified })
	ownKey := relay.Invite.Pin

	restart := func(flags ...string) protocol.Invite {
		ann.Close()
		relay.Kill()
		relay = relaytest.Start(t, dir, nil, flags...)
		return relay.Invite
	}
	stops := func(what string, invite protocol.Invite, pin string) {
		t.Helper()
		invite.Pin = pin
		stranger := &player{t: t, memory: ann.remembered()}
		stranger.launch(invite, "Ann")
		if s := stranger.await("a stop", func(s State) bool { return s.Status == Stopped }); !errors.Is(s.Err, KeyChanged) {
			t.Fatalf("%s gave %v", what, s.Err)
		}
	}
	for _, certificate := range []string{"the first", "a renewed"} {
		invite := restart(issue(t, authority, here).flags(t)...)
		invite.HTTPS = true
		stops("an invite that pins another key", invite, protocol.PinOf(authority.Certificate))
		early := invite
		early.Pin = ownKey
		join(t, early, "Bo").Close() // whose invite is from before the certificate
		for _, p := range []*player{ann, {t: t}} {
			p.launch(invite, "Ann")
			s := p.await(certificate+" certificate", func(s State) bool { return s.Status == Online })
			if p.Close(); invite.Pin != "" || s.Relay != invite || !p.remembered().Vouched || s.You.Verified != (p == ann) {
				t.Fatalf("%s certificate gave %v, %+v and %+v", certificate, invite, s, p.remembered())
			}
		}
		askOnConnecting(t, invite, ann.remembered(), ownKey)
		returning := &player{t: t, memory: ann.remembered()}
		returning.launch(early, "Ann")
		s := returning.await("the early invite", func(s State) bool { return s.Status == Online })
		if returning.Close(); !s.You.Verified || s.Relay.Pin != ownKey {
			t.Fatalf("the early invite gave %+v at %v", s.You, s.Relay)
		}
	}
	if invite := restart(issueFor(t, -time.Hour, -time.Minute, authority, here).flags(t)...); invite.Pin != "" {
		t.Error("a start before a late renewal changed the invite")
	}
	for what, flags := range map[string][]string{
		"the relay's own key":        nil,
		"an unknown authority":       issue(t, issue(t, nil), here).flags(t),
		"another host's certificate": issue(t, authority, net.IPv4(127, 0, 0, 2)).flags(t),
	} {
		invite := restart(flags...)
		if stops(what, invite, ""); invite.Pin == "" {
			t.Errorf("%s gave an invite with no pin", what)
		}
	}
}
