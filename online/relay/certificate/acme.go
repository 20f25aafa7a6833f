package certificate

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
)

const (
	// ACMEFolder is where, in a relay's folder, each authority's account and certificates are kept.
	ACMEFolder = "acme"
	// LetsEncrypt is that authority's directory.
	LetsEncrypt = autocert.DefaultACMEDirectory
	// ChallengePort is where an authority calls, to see that the name leads to the relay.
	ChallengePort = 443
	// ChallengeProtocol is the ALPN name that it calls with.
	ChallengeProtocol = acme.ALPNProto

	// firstWait is how long a caller is held while the first order is out.
	firstWait = 5 * time.Second
	// Authorities allow few failures in an hour. autocert itself remembers one for a minute.
	firstRetry, longestRetry = 2 * time.Minute, time.Hour
)

var errNotIssued = errors.New("the authority has not issued a certificate yet")

// ACME is a certificate that an authority issues and renews.
type ACME struct {
	host    string
	manager *autocert.Manager
	log     *slog.Logger

	tried  chan struct{} // closed once the first try has ended
	issued atomic.Bool
}

// NewACME sets up the certificate of the relay in dir, and accepts the authority's terms. Nothing is sent until Keep.
func NewACME(dir, host, directory string, log *slog.Logger) (*ACME, error) {
	_, err := netip.ParseAddr(host)
	if err == nil || !strings.Contains(strings.Trim(host, "."), ".") {
		return nil, fmt.Errorf("a certificate needs a name such as relay.example.org, which %q is not", host)
	}
	authority, err := url.Parse(directory)
	if err != nil || authority.Scheme != "https" || authority.Hostname() == "" {
		return nil, fmt.Errorf("the authority's directory %q is not an https:// address", directory)
	}
	return &ACME{host: host, log: log, tried: make(chan struct{}), manager: &autocert.Manager{
		Prompt: autocert.AcceptTOS,
		Client: &acme.Client{DirectoryURL: directory},
		// A trial authority's certificate must not be taken for the real one's.
		Cache: autocert.DirCache(filepath.Join(dir, ACMEFolder, authority.Hostname())),
	}}, nil
}

// Get answers the authority's challenge, and gives anyone else the certificate.
// No caller can make the relay order one.
func (a *ACME) Get(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	if slices.Equal(hello.SupportedProtos, []string{ChallengeProtocol}) {
		return a.manager.GetCertificate(&tls.ClientHelloInfo{ServerName: a.host, SupportedProtos: hello.SupportedProtos})
	}
	select {
	case <-a.tried:
	case <-time.After(firstWait):
	}
	if !a.issued.Load() {
		return nil, errNotIssued
	}
	return a.obtain()
}

// VouchedFor reports whether the certificate is for host.
func (a *ACME) VouchedFor(host string) bool { return host == a.host }

// obtain gives the certificate, and orders it if there is none. From then on
// autocert renews it when a third of its life, or 30 days, is left.
func (a *ACME) obtain() (*tls.Certificate, error) {
	// The suite asks for an ECDSA key, and not a second certificate for old clients.
	return a.manager.GetCertificate(&tls.ClientHelloInfo{ServerName: a.host, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}})
}

// Keep gets the certificate, trying again until it has one, and then logs how its
// renewals go, of which autocert says nothing. The relay must be listening.
func (a *ACME) Keep(ctx context.Context) {
	markTried := sync.OnceFunc(func() { close(a.tried) })
	var expires time.Time
	for wait := firstRetry; ; wait = min(2*wait, longestRetry) {
		held, err := a.obtain()
		a.issued.Store(err == nil)
		markTried()
		switch {
		case err != nil:
			a.log.Error("the authority gave no certificate: the name must lead to this machine, and TCP port 443 to the relay",
				"name", a.host, "again_in", wait, "error", err)
		case !held.Leaf.NotAfter.Equal(expires):
			expires = held.Leaf.NotAfter
			a.log.Info("the authority has issued a certificate", "name", a.host, "expires", expires)
		case time.Until(expires) < min(expires.Sub(held.Leaf.NotBefore)/4, 20*24*time.Hour):
			a.log.Error("the certificate has not been renewed: the name must lead to this machine, and TCP port 443 to the relay",
				"name", a.host, "expires", expires)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
	}
}
