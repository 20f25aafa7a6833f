package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"linklings/mods"
)

var programs = []string{"linklings", "linklings-relay"}

type target struct{ system, arch string }

func (t target) String() string { return t.system + "-" + t.arch }

func (t target) packages(enetDir string) []file {
	var built []file
	for _, program := range programs {
		built = append(built, t.build(program))
	}
	papers := []file{
		{name: "README.txt", data: slices.Concat(must(files.ReadFile("files/readme.txt")), must(files.ReadFile("files/readme-"+t.system+".txt")))},
		{name: "LICENSE.txt", data: must(os.ReadFile("LICENSE"))},
		{name: "THIRD-PARTY.txt", data: t.notices()},
	}
	folder := fmt.Sprintf("linklings-%s-%s", mods.GameVersion, t)
	contents := under(folder+"/", slices.Concat(built, papers, t.enet(enetDir)))
	switch t.system {
	case "windows":
		return []file{{name: folder + ".zip", data: zipOf(contents)}}
	case "linux":
		return []file{{name: folder + ".tar.gz", data: tarOf(contents)}, t.deb(built, papers)}
	}
	return []file{{name: folder + ".tar.gz", data: tarOf(contents)}}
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
		if name += ".exe"; program == "linklings" {
			flags += " -H windowsgui"
		}
	}
	path := filepath.Join(outDir, name)
	defer os.Remove(path)
	t.goTool("build", "-trimpath", "-ldflags", flags, "-o", path, "./cmd/"+program)
	return file{name, must(os.ReadFile(path)), true}
}

// enet takes all that was given for this target, so that the library's licence comes too.
func (t target) enet(dir string) (given []file) {
	if dir == "" {
		return nil
	}
	dir = filepath.Join(dir, t.String())
	entries, _ := os.ReadDir(dir) // a target may have none
	for _, entry := range entries {
		given = append(given, file{name: entry.Name(), data: must(os.ReadFile(filepath.Join(dir, entry.Name())))})
	}
	return given
}

var licenceFile = regexp.MustCompile(`(?i)^(.*-)?(licen[sc]e|copying|notice)[^.]*(\.md|\.txt)?$`)

// notices gathers the licences of Go and of every module linked into the programs.
func (t target) notices() []byte {
	const eachModule = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}|{{.Dir}}{{"\n"}}{{end}}{{end}}`
	listed := t.goTool("list", "-deps", "-f", eachModule, "./cmd/"+programs[0], "./cmd/"+programs[1])
	modules := slices.Compact(slices.Sorted(strings.Lines(listed + "Go|" + t.goTool("env", "GOROOT"))))
	var out bytes.Buffer
	out.WriteString("Linklings is built with the software below.\n")
	for _, module := range modules {
		name, dir, _ := strings.Cut(strings.TrimSpace(module), "|")
		before := out.Len()
		for _, entry := range must(os.ReadDir(dir)) {
			if !entry.IsDir() && licenceFile.MatchString(entry.Name()) {
				fmt.Fprintf(&out, "\n======== %s: %s\n\n%s", name, entry.Name(), must(os.ReadFile(filepath.Join(dir, entry.Name()))))
			}
		}
		if strings.HasPrefix(name, "golang.org/x/image ") { // the Go fonts have their own
			fmt.Fprintf(&out, "\n======== The Go fonts\n\n%s", must(os.ReadFile(filepath.Join(dir, "font/gofont/ttfs/README"))))
		}
		if out.Len() == before {
			log.Fatalf("%s has no licence file", name)
		}
	}
	return out.Bytes()
}
