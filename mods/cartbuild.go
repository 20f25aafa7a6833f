package mods

import (
	"archive/zip"
	"fmt"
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
	files := map[string][]byte{cartFile: []byte(file.Text)}
	if cart.LabelPath != "" {
		if files[labelFile], err = readLimited(Split(beside(cart.LabelPath))); err != nil {
			return nil, err
		}
	}
	var archives []*Archive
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
		archives = append(archives, archive)
	}
	return assemble(files, archives)
}

// CartOf makes a sealed cart of the mods that a player has loaded.
func CartOf(title, author, edition string, loaded []*Entry) (*Cart, error) {
	type pin struct {
		Path    string `toml:"path"`
		Options Values `toml:"options,omitempty"`
	}
	var pins []pin
	var archives []*Archive
	for _, e := range loaded {
		archive, err := e.Open()
		if err != nil {
			return nil, &Within{e.Name, err}
		}
		pins, archives = append(pins, pin{e.ID, e.Values}), append(archives, archive)
	}
	source, err := toml.Marshal(document.Table{
		"format": cartFormat, "id": Slug(title), "title": title, "version": "1.0.0",
		"author": author, "base": edition, "shell": "#3074cc", "mods": pins,
	})
	if err != nil {
		return nil, err
	}
	return assemble(map[string][]byte{cartFile: source}, archives)
}

func assemble(files map[string][]byte, archives []*Archive) (*Cart, error) {
	var pinned locks
	for _, archive := range archives {
		// Stored, not compressed, so that a pin's hash depends on no compressor.
		plain, err := zipped(archive.files, zip.Store)
		if err != nil {
			return nil, err
		}
		files["mods/"+archive.Manifest.ID+".zip"] = plain
		pinned.Pins = append(pinned.Pins, lock{archive.Manifest.ID, archive.Manifest.Version, digest(plain)})
	}
	for _, pin := range pinned.Pins {
		files[locksFile] = fmt.Appendf(files[locksFile], "[[pins]]\nid = %q\nversion = %q\nsha256 = %q\n\n", pin.ID, pin.Version, pin.SHA256)
	}
	packed, err := zipped(files, zip.Deflate)
	if err != nil {
		return nil, err
	}
	return unpackCart(cartFile, packed)
}
