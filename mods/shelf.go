package mods

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/Masterminds/semver/v3"

	"linklings/saves/busy"
)

func (l Library) cartsFolder() string { return filepath.Join(l.Dir, "carts") }

// CartPath is the file of an installed cart: the one to send to a friend.
func (l Library) CartPath(id string) string {
	return filepath.Join(l.cartsFolder(), id+CartExtension)
}

// Cart reads an installed cart afresh.
func (l Library) Cart(id string) (*Cart, error) {
	if _, err := os.Stat(l.CartPath(id)); !idPattern.MatchString(id) || errors.Is(err, fs.ErrNotExist) {
		return nil, refuse("cart.not_installed", "cart", id)
	}
	cart, err := ReadCart(Split(l.CartPath(id)))
	if err != nil {
		return nil, err
	}
	if cart.ID != id {
		return nil, refuse("cart.misnamed", "file", id+CartExtension, "name", cart.ID+CartExtension)
	}
	cart.Library = l
	return cart, nil
}

// CartIDs lists the installed carts without reading any.
func (l Library) CartIDs() (ids []string, err error) {
	entries, err := readFolder(l.cartsFolder())
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(entry.Name(), CartExtension); ok && !isLitter(id) {
			ids = append(ids, id)
		}
	}
	return ids, err
}

// Carts reads every installed cart for a list, so without its Source and Rentals.
// One that cannot be read is listed with its Err.
func (l Library) Carts() ([]*Cart, error) {
	ids, err := l.CartIDs()
	var carts []*Cart
	for _, id := range ids {
		cart, err := l.Cart(id)
		if err != nil {
			cart = &Cart{ID: id, Title: id, Err: err}
		}
		cart.Source, cart.Rentals = nil, nil
		carts = append(carts, cart)
	}
	return carts, err
}

// InstallCart puts a sound cart in the library, but not over a newer version.
func (l Library) InstallCart(cart *Cart) error {
	if err := cart.Check(); err != nil {
		return err
	}
	if old, err := l.Cart(cart.ID); err == nil && semver.MustParse(old.Version).GreaterThan(semver.MustParse(cart.Version)) {
		return refuse("cart.newer_installed", "cart", old.Title, "have", old.Version, "version", cart.Version)
	}
	packed, err := cart.Packed()
	if err != nil {
		return err
	}
	return writeWhole(l.CartPath(cart.ID), packed)
}

// RemoveCart deletes an installed cart. Its slots stay.
func (l Library) RemoveCart(cart *Cart) error {
	return busy.Retry(func() error { return os.Remove(l.CartPath(cart.ID)) })
}
