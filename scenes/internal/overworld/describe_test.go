package overworld_test

import (
	"strings"
	"testing"

	"linklings/game"
)

// reads waits for a text that may be broken over lines.
func (h *hands) reads(text string) {
	h.Until(text+" can be read", func() bool { return strings.Contains(strings.Join(h.Screen().Texts, " "), text) })
}

func TestTheMenusSayWhatThingsDo(t *testing.T) {
	h, p, _ := inYard(t, "dusk")
	state := h.Adventure().State()
	state.Bag["scroll_hoarfrost"], state.Bag["dew_ring"], state.Bag["lucky_knot"] = 1, 1, 1
	state.Party[0].Item, state.Party[0].Status = "snack_pouch", "brn"
	state.Party[0].Moves[0].ID = "singe"

	approach(t, h, p, "yard.clerk")
	h.Focus("Rally Root")
	h.reads("with 50% of its HP.")
	h.closeMenus()

	h.menu("world.menu.bag")
	h.Focus("Tonic")
	h.reads("Restores 25 HP.")
	h.Tap(game.Right, game.Right)
	h.Focus("Lucky Knot")
	h.reads("with 1 HP, 1 time in 8.")
	h.Focus("Dew Ring")
	h.reads("A ring of dew that never dries. Evolves Dollikin or Morelet.")
	h.Tap(game.Right)
	h.Focus("Yard Pass")
	h.reads("It opens everything in the yard.")
	h.Focus("Frost Scroll")
	h.reads("Frost · Special")
	h.reads("Freezes 1 time in 13.")
	h.Shot("world-scroll")
	h.closeMenus()

	h.menu("world.menu.party")
	h.Press("1 Kindlet")
	h.Press("Summary")
	h.Tap(game.Right)
	h.reads("Fire · Special")
	h.reads("Burns 1 time in 10.")
	h.Shot("world-summary-move")
	h.Tap(game.Right)
	h.reads("regains 1/16")
	h.Shot("world-summary-item")
	h.reads("halved")
	h.closeMenus()

	h.menu("world.menu.handbook")
	h.See("Handbook · Linklings Dusk")
}
