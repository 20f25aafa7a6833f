//go:build !js

package loader

import (
	"cmp"
	"slices"
	"strconv"

	"linklings/mods"
)

// Normal loads an edition with the player's mods, or with a cart. A mod that
// fails is left out, and the rest boot; a cart whose seal cannot be kept is refused.
func Normal(dataDir, edition string, choices Choices) (*Content, error) {
	library := mods.Library{Dir: dataDir}
	installed, unlisted := library.Mods()
	settings, unread := mods.ReadSettings(choices.Settings)
	if unread != nil {
		settings = &mods.Settings{SafeMode: true}
	}
	b := boot{dataDir: dataDir, edition: edition, entries: settings.Entries(edition, installed)}
	if choices.ReadOnly {
		b.dataDir = ""
	}
	switch {
	case settings.SafeMode:
		for _, e := range b.entries {
			e.On = false
		}
	case choices.Cart != "":
		cart, err := cartOn(library, edition, choices.Cart)
		if err != nil {
			return nil, err
		}
		if err := cart.Check(); err != nil && cart.Enforced(choices.SealBroken) {
			return nil, err
		}
		b.cart, b.entries = cart, cart.Plan(settings, installed, choices.SealBroken)
		unlisted = cmp.Or(unlisted, cart.Check())
	}
	content, err := b.run()
	if err != nil {
		return nil, err
	}
	if b.cart != nil && b.cart.Enforced(choices.SealBroken) && !choices.ReadOnly {
		translate(dataDir, content)
	}
	if warning := cmp.Or(unread, settings.Damage, unlisted); warning != nil {
		content.Warnings = append(slices.Clip(content.Warnings), warning)
	}
	content.reload = func() (*Content, error) { return Normal(dataDir, edition, choices) }
	return content, nil
}

// DisableAll loads a vanilla arena: the edition, and of the installed mods only
// those that prove to be translations. It is given none of the player's choices.
func DisableAll(dataDir, edition string) (*Content, error) {
	return verifiedTranslations(dataDir, edition, 0)
}

// CartOnly loads a cart's arena: exactly the pins that its author left on, with
// the author's options, and verified translations. It is given none of the player's choices.
func CartOnly(dataDir, edition, cartID string, sealBroken bool) (*Content, error) {
	if cartID == "" {
		return nil, refuse("cart.none_chosen")
	}
	cart, err := cartOn(mods.Library{Dir: dataDir}, edition, cartID)
	switch {
	case err != nil:
		return nil, err
	case sealBroken:
		return nil, refuse("cart.seal_broken", "cart", cart.Title)
	}
	return translatedArena(dataDir, cart)
}

// ownRules is what an arena's copy of the edition's rules and text takes.
const ownRules mods.Memory = 2 << 20

// SealedCarts loads the arena of every installed cart that may go online, and then of
// the spares. They are held at once, so they share the limit on memory: the error
// names the first that is left out for that. It gives the ids of those that are damaged too.
func SealedCarts(dataDir string) (all []*Content, damaged []string, problem error) {
	library := mods.Library{Dir: dataDir}
	ids, problem := library.CartIDs()
	var held mods.Memory
	add := func(cart *mods.Cart) (sound bool) {
		content, err := sealedArena(cart, held)
		crowdedOut := held > 0 && pastLimit(err)
		if err == nil {
			all, held = append(all, content), held+ownRules+cart.Memory+content.fold.memory
		} else if crowdedOut && problem == nil {
			problem = refuse("cart.too_many_online", "cart", cart.Title, "limit", strconv.Itoa(int(mods.MaxMemory>>20)))
		}
		return err == nil || crowdedOut || cart.Seal != mods.Sealed
	}
	for _, id := range ids {
		cart, err := library.Cart(id)
		sound := err == nil && add(cart)
		if !sound {
			damaged = append(damaged, id)
		}
	}
	for _, hash := range library.Spares() {
		if cart, found := library.Spare(hash); found {
			add(cart)
		}
	}
	translate(dataDir, all...)
	return all, damaged, problem
}

func sealedArena(cart *mods.Cart, held mods.Memory) (*Content, error) {
	if cart.Seal != mods.Sealed {
		return nil, refuse("cart.not_sealed", "cart", cart.Title, "seal", string(cart.Seal))
	}
	return shipped(cart, boot{held: held, worldless: true})
}

// Shipped loads a cart, installed or not, as its author set it up. It refuses
// one that does not load in full.
func Shipped(cart *mods.Cart) (*Content, error) { return shipped(cart, boot{}) }

func shipped(cart *mods.Cart, b boot) (*Content, error) {
	if err := cart.Check(); err != nil {
		return nil, err
	}
	b.dataDir, b.edition, b.cart, b.entries, b.asShipped = cart.Library.Dir, cart.Base, cart, cart.Shipped(), true
	content, err := b.run()
	if err != nil {
		return nil, err
	}
	if failed := content.Failed(); len(failed) > 0 {
		return nil, &mods.Within{Name: cart.Title, Err: failed[0]}
	}
	return content, nil
}

func cartOn(library mods.Library, edition, id string) (*mods.Cart, error) {
	cart, err := library.Cart(id)
	if err == nil && cart.Base != edition {
		return nil, refuse("cart.other_edition", "cart", cart.Title, "base", cart.Base, "edition", edition)
	}
	return cart, err
}
