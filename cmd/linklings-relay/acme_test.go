//go:build hosting && linux

package main

import (
	"crypto"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"linklings/online/protocol"
)

const (
	pebbleDirectory = "https://127.0.0.1:14000/dir"
	pebbleRoot      = "https://127.0.0.1:15000/roots/0"
)

// cutOff runs the test again in a process that has only loopback, where relay.test
// leads, and trusts only the file SSL_CERT_FILE. It reports whether this is that process.
func cutOff(t *testing.T) bool {
	const inside = "LINKLINGS_TEST_CUT_OFF"
	if os.Getenv(inside) != "" {
		adapters, err := net.Interfaces()
		must(t, err)
		for _, adapter := range adapters {
			equal(t, adapter.Name+" is up", adapter.Flags&net.FlagUp != 0, adapter.Flags&net.FlagLoopback != 0)
		}
		return true
	}
	dir := t.TempDir()
	hosts := filepath.Join(dir, "hosts")
	must(t, os.WriteFile(hosts, []byte("127.0.0.1 localhost relay.test\n"), 0o600))
	child := exec.Command("unshare", "--net", "--mount", "sh", "-c", `ip link set lo up && mount --bind "$0" /etc/hosts && exec "$@"`,
		hosts, os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), inside+"=1", "SSL_CERT_FILE="+filepath.Join(dir, "roots.pem"), "HTTPS_PROXY=", "https_proxy=")
	if output, err := child.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return false
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never happened that " + what)
		}
	}
}

// startPebble starts an authority that calls on port 443, as real ones do, and has it trusted.
func startPebble(t *testing.T) {
	own := selfSigned(t, nil, -time.Hour, time.Hour)
	ownPath, config := filepath.Join(t.TempDir(), "pebble.pem"), filepath.Join(t.TempDir(), "pebble.json")
	must(t, os.WriteFile(ownPath, own, 0o600))
	must(t, os.WriteFile(config, fmt.Appendf(nil, `{"pebble": {"listenAddress": "127.0.0.1:14000", "managementListenAddress": "127.0.0.1:15000",
		"certificate": %q, "privateKey": %[1]q, "httpPort": 80, "tlsPort": 443}}`, ownPath), 0o600))
	pebble := exec.Command("pebble", "-config", config)
	pebble.Env = append(os.Environ(), "PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=0")
	must(t, pebble.Start())
	t.Cleanup(func() {
		_ = pebble.Process.Kill() // it may have failed
		_ = pebble.Wait()
	})
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(own)
	web := http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}}}
	var root []byte
	for _, page := range []string{pebbleDirectory, pebbleRoot} {
		eventually(t, "pebble answered", func() bool {
			response, err := web.Get(page)
			if err != nil {
				return false
			}
			defer response.Body.Close()
			root, err = io.ReadAll(response.Body)
			return err == nil
		})
	}
	must(t, os.WriteFile(os.Getenv("SSL_CERT_FILE"), append(own, root...), 0o600))
}

func launchWithACME(t *testing.T, dir, listen string) *process {
	return launch(t, relayCommand(dir, "", "--listen", listen, "--public-address", "relay.test", "--acme", "--acme-directory", pebbleDirectory))
}

// age gives the kept certificate one day more to live, of ninety.
func age(t *testing.T, dir string) {
	path := filepath.Join(dir, "relay", "acme", "127.0.0.1", "relay.test")
	kept, err := tls.LoadX509KeyPair(path, path)
	must(t, err)
	const day = 24 * time.Hour
	must(t, os.WriteFile(path, selfSigned(t, kept.PrivateKey.(crypto.Signer), -89*day, day), 0o600))
}

func TestHostingACMEIssuesAndRenews(t *testing.T) {
	t.Parallel()
	if !cutOff(t) {
		return
	}
	startPebble(t)
	dir := t.TempDir()
	plain := launch(t, relayCommand(dir, "", "--listen", "127.0.0.1:7779", "--public-address", "relay.test"))
	plain.kill()

	p := launchWithACME(t, dir, "127.0.0.1:7779")
	invite := protocol.Invite{Host: "relay.test", Port: 7779, HTTPS: true}
	equal(t, "the invite", p.invite.String(), invite.String())
	p.awaitLog("has issued")
	issued := p.shown()
	works := func(invites ...protocol.Invite) {
		t.Helper()
		response, err := http.Get(invites[0].Site() + "/healthz") // verified as a browser would
		must(t, err)
		must(t, response.Body.Close())
		for _, invite := range invites {
			equal(t, "the key that the game holds", newBot(t, invite, "dawn", "Ann", 1).Client.State().Relay.Pin, invite.Pin)
		}
	}
	works(invite, plain.invite)
	p.kill()

	p = launchWithACME(t, dir, "127.0.0.1:443")
	equal(t, "the invite", p.invite.String(), "linklings://relay.test:443/")
	p.awaitLog("has issued")
	equal(t, "a restart kept the certificate", p.shown().Equal(issued), true)
	p.kill()

	age(t, dir)
	p = launchWithACME(t, dir, "127.0.0.1:7779")
	p.awaitLog("has issued")
	eventually(t, "the certificate was renewed", func() bool { return p.shown().Issuer.String() == issued.Issuer.String() })
	equal(t, "the renewed certificate is the old one", p.shown().Equal(issued), false)
	works(invite, plain.invite)
}

func TestHostingACMESaysWhenTheAuthorityCannotCall(t *testing.T) {
	t.Parallel()
	if !cutOff(t) {
		return
	}
	startPebble(t)
	p := launchWithACME(t, t.TempDir(), "127.0.0.2:443")
	p.awaitLog("the authority gave no certificate")
	contains(t, p.log(), "port 443", "again_in=2m")
	status, _ := p.fetch("GET", "http://"+p.address("tls")+"/healthz", "")
	equal(t, "health meanwhile", status, http.StatusOK)
}
