package certificate

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newPair(t *testing.T, name string, life time.Duration) (chain, key []byte) {
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	template := &x509.Certificate{Subject: pkix.Name{CommonName: name}, NotAfter: time.Now().Add(life)}
	chain, err = x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	key, err = x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: chain}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})
}

func TestFilesAreReadAgainAndHalfARenewalCostsNothing(t *testing.T) {
	chainPath, keyPath := filepath.Join(t.TempDir(), "chain"), filepath.Join(t.TempDir(), "key")
	write := func(path string, data []byte) { must(t, os.WriteFile(path, data, 0o600)) }
	var log bytes.Buffer
	logger := slog.New(slog.NewTextHandler(&log, nil))
	chain, key := newPair(t, "old", -time.Hour)
	write(chainPath, chain)
	if _, err := Read(chainPath, keyPath, logger); !os.IsNotExist(err) {
		t.Fatalf("a missing key gave %v", err)
	}
	write(keyPath, key)
	files, err := Read(chainPath, keyPath, logger)
	must(t, err)
	shows := func(name, logged string) {
		t.Helper()
		for range 2 {
			shown, err := files.Get(nil)
			must(t, err)
			if got := shown.Leaf.Subject.CommonName; got != name {
				t.Fatalf("showed %q, want %q", got, name)
			}
		}
		if strings.Count(log.String(), "\n") != 1 || !strings.Contains(log.String(), logged) {
			t.Fatalf("want one line with %q, and logged:\n%s", logged, &log)
		}
		log.Reset()
	}
	shows("old", "has expired")

	chain, key = newPair(t, "new", time.Hour)
	write(chainPath, chain)
	shows("old", "does not match")
	must(t, os.Remove(keyPath))
	shows("old", "the earlier certificate stays")
	write(keyPath, key)
	shows("new", "read the certificate")
}
