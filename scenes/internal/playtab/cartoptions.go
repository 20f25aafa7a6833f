package playtab

import (
	"reflect"
	"strconv"

	"linklings/game"
	"linklings/mods"
	"linklings/saves"
)

// offerCartOptions asks whether to take the settings that a cart suggests.
func (t *Tab) offerCartOptions(f *game.Frame, cart *mods.Cart) {
	change := func(o *saves.Options) { suggest(o, cart) }
	if reflect.DeepEqual(t.app.Options.With(change), t.app.Options) {
		return
	}
	f.Push(game.Ask(f.T("play.cart_options", "title", cart.Title), f.T("play.use_them"), func(f *game.Frame) {
		t.app.SetOptions(change)
	}))
}

// suggest applies a cart's options. A cart may speak of pace and rules, but
// not of the player's controls, screen, ears or eyes.
func suggest(o *saves.Options, cart *mods.Cart) {
	for name, value := range cart.Options {
		number, _ := strconv.Atoi(string(value)) // the options bring it into range
		switch name {
		case "text_speed":
			o.TextSpeed = number
		case "game_speed":
			o.GameSpeed = number
		case "animations":
			o.Animations = value != "false"
		case "language":
			o.Language = string(value)
		case "ruleset":
			o.SetRuleset(cart.Base, string(value))
		}
	}
}
