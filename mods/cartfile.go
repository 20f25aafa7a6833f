package mods

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"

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
