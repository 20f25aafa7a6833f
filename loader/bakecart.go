//go:build !js

package loader

import "linklings/mods"

// BakeCart checks the file of a cart as [KeepCart] does, and bakes its arena.
func BakeCart(file []byte, promised mods.Promise) ([]byte, error) {
	cart, err := promised.Open(file)
	if err != nil {
		return nil, err
	}
	content, err := sealedArena(cart, 0)
	if err != nil {
		return nil, err
	}
	return content.Bake()
}
