//go:build hosting

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	said, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, said)
	}
	return string(said)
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

		key := filepath.Join(root, "var/lib/linklings/relay/relay.key")
		check(os.MkdirAll(filepath.Dir(key), 0o700))
		check(os.WriteFile(key, nil, 0o600))
		run(t, "dpkg", append(dpkg, "--purge", relay)...)
		if _, err := os.Stat(key); err != nil {
			t.Errorf("a purge lost the relay's key: %v", err)
		}
	})
}
