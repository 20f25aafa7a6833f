package club

import (
	"encoding/json"
	"strings"

	"linklings/link"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/trade"
)

// noSave is the slot of a player who comes only to battle.
const noSave = 0

// An entrant is a player who comes to the club from the launcher, with an edition
// or a cart, and perhaps a save to trade from.
type entrant struct {
	shelf      saves.Shelf
	slot       int
	saveID     string
	player     trainer // the save's
	sealBroken bool
}

func savedEntrants(store *saves.Store, shelf saves.Shelf) []entrant {
	var entrants []entrant
	slots, _ := store.Slots(shelf) // the PLAY tab tells of what cannot be read
	for _, slot := range slots {
		if slot.Err == nil && len(slot.Save.State.Party) > 0 {
			entrants = append(entrants, entrant{shelf, slot.Number, slot.Save.ID, trainerOf(&slot.Save.State), slot.Save.SealBroken})
		}
	}
	return entrants
}

// open loads the game with the player's mods, as an adventure would, and locks the save.
func (e entrant) open(store *saves.Store, settings json.RawMessage) (trade.Seat, error) {
	content, err := loader.Normal(store.Dir(), e.shelf.Edition, loader.Choices{Settings: settings, Cart: e.shelf.Cart, SealBroken: e.sealBroken})
	if err == nil && e.shelf.Cart != "" && content.Cart == nil {
		err = &link.Refusal{Key: "play.safe_mode"}
	}
	if err != nil || e.slot == noSave {
		return trade.Seat{Content: content}, err
	}
	slot, err := store.OpenSlot(e.shelf, e.slot)
	if err != nil {
		return trade.Seat{}, err
	}
	// A trade writes the save, and only the PLAY tab asks before setting part of one aside.
	away, back := slot.Save.Fit(app.Known(content))
	if !away.Empty() || !back.Empty() {
		slot.Close()
		return trade.Seat{}, &link.Refusal{Key: "club.tab.mods_changed"}
	}
	return trade.Seat{Content: content, Slot: slot}, nil
}

// keeperOf gives where a guest's seat is kept: with their save, or else with the edition or cart.
func keeperOf(store *saves.Store, shelf saves.Shelf, saveID string) link.Keeper {
	if saveID == "" {
		return store.Match(strings.TrimSpace("lan without a save on " + shelf.Edition + " " + shelf.Cart))
	}
	return store.Match("lan " + saveID)
}
