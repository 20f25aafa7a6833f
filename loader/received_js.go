package loader

import (
	"linklings/battle"
	"linklings/mods"
)

// KeepCart refuses.
func KeepCart(string, []byte, mods.Promise) error { return refuse("online.desktop.cart") }

// CartNamed is CartOnly, since a browser has no spares.
func CartNamed(dataDir string, profile battle.Profile) (*Content, error) {
	return CartOnly(dataDir, profile.Edition, profile.Cart.ID, false)
}
