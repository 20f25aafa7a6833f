// Package certificate keeps current the certificate that a relay shows for its
// name: an operator's files, or one that an authority issues by ACME.
package certificate

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"log/slog"
	"os"
	"sync"
	"time"
)

// Files is a chain and its key, as PEM, which something else renews.
type Files struct {
	chainPath, keyPath string
	log                *slog.Logger

	mu      sync.Mutex
	current *tls.Certificate
	// The files' contents when they were last read, usable or not.
	chain, key []byte
}

// Read reads the files for the first time.
func Read(chainPath, keyPath string, log *slog.Logger) (*Files, error) {
	f := &Files{chainPath: chainPath, keyPath: keyPath, log: log}
	if err := f.refresh(); err != nil {
		return nil, err
	}
	return f, nil
}

// Get gives what the files hold now or, if that is unusable, as it may be in the
// middle of a renewal, what they last held. Reading them costs far less than the
// handshake, and works however they were replaced.
func (f *Files) Get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.refresh(); err != nil {
		f.log.Warn("the certificate's files have changed and cannot be used, so the earlier certificate stays", "error", err)
	}
	return f.current, nil
}

// refresh gives an error once for each change.
func (f *Files) refresh() error {
	chain, chainErr := os.ReadFile(f.chainPath)
	key, keyErr := os.ReadFile(f.keyPath)
	if f.current != nil && bytes.Equal(chain, f.chain) && bytes.Equal(key, f.key) {
		return nil
	}
	f.chain, f.key = chain, key
	read, err := tls.X509KeyPair(chain, key)
	if err != nil {
		return cmp.Or(chainErr, keyErr, err)
	}
	f.current = &read
	if time.Now().After(read.Leaf.NotAfter) {
		f.log.Warn("the certificate has expired: renew it", "expired", read.Leaf.NotAfter)
	} else {
		f.log.Info("read the certificate", "expires", read.Leaf.NotAfter)
	}
	return nil
}

// VouchedFor reports whether an authority that this machine trusts has signed the certificate for host.
// One that has expired counts, or a late renewal would change the relay's invite.
func (f *Files) VouchedFor(host string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	leaf := f.current.Leaf
	options := x509.VerifyOptions{DNSName: host, Intermediates: x509.NewCertPool()}
	if time.Now().After(leaf.NotAfter) {
		options.CurrentTime = leaf.NotAfter
	}
	for _, der := range f.current.Certificate[1:] {
		intermediate, err := x509.ParseCertificate(der)
		if err == nil {
			options.Intermediates.AddCert(intermediate)
		}
	}
	_, err := leaf.Verify(options)
	// One that signs itself may be trusted here, but not by players.
	return err == nil && !bytes.Equal(leaf.RawIssuer, leaf.RawSubject)
}
