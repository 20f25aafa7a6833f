package mods

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"linklings/mods/document"
)

// A cart's file is a zip of cart.toml as its author wrote it, these two, and
// mods/ID.zip for each pin.
const (
	locksFile     = "pins.toml"
	labelFile     = "label.png"
	maxLabelBytes = 1 << 20
)

// A lock says which archive a pin was built with.
type lock struct {
	ID      string
	Version string
	SHA256  string
}

// locks are in the order of cart.toml's [[mods]].
type locks struct {
	Pins []lock `toml:"pins"`
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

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

// ReadCart reads a cart's file, and checks each pin against its SHA-256.
func ReadCart(parent fs.FS, name string) (*Cart, error) {
	packed, err := readLimited(parent, name)
	if err != nil {
		return nil, err
	}
	return unpackCart(name, packed)
}

// Packed is the cart's file.
func (c *Cart) Packed() []byte { return c.packed }

func unpackCart(name string, packed []byte) (*Cart, error) {
	files, err := listZip(name, packed)
	if err != nil || !files.isCart() {
		return nil, refuse("cart.not_cart", "file", name)
	}
	source, err := files.document(cartFile)
	if err != nil {
		return nil, err
	}
	cart, err := parseCart(source)
	if err != nil {
		return nil, err
	}
	cart.packed = packed
	if err := cart.readPins(files); err != nil {
		return nil, err
	}
	if err := cart.readLabel(files); err != nil {
		return nil, err
	}
	if err := cart.arrange(); err != nil {
		return nil, err
	}
	cart.Hash, err = cart.hash()
	return cart, err
}

func (l listing) isCart() bool { return l[cartFile].open != nil && l[locksFile].open != nil }

func (l listing) document(name string) (*document.File, error) {
	data, err := l.read(name)
	if err != nil {
		return nil, err
	}
	return document.Parse(name, data)
}

func (c *Cart) readLabel(files listing) (err error) {
	switch size := files[labelFile].size; {
	case size == 0:
		return nil
	case size > maxLabelBytes:
		return tooBig(labelFile, maxLabelBytes)
	}
	if c.Label, err = files.read(labelFile); err == nil {
		_, err = measure(labelFile, c.Label)
	}
	return err
}

func (c *Cart) readPins(files listing) error {
	file, err := files.document(locksFile)
	if err != nil {
		return err
	}
	var pinned locks
	if err := file.Decode(&pinned); err != nil {
		return err
	}
	if len(pinned.Pins) != len(c.Pins) {
		return refuse("mods.damaged", "file", locksFile)
	}
	var unpacked int64
	for i, want := range pinned.Pins {
		mod := &Mod{Manifest: Manifest{ID: want.ID, Name: want.ID, Version: want.Version}}
		inner, manifest, err := want.verify(files)
		if mod.Err = err; err == nil {
			mod.Manifest, mod.open = manifest, inner.archive
		}
		c.Pins[i].lock, c.Pins[i].mod = want, mod
		if unpacked += inner.size(); unpacked > maxBytes {
			return tooBig(c.Title, maxBytes)
		}
	}
	return nil
}

func (want lock) verify(cart listing) (listing, Manifest, error) {
	name := "mods/" + want.ID + ".zip"
	altered := refuse("cart.pin_altered", "id", want.ID, "version", want.Version)
	data, err := cart.read(name)
	if err != nil || digest(data) != want.SHA256 {
		return nil, Manifest{}, altered
	}
	files, err := listZip(name, data)
	if err != nil {
		return nil, Manifest{}, err
	}
	manifest, err := files.manifest()
	if err == nil && (manifest.ID != want.ID || manifest.Version != want.Version) {
		err = altered
	}
	return files, manifest, err
}
