package modtab_test

import (
	"os"
	"path/filepath"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
	"linklings/scenes/internal/overworld"
)

// A yard whose one sign, ahead of the player, starts a battle.
const yard = `[maps.yard]
tileset = "outdoors"
rows = """
.s.
...
"""
things.sign = {at = "s", picture = "sign", talk = "wild spoolip 2"}`

func inYard(t *testing.T, dir string) *drive.Player {
	install(t, dir, "yard", "", "data/yard.toml", yard, "text/en/yard.toml", `map.yard = "The Yard"`)
	return playFrom(t, dir, world.Place{Map: "yard", X: 1, Y: 1, Facing: world.Up})
}

func playFrom(t *testing.T, dir string, place world.Place, options ...drive.Option) *drive.Player {
	content, err := loader.Normal(dir, "dawn", loader.Choices{})
	must(t, err)
	kindlet, err := content.Rules.NewCreature("kindlet", 40, battle.DVs{})
	must(t, err)
	kindlet.ID, kindlet.Moves = "one", []battle.KnownMove{{ID: "singe", PP: 9}}
	store, err := saves.Open(dir)
	must(t, err)
	slot, err := store.NewSlot(saves.Shelf{Edition: "dawn"}, 1, world.State{Name: "Wren", Party: []battle.Creature{kindlet}, Place: place, Rest: place})
	must(t, err)
	for _, mod := range content.Loaded {
		slot.Save.Mods = append(slot.Save.Mods, saves.ModVersion{ID: mod.ID, Version: mod.Version})
	}
	must(t, slot.Write())
	slot.Close()

	p := drive.Start(t, launcher.New, append(options, drive.Dir(dir))...)
	p.Press("1. Wren")
	untilFree(p)
	return p
}

// untilFree answers everything until the player can walk.
func untilFree(p *drive.Player) (state *world.State) {
	p.Until("the player is free", func() bool {
		if scene, ok := p.Screen().Top.(*overworld.Scene); ok && scene.Adventure() != nil && scene.Adventure().Free() {
			state = scene.Adventure().State()
		} else if p.Screen().Settled && !p.Offers("1. Wren") {
			p.Tap(game.Confirm)
		}
		return state != nil
	})
	return state
}

func TestScriptThatThrowsInBattleIsNamedAndTheGameGoesOn(t *testing.T) {
	dir := t.TempDir()
	const counts = `mod.on("battle", function(e) if e.kind == "move" and e.mine then mod.set("last", e.move)` + "\n"
	for _, id := range []string{"a", "b", "y", "z"} {
		install(t, dir, id, `entry = "main.lua"`, "main.lua", counts+"end end)")
	}
	install(t, dir, "culprit", `entry = "main.lua"`, "main.lua", counts+`error("too hot") end end)`)
	p := inYard(t, dir)
	p.Until("the failure is told", func() bool {
		if p.Sees("Mod culprit has stopped. main.lua:2: too hot") {
			return true
		}
		p.Tap(game.Confirm)
		return false
	})
	p.Shot("mods-stopped")
	state := untilFree(p)
	// One blow wins, but Dawn lets any miss now and then.
	if state.ModData["culprit"] != nil || state.ModData["z"]["last"] != "singe" || state.Party[0].Moves[0].PP > 8 || state.Flags["_won"] != 1 {
		t.Errorf("the state is %+v", state)
	}

	p.Tap(game.Menu)
	p.Press(p.T("world.menu.quit"))
	p.Press(p.T("world.menu.save_quit"))
	p.See("1. Wren")
	p.Tap(game.NextTab, game.NextTab, game.NextTab)
	p.Press("[culprit]")
	p.See("Stopped during play. main.lua:2: too hot")
}

func TestOneKeyReloadsModsInPlace(t *testing.T) {
	dir := t.TempDir()
	sign := func(words string) {
		install(t, dir, "zz", `dependencies = ["yard"]`, "data/x.toml", `patch.maps.yard.things.sign.talk = "say sign"`, "text/en/x.toml", "talk.yard.sign = "+words)
	}
	sign(`"Before"`)
	p := inYard(t, dir)
	sign(`"After`)
	p.Tap(game.Reload)
	p.See("text/en/x.toml:1:")
	untilFree(p)
	sign(`"After"`)
	p.Tap(game.Reload)
	p.See("Mods reloaded.")
	p.Tap(game.Confirm)
	p.See("After")
}

func TestExampleCreatureIsMetInItsGladeInSpanish(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"quoit", "spanish"} {
		must(t, os.CopyFS(filepath.Join(dir, "mods", name), os.DirFS(filepath.Join(examples, name))))
	}
	install(t, dir, "sure", `dependencies = ["quoit"]`, "data/x.toml", `patch.maps.quoit_glade.wild.grass = ["quoit 5 1"]`)
	p := playFrom(t, dir, world.Place{Map: "hearthwick", X: 12, Y: 17, Facing: world.Down}, drive.Options(func(o *saves.Options) { o.Language = "es" }))
	state := untilFree(p)
	p.Hold(game.Down, func() bool { return state.Place.Map == "quoit_glade" && state.Place.Y >= 3 })
	p.Shot("mods-glade")
	met := func() bool { return p.Sees("Quoit salvaje") }
	p.Until("a Quoit is met", func() bool {
		p.Hold(game.Right, func() bool { return met() || state.Place.X >= 13 })
		p.Hold(game.Left, func() bool { return met() || state.Place.X <= 11 })
		return met()
	})
	p.Press("LUCHAR")
	p.See("Chamusquina")
	p.Shot("mods-spanish")
}
