// Package kit writes out all that a modder needs, from what the program carries.
package kit

import (
	"bytes"
	_ "embed"
	"errors"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"linklings/assets"
	"linklings/loader"
	"linklings/mods"
	"linklings/mods/examples"
)

//go:embed readme.md
var readme []byte

// parts are what a kit holds, each with what writes it at a path.
var parts = [...]struct {
	name  string
	write func(path string) error
}{
	{"README.md", func(path string) error { return writeFile(path, readme) }},
	{"docs", writeManual},
	{"examples", func(path string) error { return os.CopyFS(path, examples.All) }},
	{"editions", writeEditions},
	{"pictures", writePictures},
	{"tiled", writeMaps},
}

// Write fills a new or empty folder. If it fails, it leaves the folder empty.
func Write(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	taken, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	if len(taken) > 0 {
		return &mods.Refusal{Key: "mods.kit_not_empty", Args: []string{"folder", dir}}
	}
	for i, part := range parts {
		if err := part.write(filepath.Join(dir, part.name)); err != nil {
			for _, begun := range parts[:i+1] {
				_ = os.RemoveAll(filepath.Join(dir, begun.name)) // the first error is the one to tell
			}
			return err
		}
	}
	return nil
}

// WriteInside writes a kit to a new folder inside another, and returns its path.
func WriteInside(parent string) (string, error) {
	if err := os.MkdirAll(parent, 0o755); err != nil {
		return "", err
	}
	stem := filepath.Join(parent, "linklings-kit")
	for dir, n := stem, 2; ; dir, n = stem+"-"+strconv.Itoa(n), n+1 {
		err := os.Mkdir(dir, 0o755)
		if err == nil {
			return dir, Write(dir)
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
	}
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}

func writeEditions(dir string) error {
	for i, edition := range assets.Editions() {
		layers, err := assets.Layers(edition)
		if err == nil && i == 0 {
			err = os.CopyFS(filepath.Join(dir, "common"), layers[0])
		}
		if err == nil {
			err = os.CopyFS(filepath.Join(dir, edition), layers[1])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// writePictures leaves out the letters, many of which no system allows as a file's name.
func writePictures(dir string) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(oneBuffer)}
	for file, names := range assets.PicturesByFile() {
		folder := filepath.Join(dir, strings.Replace(file, "-", "/", 1))
		for _, name := range names {
			if strings.HasPrefix(name, "font.") || strings.HasPrefix(name, "accent.") {
				continue
			}
			picture, _ := assets.Picture(name) // it was just listed
			var encoded bytes.Buffer
			if err := encoder.Encode(&encoded, picture); err != nil {
				return err
			}
			if err := writeFile(filepath.Join(folder, name+".png"), encoded.Bytes()); err != nil {
				return err
			}
		}
	}
	return nil
}

// oneBuffer saves making a compressor, of a megabyte, for each small picture.
type oneBuffer struct{ kept *png.EncoderBuffer }

func (b *oneBuffer) Get() *png.EncoderBuffer     { return b.kept }
func (b *oneBuffer) Put(used *png.EncoderBuffer) { b.kept = used }

func writeMaps(dir string) error {
	for _, edition := range assets.Editions() {
		content, err := loader.Edition(edition)
		if err != nil {
			return err
		}
		if err := content.WriteTiled(filepath.Join(dir, edition)); err != nil {
			return err
		}
	}
	return nil
}
