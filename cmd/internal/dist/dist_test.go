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

func TestDpkgReadsTheDeb(t *testing.T) {
	if _, err := exec.LookPath("dpkg-deb"); err != nil {
		t.Skip("there is no dpkg-deb")
	}
	t.Chdir("../../..")
	deb := target{"linux", "arm64"}.deb([]file{{name: game, data: []byte("odd"), program: true}}, nil)
	path := filepath.Join(t.TempDir(), deb.name)
	check(os.WriteFile(path, deb.data, 0o644))
	said := string(must(exec.Command("dpkg-deb", "--field", path).Output())) + string(must(exec.Command("dpkg-deb", "--contents", path).Output()))
	for _, want := range []string{`Architecture: arm64`, `Depends: .*libenet7`, `-rwxr-xr-x .* usr/bin/linklings\n`, `apps/linklings.png`, `linklings-invite.desktop`} {
		if !regexp.MustCompile(want).MatchString(said) {
			t.Errorf("no %s in:\n%s", want, said)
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
