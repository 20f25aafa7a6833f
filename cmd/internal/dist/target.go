package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"linklings/mods"
)

const game, relay = "linklings", "linklings-relay"

// unit is the relay's service for systemd.
const unit = relay + ".service"

type target struct{ system, arch string }

func (t target) String() string { return t.system + "-" + t.arch }

func (t target) packages(enetDir string, served []file) []file {
	gameProgram, relayProgram := t.build(game), t.build(relay)
	papers := []file{
		t.readme(),
		{name: "LICENSE.txt", data: must(os.ReadFile("LICENSE"))},
		{name: "THIRD-PARTY.txt", data: t.notices(game, relay)},
	}
	folder := fmt.Sprintf("linklings-%s-%s", mods.GameVersion, t)
	contents := under(folder+"/", slices.Concat([]file{gameProgram, relayProgram}, served, papers, t.enet(enetDir)))
	switch t.system {
	case "windows":
		return []file{{name: folder + ".zip", data: zipOf(contents)}}
	case "linux":
		contents = append(contents, under(folder+"/", []file{shipped(unit)})...)
		return []file{{name: folder + ".tar.gz", data: tarOf(contents)}, t.gameDeb(gameProgram, served), t.relayDeb(relayProgram, served)}
	}
	return []file{{name: folder + ".tar.gz", data: tarOf(contents)}}
}

func (t target) readme() file {
	return file{name: "README.txt", data: slices.Concat(shipped("readme.txt").data, shipped("readme-"+t.system+".txt").data)}
}

func (t target) goTool(args ...string) string {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.system, "GOARCH="+t.arch)
	command.Stderr = os.Stderr
	return string(must(command.Output()))
}

func (t target) build(program string) file {
	name, flags := program, "-s -w"
	if t.system == "windows" {
		if name += ".exe"; program == game {
			flags += " -H windowsgui"
		}
	}
	path := filepath.Join(outDir, name)
	defer os.Remove(path)
	t.goTool("build", "-trimpath", "-ldflags", flags, "-o", path, "./cmd/"+program)
	return file{name, must(os.ReadFile(path)), true}
}
