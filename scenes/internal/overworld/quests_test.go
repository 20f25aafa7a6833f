package overworld_test

import (
	"os"
	"path/filepath"
	"testing"

	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/drive"
)

func TestSideQuestsAreAnnouncedAndListed(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(filepath.Join(dir, "mods", "errands"), os.DirFS("testdata/errands")))
	h, p := newGame(t, "dawn", drive.Dir(dir), drive.Pad())
	must(t, h.scene.Resume(world.State{Name: "Wren", Place: world.Place{Map: "hearthwick", X: 25, Y: 15, Facing: world.Left}}, 1))
	state := h.Adventure().State()
	h.See("2 new side quests")
	h.See("Long Acre, and 1 more")

	talk := func() {
		h.Tap(game.Confirm)
		must(t, p.Settle())
	}
	talk()
	h.See("New side quest")
	h.See("The Hoarse Crier")
	h.Player.Tick(20)
	h.Shot("quest-added")
	state.Bag["tonic"], state.Money = 3, 5000
	h.See("Side quest finished!")
	h.Player.Tick(20)
	h.Shot("quest-finished")
	h.See("Side quest updated")

	h.Tap(game.Menu)
	h.See("Visit Keeper Ansa")
	h.Shot("quests-menu")
	h.Press("QUESTS")
	h.See("Finished 1/3")
	h.See("Take the Tonics to the crier, Wren.")
	h.See("Buy three Tonics")
	h.Shot("quests")
	h.Focus("A Rainy Day")
	h.See("Put 5,000 coins by.")
	h.Shot("quests-finished")
	h.Focus("Long Acre")
	h.Shot("quests-untitled")
	h.Click("Long Acre")
	h.Until("the map opens", func() bool { return h.Offers("Barleycross") })
	h.See("Stretch your legs")
	h.Shot("quests-map")
	h.Tap(game.Back)
	h.See("Finished 1/3")
	h.Tap(game.Back)
	h.Tap(game.Back)

	talk()
	h.See("Side quest finished!")
	h.Tap(game.Menu)
	h.Press("QUESTS")
	h.See("Finished 2/3")
}

func TestTheQuestsPageIsEmptyUntilOneIsFound(t *testing.T) {
	dir := t.TempDir()
	mod := filepath.Join(dir, "mods", "errands")
	must(t, os.CopyFS(mod, os.DirFS("testdata/errands")))
	must(t, os.WriteFile(filepath.Join(mod, "data", "errands.toml"), []byte(`goals.savings = {if = "badges", done = "money>=5000"}`), 0o600))
	h, p := newGame(t, "dawn", drive.Dir(dir))
	must(t, p.Settle())
	h.Tap(game.Menu)
	h.Press("QUESTS")
	h.See("No side quests yet.")
	h.Shot("quests-none")
}
