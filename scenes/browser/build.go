// Package browser builds the folder that a relay serves at /play: a loading
// page, the game as WebAssembly, its pictures, the baked editions, and the baker of carts.
//
// Every file in it is gzipped, and all but index.html are named after their
// content, so that a browser can keep them for good.
package browser

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"image/png"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"linklings/assets"
	"linklings/loader"
)

//go:embed page
var page embed.FS

// Build makes the folder dir, or brings it up to date. It needs Go and the game's source.
func Build(dir string) error {
	files, err := gather()
	if err != nil {
		return err
	}
	served := map[string]servedFile{}
	for name, content := range files {
		sum, extension := sha256.Sum256(content), path.Ext(name)
		served[name] = servedFile{fmt.Sprintf("%s-%x%s", strings.TrimSuffix(name, extension), sum[:8], extension), len(content)}
	}
	index, err := indexPage(served)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	current := map[string]bool{"index.html.gz": true}
	for name, content := range files {
		packed := served[name].Name + ".gz"
		current[packed] = true
		if _, err := os.Stat(filepath.Join(dir, packed)); err == nil {
			continue
		}
		if err := writePacked(filepath.Join(dir, packed), content); err != nil {
			return err
		}
	}
	// The page comes last, so that a running relay never names a file that it lacks.
	if err := writePacked(filepath.Join(dir, "index.html.gz"), index); err != nil {
		return err
	}
	return removeOthers(dir, current)
}

// A servedFile is one as the page asks for it.
type servedFile struct {
	Name string
	Size int // unpacked
}

func indexPage(files map[string]servedFile) ([]byte, error) {
	index, err := template.ParseFS(page, "page/index.html")
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = index.Execute(&html, struct {
		Files    map[string]servedFile
		Editions []string
		Packs    []string
	}{files, assets.Editions(), slices.Sorted(maps.Keys(assets.Packs()))})
	return html.Bytes(), err
}

// gather gives all that the page asks for, by name.
func gather() (map[string][]byte, error) {
	sources := map[string]func() ([]byte, error){
		"game.wasm":  func() ([]byte, error) { return compile("js", "linklings/cmd/linklings-browser") },
		"baker.wasm": func() ([]byte, error) { return compile("wasip1", "linklings/cmd/linklings-browser/baker") },
		"go.js":      goSupport,
		"logo.png":   func() ([]byte, error) { return picture("logo") },
		"icon.png":   func() ([]byte, error) { return picture("kindlet.icon") },
	}
	for _, name := range []string{"play.js", "carts.js", "baker.js", "clock.js", "play.css"} {
		sources[name] = func() ([]byte, error) { return page.ReadFile("page/" + name) }
	}
	for _, edition := range assets.Editions() {
		sources[edition+".bake"] = func() ([]byte, error) { return bake(edition) }
	}
	for name, pack := range assets.Packs() {
		sources[name+".json"] = func() ([]byte, error) { return json.Marshal(pack) }
	}
	files := map[string][]byte{}
	for name, source := range sources {
		content, err := source()
		if err != nil {
			return nil, fmt.Errorf("make %s: %w", name, err)
		}
		files[name] = content
	}
	return files, nil
}

func compile(system, program string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "linklings-browser")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	wasm := filepath.Join(scratch, "game.wasm")
	command := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", wasm, program)
	command.Env = append(os.Environ(), "GOOS="+system, "GOARCH=wasm", "CGO_ENABLED=0")
	if said, err := command.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, said)
	}
	return os.ReadFile(wasm)
}

// goSupport is the script that Go's programs need, which must be the compiler's own.
func goSupport() ([]byte, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
}

func bake(edition string) ([]byte, error) {
	content, err := loader.Edition(edition)
	if err != nil {
		return nil, err
	}
	return content.Bake()
}

func picture(name string) ([]byte, error) {
	drawn, ok := assets.Picture(name)
	if !ok {
		return nil, fmt.Errorf("there is no picture %q", name)
	}
	var file bytes.Buffer
	err := png.Encode(&file, drawn)
	return file.Bytes(), err
}

// writePacked writes a file in one step, as one that is there is taken to be whole.
func writePacked(name string, content []byte) error {
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // it fails only for an unknown level
	_, err := packer.Write(content)
	if err := cmp.Or(err, packer.Close()); err != nil {
		return err
	}
	draft := name + ".draft.gz"
	if err := os.WriteFile(draft, packed.Bytes(), 0o644); err != nil {
		return err
	}
	return os.Rename(draft, name)
}

// removeOthers removes what earlier builds left.
func removeOthers(dir string, current map[string]bool) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); !current[name] && path.Ext(name) == ".gz" {
			err = cmp.Or(err, os.Remove(filepath.Join(dir, name)))
		}
	}
	return err
}
