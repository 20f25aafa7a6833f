//go:build hosting

package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"linklings/online/protocol"
)

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	said, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, said)
	}
	return string(said)
}

// servedAtPlay runs a relay's program, and gives its page for the game in a browser.
func servedAtPlay(t *testing.T, program string) string {
	command := exec.Command(program, "--data-dir", t.TempDir(), "--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0")
	printed := must(command.StdoutPipe())
	check(command.Start())
	defer func() {
		_ = command.Process.Kill() // it may have stopped
		_ = command.Wait()
	}()
	invite, _ := bufio.NewReader(printed).ReadString('\n') // a bad one fails below
	response, err := http.Get(must(protocol.ParseInvite(strings.TrimSpace(invite))).Site() + "/play")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	return string(must(io.ReadAll(response.Body)))
}

func TestHostingPackages(t *testing.T) {
	t.Chdir("../../..")
	check(os.MkdirAll(outDir, 0o755))
	here := target{"linux", runtime.GOARCH}
	served := browserFolder()
	gameDeb, relayDeb := saved(t, here.gameDeb(here.build(game), served)), saved(t, here.relayDeb(here.build(relay), served))

	t.Run("lintian finds no error but static linking", func(t *testing.T) {
		run(t, "lintian", "--allow-root", "--fail-on", "error", "--suppress-tags", "statically-linked-binary", gameDeb, relayDeb)
	})

	t.Run("the relay installs and runs where there is nothing else", func(t *testing.T) {
		root := t.TempDir()
		dpkg := []string{"--root", root, "--log", filepath.Join(t.TempDir(), "log"), "--force-script-chrootless"}
		run(t, "dpkg", append(dpkg, "--install", relayDeb)...)
		if said := run(t, "chroot", root, "/usr/bin/"+relay, "--version"); !strings.HasPrefix(said, relay) {
			t.Errorf("the program said %q", said)
		}
		if said := run(t, "systemd-analyze", "verify", "--root", root, "--recursive-errors=no", "--man=no", filepath.Join(root, "lib/systemd/system", unit)); said != "" {
			t.Errorf("systemd says of the unit: %s", said)
		}

		if page := servedAtPlay(t, filepath.Join(root, "usr/bin", relay)); !strings.Contains(page, ".wasm") {
			t.Errorf("the installed relay serves at /play: %s", page)
		}

		key := filepath.Join(root, "var/lib/linklings/relay/relay.key")
		check(os.MkdirAll(filepath.Dir(key), 0o700))
		check(os.WriteFile(key, nil, 0o600))
		run(t, "dpkg", append(dpkg, "--purge", relay)...)
		if _, err := os.Stat(key); err != nil {
			t.Errorf("a purge lost the relay's key: %v", err)
		}
	})
}
