package main

import (
	"cmp"
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"linklings/online/protocol"
)

// selfSigned gives a key, and then its certificate for loopback and relay.test, as PEM. A nil key is made.
func selfSigned(t *testing.T, key crypto.Signer, from, until time.Duration) []byte {
	fresh, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	key = cmp.Or[crypto.Signer](key, fresh)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "test"}, NotBefore: time.Now().Add(from), NotAfter: time.Now().Add(until),
		DNSNames: []string{"relay.test"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	must(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)
	return append(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})...)
}

// writeCertificate writes a new key and its certificate to each path, and gives its pin.
func writeCertificate(t *testing.T, paths ...string) string {
	text := selfSigned(t, nil, -time.Hour, time.Hour)
	for _, path := range paths {
		must(t, os.WriteFile(path, text, 0o600))
	}
	pair, err := tls.X509KeyPair(text, text)
	must(t, err)
	return protocol.PinOf(pair.Leaf)
}

// shown gives the certificate that a browser would be shown.
func (p *process) shown() *x509.Certificate {
	p.t.Helper()
	conn, err := tls.Dial("tcp", p.address("tls"), &tls.Config{InsecureSkipVerify: true})
	must(p.t, err)
	defer conn.Close()
	return conn.ConnectionState().PeerCertificates[0]
}

func TestAnInviteOutlastsTheOperatorsCertificate(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "own.pem")
	first := writeCertificate(t, file)
	p := launch(t, relayCommand(t.TempDir(), "", "--tls-cert", file, "--tls-key", file))
	equal(t, "the key shown", protocol.PinOf(p.shown()), first)
	fromFirstRelease := p.invite // which pinned the operator's key
	fromFirstRelease.Pin = first
	newBot(t, fromFirstRelease, "dawn", "Ann", 1)

	renewed := writeCertificate(t, file)
	equal(t, "the key shown after a renewal", protocol.PinOf(p.shown()), renewed)
	must(t, newBot(t, p.invite, "dawn", "Bob", 2).Client.Register(patiently(t)))
}

func TestAnOperatorsCertificateCanBeMadeTheRelaysOwn(t *testing.T) {
	t.Parallel()
	dir, file := t.TempDir(), filepath.Join(t.TempDir(), "own.pem")
	must(t, os.Mkdir(filepath.Join(dir, "relay"), 0o700))
	pin := writeCertificate(t, file, filepath.Join(dir, "relay", "relay.pem"))
	equal(t, "the invite's pin", launch(t, relayCommand(dir, "", "--tls-cert", file, "--tls-key", file)).invite.Pin, pin)
}

func TestTheUnitsCredentialsAreTheCertificate(t *testing.T) {
	t.Parallel()
	unit, err := os.ReadFile("../internal/dist/files/linklings-relay.service")
	must(t, err)
	credentials := t.TempDir()
	var paths []string
	for _, line := range regexp.MustCompile(`(?m)^LoadCredential=(\S+)`).FindAllSubmatch(unit, -1) {
		paths = append(paths, filepath.Join(credentials, string(line[1])))
	}
	command := func() *exec.Cmd {
		command := relayCommand(t.TempDir(), "")
		command.Env = append(command.Env, "CREDENTIALS_DIRECTORY="+credentials)
		return command
	}
	without := launch(t, command())
	equal(t, "the key shown without credentials", protocol.PinOf(without.shown()), without.invite.Pin)

	writeCertificate(t, paths[0])
	said, _ := command().CombinedOutput()
	contains(t, string(said), "setting up the certificate", keyCredential)

	pin := writeCertificate(t, paths...)
	equal(t, "the key shown", protocol.PinOf(launch(t, command()).shown()), pin)
}

func TestACMEIsRefusedWhereItCannotWork(t *testing.T) {
	t.Parallel()
	for want, flags := range map[string][]string{
		"needs --public-address":     nil,
		"needs a name":               {"--public-address", "127.0.0.1"},
		"can't be used together":     {"--public-address", "relay.test", "--tls-cert", "main.go", "--tls-key", "main.go"},
		"is not an https:// address": {"--public-address", "relay.test"},
	} {
		// The directory is no address, so that nothing could be called.
		said, err := relayCommand(t.TempDir(), "", append(flags, "--acme", "--acme-directory", "nowhere")...).CombinedOutput()
		equal(t, "it failed", err != nil, true)
		contains(t, string(said), want)
	}
}
