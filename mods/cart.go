package mods

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strconv"
	"strings"

	"linklings/mods/document"
)

const (
	// CartExtension ends the name of a built cart's file.
	CartExtension = ".linkcart"
	cartFormat    = 1
	cartFile      = "cart.toml"
	maxPins       = 64
	maxCartID     = 40 // what a profile can carry
)

// Seal says how far a player may depart from a cart.
type Seal string

// The seals, loosest first.
const (
	Unsealed   Seal = "open"    // the player's mods load too
	SealedPlus Seal = "sealed+" // only the pins, which may be switched
	Sealed     Seal = "sealed"  // exactly the pins; may go online
)

// UnmarshalText accepts only seals that exist.
func (s *Seal) UnmarshalText(text []byte) error { return choose(s, text, Unsealed, SealedPlus, Sealed) }

// Colour is one that is written "#rrggbb".
type Colour color.RGBA

// UnmarshalText parses a colour.
func (c *Colour) UnmarshalText(text []byte) error {
	rgb, err := hex.DecodeString(strings.TrimPrefix(string(text), "#"))
	if err != nil || len(rgb) != 3 {
		return fmt.Errorf(`%.40q is not a colour like "#3074cc"`, text)
	}
	*c = Colour{rgb[0], rgb[1], rgb[2], 0xff}
	return nil
}

// Finish is the shine on a cart's case. The zero Finish is none.
type Finish string

// The finishes.
const (
	Gloss   Finish = "gloss"
	Sparkle Finish = "sparkle"
	Holo    Finish = "holo"
)

// UnmarshalText accepts only finishes that exist.
func (f *Finish) UnmarshalText(text []byte) error { return choose(f, text, Gloss, Sparkle, Holo) }

// Cart is a fixed set of mods on one edition, shared as one file.
type Cart struct {
	Format    int      `toml:"format"`
	ID        string   `toml:"id"`
	Title     string   `toml:"title"`
	Version   string   `toml:"version"`
	Author    string   `toml:"author"`
	Summary   string   `toml:"summary"`
	Repo      string   `toml:"repo"`  // where it comes from; only shown
	Base      string   `toml:"base"`  // the edition
	Shell     Colour   `toml:"shell"` // of its case
	Finish    Finish   `toml:"finish"`
	Seal      Seal     `toml:"seal"`
	Engine    Range    `toml:"engine"`
	Speeds    []int    `toml:"speeds"`  // the game speeds allowed; empty for all
	Options   Values   `toml:"options"` // game options, offered once
	LabelPath string   `toml:"label"`
	LoadOrder []string `toml:"load_order"`
	Pins      []Pin    `toml:"mods"` // in load order
	// Rentals are records for the loader, each with a name.
	Rentals map[string]document.Table `toml:"rentals"`

	Hash   string         `toml:"-"`
	Label  []byte         `toml:"-"` // a PNG, if it has one
	Source *document.File `toml:"-"`
	// Memory is what Source takes, which leaves that much less for the pins.
	Memory Memory `toml:"-"`
	// Library is the one that it is installed in, if any.
	Library Library `toml:"-"`
	// Spare is set if it is kept there beside an installed cart of its id.
	Spare bool `toml:"-"`
	// Err is why an installed cart cannot be read. It then has only ID and Title.
	Err error `toml:"-"`

	file cartOpener
}

// Pin is one mod of a cart, held to the exact archive that it was built with.
type Pin struct {
	Path    string `toml:"path"` // where the author keeps it, from cart.toml
	Enabled *bool  `toml:"enabled"`
	Options Values `toml:"options"`

	lock `toml:"-"`
	mod  *Mod
}

func (p Pin) shippedOn() bool { return p.Enabled == nil || *p.Enabled }

func parseCart(file *document.File) (*Cart, error) {
	if err := checkFormat(file, "format", cartFormat); err != nil {
		return nil, err
	}
	cart := &Cart{Format: 1, Seal: Sealed, Source: file}
	if err := file.Decode(cart); err != nil {
		return nil, err
	}
	check := checker{file: file}
	check.id(cart.ID, "id")
	check.text(cart.ID, 1, maxCartID, "id")
	check.that(cart.ID == strings.ToLower(cart.ID), "must be in lower case", "id")
	check.text(cart.Title, 1, 48, "title")
	check.version(cart.Version, "version")
	check.text(cart.Author, 1, 64, "author")
	check.text(cart.Summary, 0, 120, "summary")
	check.text(cart.Repo, 0, maxAddress, "repo")
	check.id(cart.Base, "base")
	check.that(cart.Shell.A != 0, "is required", "shell")
	check.that(len(cart.Pins) >= 1 && len(cart.Pins) <= maxPins, fmt.Sprintf("a cart has 1 to %d [[mods]]", maxPins), "mods")
	check.that(!slices.ContainsFunc(cart.Speeds, func(n int) bool { return n < 1 || n > 4 }), "speeds run from 1 to 4", "speeds")
	speeds := []Value{"1", "2", "3", "4"}
	settings := map[string][]Value{"text_speed": speeds, "game_speed": speeds, "animations": {"true", "false"}, "language": nil, "ruleset": nil}
	for _, name := range slices.Sorted(maps.Keys(cart.Options)) {
		values, known := settings[name]
		check.that(known, "unknown key"+document.Suggest(name, maps.Keys(settings)), "options", name)
		check.that(values == nil || slices.Contains(values, cart.Options[name]), fmt.Sprintf("must be one of %s", values), "options", name)
	}
	for i, pin := range cart.Pins {
		check.text(pin.Path, 1, 1024, "mods", strconv.Itoa(i+1), "path")
	}
	return cart, check.err
}

// arrange puts the pins, once their ids are known, in load order.
func (c *Cart) arrange() error {
	check, order := checker{file: c.Source}, c.LoadOrder
	var ids []string
	for i, pin := range c.Pins {
		check.that(!slices.Contains(ids, pin.ID), fmt.Sprintf("the mod %q is pinned twice", pin.ID), "mods", strconv.Itoa(i+1))
		ids = append(ids, pin.ID)
	}
	if order == nil {
		order = ids
	}
	check.that(slices.Equal(slices.Sorted(slices.Values(order)), slices.Sorted(slices.Values(ids))),
		fmt.Sprintf("must name each of %q once", ids), "load_order")
	slices.SortFunc(c.Pins, func(a, b Pin) int { return slices.Index(order, a.ID) - slices.Index(order, b.ID) })
	return check.err
}

// hash covers what the cart means, not how it was spelt or where its author
// keeps things. Saves and rooms hold it, so this encoding must never change.
func (c *Cart) hash() (string, error) {
	sum := sha256.New()
	put := json.NewEncoder(sum).Encode // which sorts the keys of maps
	fields := []any{c.Format, c.ID, c.Title, c.Version, c.Author, c.Summary, c.Base,
		[]int{int(c.Shell.R), int(c.Shell.G), int(c.Shell.B)}, c.Seal, c.Engine, c.Speeds, c.Options, c.Rentals}
	if c.Repo != "" || c.Finish != "" {
		fields = append(fields, c.Repo, c.Finish)
	}
	if err := put(fields); err != nil {
		return "", c.Source.Faultf(document.Path{"rentals"}, "rentals: %v", err)
	}
	for _, pin := range c.Pins {
		if err := put([]any{pin.ID, pin.Version, pin.SHA256, pin.shippedOn(), pin.Options}); err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}

// Check refuses a cart that cannot be played as it was made, naming each pin
// that is missing or altered.
func (c *Cart) Check() error {
	if c.Err != nil {
		return c.Err
	}
	var bad []string
	for _, pin := range c.Pins {
		if pin.mod.Err != nil {
			bad = append(bad, pin.ID+" "+pin.Version)
		}
	}
	switch {
	case !c.Engine.holds(GameVersion):
		return refuse("cart.needs_game", "cart", c.Title, "range", c.Engine.text, "version", GameVersion)
	case len(bad) > 0:
		return refuse("cart.bad_pins", "cart", c.Title, "pins", strings.Join(bad, ", "))
	}
	return nil
}
