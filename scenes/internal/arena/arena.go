// Package arena boots the game that an online room is played in: an edition
// with every mod off, or one sealed cart. It is handed no option of the
// player's, so it can neither read nor change their mod settings.
package arena

import (
	"errors"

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

// Installed is every arena that this game can boot: the editions, then the sealed carts.
type Installed []*loader.Content

// Survey loads every arena, which is too slow for a frame. A cart that may not
// go online is left out.
func Survey(dataDir string) (Installed, error) {
	var all Installed
	for _, edition := range assets.Editions() {
		content, err := loader.DisableAll(dataDir, edition)
		if err != nil {
			return nil, err
		}
		all = append(all, content)
	}
	carts, err := loader.SealedCarts(dataDir)
	return append(all, carts...), err
}

// Find returns the arena that a profile describes, or else says what differs.
func (all Installed) Find(wanted battle.Profile) (*loader.Content, error) {
	for _, content := range all {
		if check(content, wanted) == nil && content.Edition == wanted.Edition {
			return content, nil
		}
	}
	for _, content := range all {
		if content.Edition == wanted.Edition && content.Profile().Cart.ID == wanted.Cart.ID {
			if err := check(content, wanted); err != nil {
				return nil, err
			}
			return content, nil
		}
	}
	if wanted.Kind == battle.KindCart {
		return nil, mismatch("cart")
	}
	return nil, mismatch("version")
}

func check(content *loader.Content, wanted battle.Profile) error {
	if err := wanted.Rule.Check(); err != nil {
		return err
	}
	ours := content.Profile()
	if _, known := content.Rules.Ruleset(wanted.Ruleset); known {
		ours.Ruleset = wanted.Ruleset // the host deals it
	}
	field := ours.Diff(wanted)
	if field != "" && field != "engineVersion" && ours.Cart != wanted.Cart {
		field = "cart.hash" // the cause of any other difference, and one that a file mends
	}
	if field != "" {
		return mismatch(field)
	}
	return nil
}

// A mismatch names the field of a profile that differs.
type mismatch string

func (m mismatch) Error() string { return "the arena differs in " + string(m) }

func (m mismatch) Message() (key string, args []string) {
	return "online.differs." + string(m), nil
}

// NeedsCart reports whether err is a difference that installing a cart would mend.
func NeedsCart(err error) bool {
	m, ok := errors.AsType[mismatch](err)
	return ok && (m == "cart" || m == "cart.hash")
}
