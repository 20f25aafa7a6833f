// Package loader turns an edition, a mode and mods into frozen content.
package loader

import (
	"encoding/json"
	"image"
	"slices"

	"linklings/assets/animation"
	"linklings/assets/manner"
	"linklings/battle"
	"linklings/game/world"
	"linklings/mods"
)

// Content is all that a game is played with. Nothing may write to it, as parts
// of it are shared between boots and between goroutines.
type Content struct {
	Edition string
	Rules   *battle.Rules
	Rentals []battle.Rental // by id
	// Hooks runs the mods' scripts, and is nil if there are none. Unlike the rest,
	// it belongs to one adventure and one goroutine.
	Hooks world.Hooks

	// Cart is the cart that was booted, if any.
	Cart *cart
	// Mods is every mod that the boot considered, with its state, in the order
	// that was asked for. Loaded is those in use, in the order that they loaded.
	Mods, Loaded []*modEntry
	// Contests is where mods collide.
	Contests []Contest
	// Warnings is what went wrong without stopping the boot or any mod.
	Warnings []error

	// Stopped grows as scripts fail during play, on the goroutine of Hooks.
	Stopped []Stop

	layers []*layer // over the edition
	fold   *fold
	data   *decoded
	reload func() (*Content, error)

	underlay *underlay // of a sealed cart

	world func() *region // see World; without it, compiling links no region, which is most of a boot

	releasedRules func() *battle.Rules // see AsReleased

	randomLevels map[string]int
	manners      map[string]manner.Manner
	animations   map[string]func() *animation.Animation // since a baked one is read when it is first played
}

// World gives the adventure's region, or nil in a cart's arena. With no mods it is
// linked when it is first asked for, which is too slow for a frame.
func (c *Content) World() *region {
	if c.world == nil {
		return nil
	}
	return c.world()
}

// Stop is a mod whose script was stopped, and why. Its records stay in play.
type Stop struct {
	Mod *modEntry
	Err error
}

// Profile identifies the arena that the content makes, under its default ruleset.
func (c *Content) Profile() battle.Profile {
	profile := c.Rules.Profile(c.Edition)
	if c.Cart != nil {
		profile.Kind, profile.Cart = battle.KindCart, battle.CartPin{ID: c.Cart.ID, Version: c.Cart.Version, Hash: c.Cart.Hash}
	}
	return profile
}

// AsReleased gives the content with its rules as release 1.0.0 had them, before
// the edition gained records, or else as it is.
func (c *Content) AsReleased() *Content {
	if c.releasedRules == nil || c.releasedRules() == nil {
		return c
	}
	released := *c
	released.Rules = c.releasedRules()
	released.Rentals = slices.DeleteFunc(slices.Clone(c.Rentals), func(rental battle.Rental) bool {
		_, err := released.Rules.Rent(rental)
		return err != nil
	})
	return &released
}

// For is AsReleased for a replay or a tournament that began on those rules. For any other it is c.
func (c *Content) For(profile battle.Profile) *Content {
	if profile.Edition != c.Edition || profile.Fingerprint == c.Rules.Fingerprint() {
		return c
	}
	if released := c.AsReleased(); released.Rules.Fingerprint() == profile.Fingerprint {
		return released
	}
	return c
}

// InBag reports whether the adventure has an item.
func (c *Content) InBag(item string) bool {
	_, ok := c.data.world.Items[item]
	return ok
}

// Dealer prepares to deal random teams. It is too slow for a frame.
func (c *Content) Dealer() *battle.Dealer { return c.Rules.Dealer(c.randomLevels) }

// Picture returns the named picture, which the caller must not change.
func (c *Content) Picture(name string) (*image.RGBA, bool) {
	if _, own := c.fold.pictures[name]; !own && c.underlay != nil {
		return c.underlay.translated.Picture(name)
	}
	return c.fold.picture(name)
}

// Music finds a piece of music by the name of its file, less folder and extension.
func (c *Content) Music(name string) (Music, bool) {
	music, ok := c.fold.music[name]
	return music, ok
}

// Choices are what a player has chosen for a normal boot.
type Choices struct {
	Settings   json.RawMessage // as mods.Settings encodes them
	Cart       string          // the id of an installed cart, if any
	SealBroken bool            // on the slot to be played
	ReadOnly   bool            // so no cache of pictures is kept
}

func refuse(key string, args ...string) error { return &mods.Refusal{Key: key, Args: args} }

// tried is the layer of the mod on trial, which loads after all that it needs.
func (c *Content) tried() *layer { return c.layers[len(c.layers)-1] }
