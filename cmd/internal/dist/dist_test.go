package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestENetIsBundledOnlyFromATargetsFolder(t *testing.T) {
	dir := t.TempDir()
	check(os.CopyFS(dir, tree([]file{{name: "windows-amd64/enet.dll", data: []byte("library")}})))
	if given := (target{"windows", "amd64"}).enet(dir); checkENet(dir) != nil || len(given) != 1 || given[0].name != "enet.dll" {
		t.Errorf("bundled %v, with the error %v", given, checkENet(dir))
	}
	check(os.WriteFile(filepath.Join(dir, "enet.dll"), nil, 0o644))
	if err := checkENet(dir); err == nil || !strings.Contains(err.Error(), "enet.dll belongs to no target") {
		t.Errorf("a loose library gave %v", err)
	}
}

func saved(t *testing.T, f file) string {
	path := filepath.Join(t.TempDir(), f.name)
	check(os.WriteFile(path, f.data, 0o644))
	return path
}

func TestDpkgReadsTheDebs(t *testing.T) {
	if _, err := exec.LookPath("dpkg-deb"); err != nil {
		t.Skip("there is no dpkg-deb")
	}
	t.Chdir("../../..")
	arm, served := target{"linux", "arm64"}, []file{{name: forBrowsers + "/index.html.gz"}}
	for _, c := range []struct {
		deb      file
		wanted   []string
		unwanted string
	}{{
		arm.gameDeb(file{name: game, data: []byte("odd"), program: true}, served),
		[]string{`Architecture: arm64`, `Depends: .*libenet7`, `-rwxr-xr-x .* usr/bin/linklings\n`, `apps/linklings.png`, `linklings-invite.desktop`, `share/linklings/linklings-browser/index`},
		`bin/linklings-relay|\.service`,
	}, {
		arm.relayDeb(file{name: relay, data: []byte("odd"), program: true}, served),
		[]string{`Package: linklings-relay`, `Replaces: linklings `, `-rwxr-xr-x .* usr/bin/linklings-relay\n`, `systemd/system/linklings-relay.service`, `share/linklings-relay/linklings-browser/index`},
		`Depends:|\.desktop`,
	}} {
		path := saved(t, c.deb)
		said := string(must(exec.Command("dpkg-deb", "--field", path).Output())) + string(must(exec.Command("dpkg-deb", "--contents", path).Output()))
		for _, want := range c.wanted {
			if !regexp.MustCompile(want).MatchString(said) {
				t.Errorf("no %s in:\n%s", want, said)
			}
		}
		if regexp.MustCompile(c.unwanted).MatchString(said) {
			t.Errorf("%s in:\n%s", c.unwanted, said)
		}
	}
}

func TestTheWindowsReadmeCoversBothKindsOfNetwork(t *testing.T) {
	readme := strings.Join(strings.Fields(string(must(os.ReadFile("files/readme-windows.txt")))), " ")
	for _, want := range []string{"new network as Public", "choose Private", "Allow an app through firewall"} {
		if !strings.Contains(readme, want) {
			t.Errorf("the readme does not say %q", want)
		}
	}
}
