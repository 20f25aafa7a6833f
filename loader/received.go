//go:build !js

package loader

import (
	"linklings/battle"
	"linklings/mods"
)

// KeepCart takes the file of a cart that the player has agreed to get. It keeps it
// only if it is the one promised, and loads as an arena.
func KeepCart(dataDir string, file []byte, promised mods.Promise) error {
	cart, err := promised.Open(file)
	if err != nil {
		return err
	}
	if _, err := sealedArena(cart, 0); err != nil {
		return err
	}
	if _, err := Shipped(cart); err != nil { // its adventure too
		return err
	}
	return mods.Library{Dir: dataDir}.KeepCart(cart)
}

// CartNamed loads the arena of a profile's cart: the spare with its hash, or else
// the one installed under its id, which may be another.
func CartNamed(dataDir string, profile battle.Profile) (*Content, error) {
	spare, found := mods.Library{Dir: dataDir}.Spare(profile.Cart.Hash)
	if found {
		return translatedArena(dataDir, spare)
	}
	return CartOnly(dataDir, profile.Edition, profile.Cart.ID, false)
}
