// Command dist builds the release into .build/dist: an archive for each
// platform, each program's .deb for each Linux one, and their checksums. It runs
// at the top of the checkout.
package main

import (
	"crypto/sha256"
	"embed"
	"flag"
	"fmt"
	"log"
	"os"
	"path"
	"path/filepath"
	"strings"
)

//go:embed files
var files embed.FS

const (
	outDir     = ".build/dist"
	allTargets = "linux-amd64 linux-arm64 windows-amd64 windows-arm64 darwin-amd64 darwin-arm64"
)

// A file is one entry of an archive.
type file struct {
	name    string
	data    []byte
	program bool
}

// shipped gives a file of the folder "files", under its last name.
func shipped(name string) file {
	return file{name: path.Base(name), data: must(files.ReadFile("files/" + name))}
}

func main() {
	log.SetFlags(0)
	enet := flag.String("enet", "", "a folder with a subfolder of ENet's files for each target, such as windows-amd64")
	targets := flag.String("targets", allTargets, "what to build")
	flag.Parse()
	if *enet != "" {
		check(checkENet(*enet))
	}
	check(os.RemoveAll(outDir))
	check(os.MkdirAll(outDir, 0o755))
	var sums []byte
	served := browserFolder()
	for name := range strings.FieldsSeq(*targets) {
		system, arch, _ := strings.Cut(name, "-")
		for _, out := range (target{system, arch}).packages(*enet, served) {
			check(os.WriteFile(filepath.Join(outDir, out.name), out.data, 0o644))
			sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(out.data), out.name)
			fmt.Println(filepath.Join(outDir, out.name))
		}
	}
	check(os.WriteFile(filepath.Join(outDir, "SHA256SUMS"), sums, 0o644))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
