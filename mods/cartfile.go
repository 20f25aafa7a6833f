package mods

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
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

// A cartOpener opens a cart's file, which can be read until use returns. A cart
// keeps this and not the bytes, because the launcher lists every cart at once.
type cartOpener func(use func(*io.SectionReader) error) error

// list lists the files in the cart's file; name is for errors.
func (open cartOpener) list(name string) source {
	return func(use func(listing) error) error {
		return open(func(file *io.SectionReader) error {
			files, err := listZip(name, file)
			if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.OverLimit {
				return err
			}
			if err != nil || !files.isCart() {
				return refuse("cart.not_cart", "file", name)
			}
			return use(files)
		})
	}
}

// ReadCart reads a cart's file, and checks each pin against its SHA-256.
func ReadCart(parent fs.FS, name string) (*Cart, error) {
	return readCart(name, func(use func(*io.SectionReader) error) error { return withFile(parent, name, use) })
}

// Packed reads the cart's file.
func (c *Cart) Packed() (packed []byte, err error) {
	err = c.file(func(file *io.SectionReader) (err error) {
		packed, err = readSection(file)
		return err
	})
	return packed, err
}

// Pack writes the cart's file.
func (c *Cart) Pack(into io.Writer) error {
	return c.file(func(file *io.SectionReader) error {
		_, err := io.Copy(into, file)
		return err
	})
}

func readCart(name string, open cartOpener) (cart *Cart, err error) {
	again := open.list(name)
	err = again(func(files listing) (err error) {
		cart, err = unpackCart(files, again)
		return err
	})
	if err != nil {
		return nil, err
	}
	cart.file = open
	return cart, nil
}

// unpackCart reads a cart from its files, which its pins will list again when they are opened.
func unpackCart(files listing, again source) (*Cart, error) {
	source, err := files.document(cartFile)
	if err != nil {
		return nil, err
	}
	cart, err := parseCart(source)
	if err != nil {
		return nil, err
	}
	cart.Memory, _ = sourceMemory(cartFile, source.Text) // it has been measured before
	if err := cart.readPins(files, again); err != nil {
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
		_, err = files.pixels(labelFile)
	}
	return err
}

func (c *Cart) readPins(files listing, again source) error {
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
	seen := map[string]bool{}
	for i, want := range pinned.Pins {
		if seen[want.ID] { // arrange refuses it, and it is not worth unpacking again
			c.Pins[i].lock = want
			continue
		}
		seen[want.ID] = true
		mod := &Mod{Manifest: Manifest{ID: want.ID, Name: want.ID, Version: want.Version}}
		inner, manifest, err := want.verify(files)
		if mod.Err = err; err == nil {
			mod.Manifest, mod.source = manifest, want.in(again)
		}
		c.Pins[i].lock, c.Pins[i].mod = want, mod
		if unpacked += inner.size(); unpacked > maxBytes {
			return tooBig(c.Title, maxBytes)
		}
	}
	return nil
}

// in is the pin's own files within a cart's.
func (want lock) in(cart source) source {
	return func(use func(listing) error) error {
		return cart(func(files listing) error {
			inner, _, err := want.verify(files)
			if err != nil {
				return err
			}
			return use(inner)
		})
	}
}

func (want lock) verify(cart listing) (listing, Manifest, error) {
	name := "mods/" + want.ID + ".zip"
	altered := refuse("cart.pin_altered", "id", want.ID, "version", want.Version)
	data, err := cart.read(name)
	if err != nil || digest(data) != want.SHA256 {
		return nil, Manifest{}, altered
	}
	files, err := listZip(name, sectionOf(data))
	if err != nil {
		return nil, Manifest{}, err
	}
	manifest, err := files.manifest()
	if err == nil && (manifest.ID != want.ID || manifest.Version != want.Version) {
		err = altered
	}
	return files, manifest, err
}
