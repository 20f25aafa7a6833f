// Package relaytest runs the real linklings-relay for tests, on loopback.
package relaytest

import (
	"bufio"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"

	"linklings/online/protocol"
)

const anyPort = "127.0.0.1:0"

// root is the module's folder, found from that of any package's test.
var root = func() string {
	dir := "."
	for range 8 {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
		dir = filepath.Join(dir, "..")
	}
	return dir
}()

var binary = sync.OnceValues(build)

// Race reports whether the test has the race detector.
func Race() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// build gives the program's path. It has the race detector if the test has.
func build() (string, error) {
	source, out := filepath.Join(root, "cmd", "linklings-relay"), filepath.Join(root, ".build", "test")
	race := "-race=false"
	if Race() {
		race, out = "-race", out+"-race"
	}
	// Reading the source makes go test forget its cached results when that changes.
	_, err := os.ReadDir(source)
	if err := errors.Join(err, os.MkdirAll(out, 0o755)); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(out, "lock")) // packages are tested side by side
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	if output, err := exec.Command("go", "build", race, "-o", out+"/", source).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the relay: %w\n%s", err, output)
	}
	return filepath.Abs(filepath.Join(out, "linklings-relay"))
}

// Process is a running relay.
type Process struct {
	*exec.Cmd
	Invite  protocol.Invite
	logPath string
}

// Start runs a relay on a data folder until it is killed or the test ends. All
// its ports are open. env is added to its environment.
func Start(t testing.TB, dir string, env []string, flags ...string) *Process {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	path, err := binary()
	check(err)
	p := &Process{logPath: filepath.Join(t.TempDir(), "log"), Cmd: exec.Command(path, append([]string{
		"--data-dir", dir, "--listen", anyPort, "--plain-listen", anyPort, "--http-listen", anyPort, "--dashboard-listen", anyPort,
	}, flags...)...)}
	log, err := os.Create(p.logPath)
	check(err)
	defer log.Close()
	// Collecting garbage is half the cost of a start, and tests make hundreds.
	p.Stderr, p.Env = log, slices.Concat(os.Environ(), []string{"GOGC=1000"}, env)
	stdout, err := p.StdoutPipe()
	check(err)
	check(p.Start())
	t.Cleanup(func() {
		p.Kill()
		if log := p.Log(); strings.Contains(log, "panic") || strings.Contains(log, "fatal error") || strings.Contains(log, "DATA RACE") {
			t.Error(log)
		}
	})
	first, _ := bufio.NewReader(stdout).ReadString('\n')
	if p.Invite, err = protocol.ParseInvite(first); err != nil {
		t.Fatalf("the relay printed %q and logged:\n%s", first, p.Log())
	}
	return p
}

// Kill is kill -9.
func (p *Process) Kill() {
	_ = p.Process.Kill() // it may have gone already
	_ = p.Wait()
}

// Log gives all that the relay has logged.
func (p *Process) Log() string {
	text, _ := os.ReadFile(p.logPath)
	return string(text)
}

// Address gives where a port is: "tls", "plain", "metrics" or "dashboard".
func (p *Process) Address(port string) string {
	return regexp.MustCompile(" " + port + `=(\S+)`).FindStringSubmatch(p.Log())[1]
}

// Pinned trusts the key in the invite, and no other.
func (p *Process) Pinned() *tls.Config {
	return &tls.Config{InsecureSkipVerify: true, VerifyConnection: func(state tls.ConnectionState) error {
		if protocol.PinOf(state.PeerCertificates[0]) != p.Invite.Pin {
			return errors.New("not the key in the invite")
		}
		return nil
	}}
}
