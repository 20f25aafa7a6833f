// Package arena boots the game that an online room is played in: an edition
// with every mod off, or one sealed cart. It is handed no option of the
// player's, so it can neither read nor change their mod settings.
package arena

import (
	"cmp"
	"errors"
	"slices"

	"linklings/assets"
	"linklings/battle"
	"linklings/loader"
)

func load(dataDir string, profile battle.Profile) (*loader.Content, error) {
	if profile.Cart.ID == "" {
		return loader.DisableAll(dataDir, profile.Edition)
	}
	return loader.CartNamed(dataDir, profile)
}

// Installed is what this game can play online.
type Installed struct {
	// Arenas are the editions, then the sealed carts.
	Arenas []*loader.Content
	// Damaged has the ids of installed carts that could not be booted.
	Damaged []string
}

// Survey loads every arena, which is too slow for a frame. A cart that may not
// go online is left out.
func Survey(dataDir string) (Installed, error) {
	var arenas []*loader.Content
	for _, edition := range assets.Editions() {
		content, err := loader.DisableAll(dataDir, edition)
		if err != nil {
			return Installed{}, err
		}
		arenas = append(arenas, content)
	}
	carts, damaged, err := loader.SealedCarts(dataDir)
	return Installed{append(arenas, carts...), damaged}, err
}

// Find returns the arena that a profile describes, or else says how the nearest differs.
func (all Installed) Find(wanted battle.Profile) (*loader.Content, error) {
	var nearest, inEdition error
	for _, installed := range all.Arenas {
		content := installed.For(wanted)
		ours := content.Profile()
		err := check(content, wanted)
		switch {
		case err == nil:
			return content, nil
		case ours.Kind == battle.KindCart && ours.Cart.Hash == wanted.Cart.Hash:
			return nil, err
		case ours.Kind == battle.KindCart && wanted.Kind == battle.KindCart && ours.Cart.ID == wanted.Cart.ID:
			nearest = cmp.Or(nearest, err)
		case ours.Kind == battle.KindVanilla && ours.Edition == wanted.Edition:
			inEdition = err
		}
	}
	difference, _ := errors.AsType[battle.Difference](inEdition)
	switch {
	case inEdition == nil:
		return nil, battle.Difference{Cause: battle.MissingEdition, Theirs: wanted.Edition}
	case difference.Cause == battle.CartNotInPlay && slices.Contains(all.Damaged, wanted.Cart.ID):
		return nil, battle.Difference{Cause: battle.DamagedCart, Theirs: difference.Theirs}
	case nearest == nil && difference.Cause == battle.CartNotInPlay:
		return nil, battle.Difference{Cause: battle.MissingCart, Theirs: difference.Theirs}
	}
	return nil, cmp.Or(nearest, inEdition)
}

func check(content *loader.Content, wanted battle.Profile) error {
	if err := wanted.Rule.Check(); err != nil {
		return err
	}
	return content.Rules.CheckHost(content.Profile(), wanted)
}

// NeedsCart reports whether err is a difference that getting a cart would mend.
func NeedsCart(err error) bool {
	difference, ok := errors.AsType[battle.Difference](err)
	return ok && difference.NeedsCart()
}
