//go:build !js

package loader

import "linklings/mods"

// verifiedTranslations loads an edition with those installed mods that prove to
// be translations, and that fit in the memory that is not held already.
func verifiedTranslations(dataDir, edition string, held mods.Memory) (*Content, error) {
	// An arena can do without translations that cannot be listed.
	installed, _ := mods.Library{Dir: dataDir}.Mods()
	entries := new(mods.Settings).Entries(edition, installed)
	for _, e := range entries {
		e.On = e.ClaimsTranslation() && e.For(edition)
	}
	return boot{dataDir: dataDir, edition: edition, entries: entries, onlyTranslations: true, held: held}.run()
}

// translate lets carts that have just been loaded be read in the player's
// translations. These boot apart, so they cannot change or fail a cart, and are
// not among its mods.
func translate(dataDir string, carts ...*Content) {
	var held mods.Memory
	for _, content := range carts {
		held += content.Cart.Memory + content.fold.memory
	}
	byEdition := map[string]*underlay{}
	for _, content := range carts {
		if byEdition[content.Edition] == nil {
			plain, err := Edition(content.Edition)
			if err != nil {
				continue
			}
			translated, err := verifiedTranslations(dataDir, content.Edition, held)
			if err != nil {
				continue
			}
			byEdition[content.Edition] = &underlay{translated, plain.fold.text[English]}
			held += translated.fold.memory
		}
		content.underlay = byEdition[content.Edition]
	}
}

// ShippedTranslated is [Shipped] for a player to read, with the translations in the cart's library.
func ShippedTranslated(cart *mods.Cart) (*Content, error) {
	content, err := Shipped(cart)
	if err == nil {
		translate(cart.Library.Dir, content)
	}
	return content, err
}

// translatedArena is the arena of a sealed cart, as a player sees it.
func translatedArena(dataDir string, cart *mods.Cart) (*Content, error) {
	content, err := sealedArena(cart, 0)
	if err == nil {
		translate(dataDir, content)
	}
	return content, err
}
