package devmenu_test

import (
	"os"
	"path/filepath"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/loader"
	"linklings/mods"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
	"linklings/scenes/internal/overworld"
)

func TestMain(m *testing.M) { drive.Main(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const (
	yard = `[maps.yard]
tileset = "outdoors"
rows = """
TTTTTTT
T..s..T
T.....T
T.....T
TTTTTTT
"""
things.sign = {at = "s", picture = "sign"}`
	words = "map.yard = \"The Yard\"\nspecies.newt = \"Newt\"\ntalk.yard.sign = "
	newt  = `[species.newt]
types = ["water"]
base = {hp = 50, atk = 50, def = 50, spe = 50, spc = 50}
learnset = [{level = 1, move = "nip"}]`
)

// A workshop is a game with a linked mod, and a save in that mod's yard.
type workshop struct {
	*drive.Player
	t        *testing.T
	dir, mod string
	scene    *overworld.Scene
}

func newWorkshop(t *testing.T, party ...string) *workshop {
	w := &workshop{t: t, dir: t.TempDir(), mod: filepath.Join(t.TempDir(), "yard")}
	w.write("mod.toml", "id = \"yard\"\nname = \"Yard\"\nversion = \"1.0.0\"")
	w.write("data/yard.toml", yard)
	w.write("data/newt.toml", newt)
	w.write("text/en/yard.toml", words+`"Before"`)
	w.link()
	content, err := loader.Normal(w.dir, "dawn", loader.Choices{})
	must(t, err)
	must(t, content.LinkedFailure())
	place := world.Place{Map: "yard", X: 3, Y: 2, Facing: world.Up}
	state := world.State{Name: "Wren", Place: place, Rest: place}
	for _, species := range party {
		c, err := content.Rules.NewCreature(species, 40, battle.DVs{})
		must(t, err)
		c.ID = species
		state.Add(c)
	}
	store, err := saves.Open(w.dir)
	must(t, err)
	slot, err := store.NewSlot(saves.Shelf{Edition: "dawn"}, 1, state)
	must(t, err)
	slot.Save.Mods = app.ModVersions(content)
	must(t, slot.Write())
	slot.Close()
	return w
}

func (w *workshop) link() {
	archive, err := mods.Open(mods.Split(w.mod))
	must(w.t, err)
	must(w.t, mods.Library{Dir: w.dir}.Link(archive, w.mod))
}

func (w *workshop) write(name, text string) {
	path := filepath.Join(w.mod, name)
	must(w.t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(w.t, os.WriteFile(path, []byte(text), 0o600))
}

func (w *workshop) launch(options ...drive.Option) {
	hurried := drive.Options(func(o *saves.Options) { o.GameSpeed, o.TextSpeed, o.Animations = 4, saves.MaxTextSpeed, false })
	w.Player = drive.Start(w.t, launcher.New, append(options, hurried, drive.Dir(w.dir), drive.Window(960, 540))...)
}

func (w *workshop) play(options ...drive.Option) {
	w.launch(options...)
	w.Press("1. Wren")
	w.untilFree()
}

// untilFree fights and answers everything until the player can walk.
func (w *workshop) untilFree() {
	w.Until("the player is free", func() bool {
		scene, onMap := w.Screen().Top.(*overworld.Scene)
		switch {
		case w.InBattle():
			w.Fight()
		case !onMap || scene.Adventure() == nil:
		case scene.Adventure().Prompt() != nil:
			w.Tap(game.Confirm)
		default:
			w.scene = scene
			return scene.Adventure().Free()
		}
		return false
	})
}

func (w *workshop) state() *world.State { return w.scene.Adventure().State() }

func (w *workshop) saveAndQuit() {
	w.Tap(game.Menu)
	w.Press(w.T("world.menu.quit"))
	w.Press(w.T("world.menu.save_quit"))
	w.See("1. Wren")
}
