package mods

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"linklings/saves/busy"
)

// A spare is a cart that came from another player while one of the same id was
// installed. It is kept beside that one, by its hash, and is only ever an arena.
const maxSpares = 8

// A Promise is what a player was told of a cart before they agreed to get it.
type Promise struct{ ID, Version, Hash, Title, Author string }

// Open reads a cart's file, and refuses any but the sound cart that was promised.
func (p Promise) Open(file []byte) (*Cart, error) {
	cart, err := readCart(p.ID+CartExtension, func(use func(*io.SectionReader) error) error { return use(sectionOf(file)) })
	if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Key == "cart.not_cart" { // whose advice is for its author
		return nil, refuse("cart.not_as_promised")
	}
	if err != nil {
		return nil, err
	}
	if (Promise{cart.ID, cart.Version, cart.Hash, cart.Title, cart.Author}) != p {
		return nil, refuse("cart.not_as_promised")
	}
	return cart, cart.Check()
}

func (l Library) sparesFolder() string { return filepath.Join(l.cartsFolder(), "spare") }

// HasCart reports whether a file, sound or not, is installed under an id.
func (l Library) HasCart(id string) bool {
	_, err := os.Lstat(l.CartPath(id))
	return idPattern.MatchString(id) && !errors.Is(err, fs.ErrNotExist)
}

// KeepCart installs a cart if its id is free, and otherwise keeps it as a spare.
// So it replaces nothing that the player installed.
func (l Library) KeepCart(cart *Cart) error {
	if !l.HasCart(cart.ID) {
		return l.InstallCart(cart)
	}
	if err := cart.Check(); err != nil {
		return err
	}
	if own, err := l.Cart(cart.ID); err == nil && own.Hash == cart.Hash && own.Check() == nil {
		return nil
	}
	packed, err := cart.Packed()
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(l.Spares(), func(hash string) bool { return hash == cart.Hash })
	for _, hash := range others[min(maxSpares-1, len(others)):] {
		if err := busy.Retry(func() error { return os.Remove(l.sparePath(hash)) }); err != nil {
			return err
		}
	}
	return writeWhole(l.sparePath(cart.Hash), packed)
}

func (l Library) sparePath(hash string) string {
	return filepath.Join(l.sparesFolder(), hash+CartExtension)
}

// Spares gives the hashes of the spares, the latest to come first.
func (l Library) Spares() []string {
	entries, _ := readFolder(l.sparesFolder()) // one that is missed can be fetched again
	var files []fs.FileInfo
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && strings.HasSuffix(entry.Name(), CartExtension) {
			files = append(files, info)
		}
	}
	slices.SortStableFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var hashes []string
	for _, file := range files {
		hashes = append(hashes, strings.TrimSuffix(file.Name(), CartExtension))
	}
	return hashes
}

// Spare reads the spare that has a hash, if there is a sound one.
func (l Library) Spare(hash string) (*Cart, bool) {
	if !slices.Contains(l.Spares(), hash) {
		return nil, false
	}
	cart, err := ReadCart(Split(l.sparePath(hash)))
	if err != nil || cart.Hash != hash {
		return nil, false
	}
	cart.Library, cart.Spare = l, true
	return cart, true
}
