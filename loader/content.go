// Package loader turns an edition, a mode and mods into frozen content.
package loader

import (
	"image"

	"linklings/battle"
	"linklings/mods"
)

// Content is all that a game is played with. Nothing may write to it, as parts
// of it are shared between boots and between goroutines.
type Content struct {
	Edition string
	Rentals []battle.Rental // by id

	// Cart is the cart that was booted, if any.
	Cart *mods.Cart
	// Mods is every mod that the boot considered, with its state, in the order
	// that was asked for. Loaded is those in use, in the order that they loaded.
	Mods, Loaded []*mods.Entry
	// Contests is the fields that more than one mod wrote.
	Contests []Contest
	// Warnings is what went wrong without stopping the boot or any mod.
	Warnings []error

	fold *fold
	data *decoded
}

// Picture returns the named picture, which the caller must not change.
func (c *Content) Picture(name string) (*image.RGBA, bool) { return c.fold.picture(name) }

// Music finds a piece of music by the name of its file, less folder and extension.
func (c *Content) Music(name string) (Music, bool) {
	music, ok := c.fold.music[name]
	return music, ok
}
