package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceFile = regexp.MustCompile(`(?i)^(.*-)?(licen[sc]e|copying|notice)[^.]*(\.md|\.txt)?$`)

// modules gives a line for each module linked into the programs.
func (t target) modules(programs ...string) string {
	const eachModule = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}|{{.Dir}}{{"\n"}}{{end}}{{end}}`
	args := []string{"list", "-deps", "-f", eachModule}
	for _, program := range programs {
		args = append(args, "./cmd/"+program)
	}
	return t.goTool(args...)
}

// notices gathers the licences of Go and of every module in the programs, or in the game for browsers that they serve.
func (t target) notices(programs ...string) []byte {
	listed := t.modules(programs...) + target{"js", "wasm"}.modules(forBrowsers)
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
		if out.Len() == before {
			log.Fatalf("%s has no licence file", name)
		}
	}
	return out.Bytes()
}
