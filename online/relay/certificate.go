package relay

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"time"

	"linklings/online/relay/internal/folder"
)

// ownCertificate gives the certificate in the relay's folder, and makes it the
// first time. One that is damaged is never replaced: a new key would void
// every invite.
func (r *Relay) ownCertificate() (tls.Certificate, error) {
	path := filepath.Join(r.dir, folder.Certificate)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := makeCertificate(path); err != nil {
			return tls.Certificate{}, fmt.Errorf("making the relay's key: %w", err)
		}
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return tls.Certificate{}, fmt.Errorf("reading the relay's key: %w", err)
	}
	certificate, err := tls.X509KeyPair(text, text)
	if err != nil {
		return certificate, fmt.Errorf("reading %s (restore it from a backup, or delete it and send out new invites): %w", path, err)
	}
	return certificate, nil
}

func makeCertificate(path string) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "Linklings relay"},
		NotBefore: time.Now().AddDate(0, 0, -1), NotAfter: time.Now().AddDate(100, 0, 0),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		DNSNames: []string{"localhost"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return err
	}
	return writeSecrets(path, &pem.Block{Type: "CERTIFICATE", Bytes: certificate}, &pem.Block{Type: "PRIVATE KEY", Bytes: private})
}

// writeSecrets makes a file that only its owner can read, whole or not at all.
func writeSecrets(path string, blocks ...*pem.Block) error {
	file, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	for _, block := range blocks {
		err = errors.Join(err, pem.Encode(file, block))
	}
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
