package overworld_test

import (
	"os"
	"path/filepath"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/drive"
)

func TestTheCatalogueHintsAtPlacesHoursAndEvolutions(t *testing.T) {
	h, _, _ := inYard(t, "dusk")
	state := h.Adventure().State()
	state.Seen["lorilume"], state.Seen["nautik"], state.Seen["glimmite"] = true, true, true
	state.Flags["been:clover_way"], state.Flags["been:long_acre"] = 1, 1
	h.Tap(game.Menu)
	h.Press("CATALOGUE")
	for _, c := range []struct {
		species string
		hints   []string
	}{
		{"Kindlet", []string{"at level 16", "Somewhere new"}},
		{"Nautik", []string{"as it grows", "By rod"}},
		{"Lorilume", []string{"when it is happy", "By night", "More by night"}},
		{"Glimmite", []string{"only in the other edition"}},
	} {
		h.Press(c.species)
		for _, hint := range c.hints {
			h.See(hint)
		}
		h.Shot("world-hints-" + c.species)
		h.Tap(game.Back)
	}
}

const nurseryThings = `
[patch.maps.yard.things]
nan = { at = "7,4", look = "gardener", name = "nursery_keeper", talk = "nursery" }
`

func TestAnEggIsLaidAndHatchesOnScreen(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(filepath.Join(dir, "mods", "yard"), os.DirFS("testdata/yard")))
	must(t, os.WriteFile(filepath.Join(dir, "mods", "yard", "data", "z.toml"), []byte(nurseryThings), 0o600))
	h, p := newGame(t, "dusk", drive.Dir(dir))
	must(t, p.Settle())
	state := h.Adventure().State()
	for species, attack := range map[string]int{"grovaram": 0, "ringmorel": battle.MaxDV} {
		parent, err := p.Rules.NewCreature(species, 40, battle.DVs{Atk: attack})
		must(t, err)
		parent.ID = species
		p.Rules.Teach(&parent, "poppy_dust", 0)
		state.Nursery.Left = append(state.Nursery.Left, parent)
	}
	state.Nursery.Steps = 1000
	talkUntil := func(what string, there func() bool) {
		h.Until(what, func() bool {
			if !there() && len(h.Screen().Controls) == 0 {
				h.Tap(game.Confirm)
			}
			return there()
		})
	}
	approach(t, h, p, "yard.nan")
	talkUntil("the egg is handed over", func() bool { return h.Sees("It is warm") })
	h.Shot("world-egg")
	talkUntil("the keeper asks", func() bool { return h.Offers("Goodbye") })
	h.Shot("world-nursery")
	h.Press("Goodbye")
	must(t, p.Settle())
	state.Nursery.Eggs[0].Steps = 1000
	h.Tap(game.Menu)
	h.Press("PARTY")
	h.Shot("world-party-egg")
	h.closeMenus()

	h.Hold(game.Down, func() bool { return !h.Adventure().Free() })
	h.See(h.T("nursery.stirs"))
	h.Player.Tick(150)
	h.Shot("world-hatching")
	h.See("Frondle hatched")
	h.Shot("world-hatching-burst")
	h.Player.Tick(60)
	h.Shot("world-hatched")
	talkUntil("the scene ends", func() bool { return h.Adventure().Prompt().Kind != world.Hatch })
	must(t, p.Settle())
	if young := state.Party[1]; young.Species != "frondle" || young.Moves[len(young.Moves)-1].ID != "poppy_dust" {
		t.Errorf("hatched %+v", young)
	}
}
