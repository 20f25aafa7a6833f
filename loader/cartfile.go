//go:build !js

package loader

import "linklings/mods"

// CartFile reads the file of an arena's cart, and gives what may be promised of it.
func CartFile(arena *Content) ([]byte, mods.Promise, error) {
	cart := arena.Cart
	promise := mods.Promise{ID: cart.ID, Version: cart.Version, Hash: cart.Hash, Title: cart.Title, Author: cart.Author}
	file, err := cart.Packed()
	if err != nil {
		return nil, promise, err
	}
	if _, err := promise.Open(file); err != nil {
		return nil, promise, refuse("cart.changed", "cart", cart.Title)
	}
	return file, promise, nil
}
