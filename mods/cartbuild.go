package mods

import (
	"archive/zip"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"linklings/mods/document"
)

// BuildCart makes a cart from its cart.toml, whose paths start at its own folder.
func BuildCart(source string) (*Cart, error) {
	if info, err := os.Stat(source); err == nil && info.IsDir() {
		source = filepath.Join(source, cartFile)
	}
	file, err := readDocument(Split(source))
	if err != nil {
		return nil, err
	}
	cart, err := parseCart(file)
	if err != nil {
		return nil, err
	}
	beside := func(name string) string {
		if name = strings.ReplaceAll(name, `\`, "/"); filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(filepath.Dir(source), name)
	}
	files := listing{cartFile: inMemory([]byte(file.Text))}
	if cart.LabelPath != "" {
		label, err := readLimited(Split(beside(cart.LabelPath)))
		if err != nil {
			return nil, err
		}
		files[labelFile] = inMemory(label)
	}
	build := cartBuild{files: files}
	for i, pin := range cart.Pins {
		archive, err := Open(Split(beside(pin.Path)))
		if err != nil {
			return nil, &Within{pin.Path, err}
		}
		check := checker{file: file}
		for _, name := range slices.Sorted(maps.Keys(pin.Options)) {
			check.that(archive.Manifest.Settle(pin.Options)[name] == pin.Options[name],
				"the mod has no such option, or it cannot have this value", "mods", strconv.Itoa(i+1), "options", name)
		}
		if check.err != nil {
			return nil, check.err
		}
		if err := build.pin(archive); err != nil {
			return nil, err
		}
	}
	return build.finish()
}

// CartOf makes a sealed cart of the mods that a player has loaded.
func CartOf(title, author, edition string, loaded []*Entry) (*Cart, error) {
	type pin struct {
		Path    string `toml:"path"`
		Options Values `toml:"options,omitempty"`
	}
	var pins []pin
	build := cartBuild{files: listing{}}
	for _, e := range loaded {
		archive, err := e.Open()
		if err != nil {
			return nil, &Within{e.Name, err}
		}
		if err := build.pin(archive); err != nil {
			return nil, err
		}
		pins = append(pins, pin{e.ID, e.Values})
	}
	source, err := toml.Marshal(document.Table{
		"format": cartFormat, "id": Slug(title), "title": title, "version": "1.0.0",
		"author": author, "base": edition, "shell": "#3074cc", "mods": pins,
	})
	if err != nil {
		return nil, err
	}
	build.files[cartFile] = inMemory(source)
	return build.finish()
}

// A cartBuild gathers the files of a cart.
type cartBuild struct {
	files listing
	locks []byte
}

func (b *cartBuild) pin(archive *Archive) error {
	// Stored, not compressed, so that a pin's hash depends on no compressor.
	id := archive.Manifest.ID
	b.files["mods/"+id+".zip"] = inMemory(archive.plain)
	b.locks = fmt.Appendf(b.locks, "[[pins]]\nid = %q\nversion = %q\nsha256 = %q\n\n", id, archive.Manifest.Version, digest(archive.plain))
	if b.files.size() > maxBytes {
		return tooBig(cartFile, maxBytes)
	}
	return nil
}

func (b *cartBuild) finish() (*Cart, error) {
	b.files[locksFile] = inMemory(b.locks)
	packed, err := b.files.zipped(zip.Deflate)
	if err != nil {
		return nil, err
	}
	if len(packed) > maxBytes {
		return nil, tooBig(cartFile, maxBytes)
	}
	return readCart(cartFile, func(use func(*io.SectionReader) error) error { return use(sectionOf(packed)) })
}
