package playtab_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"linklings/game"
	"linklings/game/world"
	"linklings/loader"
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

func dawn() saves.Shelf { return saves.Shelf{Edition: "dawn"} }

func newStore(t *testing.T) *saves.Store {
	store, err := saves.Open(t.TempDir())
	must(t, err)
	return store
}

// adventure stores a game with 1 coin and saves it again with 2.
func adventure(t *testing.T, store *saves.Store, shelf saves.Shelf, name string, party int) {
	content, err := loader.Edition(shelf.Edition)
	must(t, err)
	state := world.State{Name: name, Money: 1}
	_, err = content.World().Play(&state, world.Setup{})
	must(t, err)
	state.Money, state.Ticks, state.Badges = 1, 95*60*world.TicksPerSecond, []string{"a", "b"}
	for i, c := range content.Rules.RandomTeam(party, party, 20) {
		c.ID = name + string(rune('a'+i))
		state.Add(c)
	}
	number, err := store.FreeSlot(shelf)
	must(t, err)
	slot, err := store.NewSlot(shelf, number, state)
	must(t, err)
	defer slot.Close()
	slot.Save.State.Money = 2
	must(t, slot.Write())
}

func start(t *testing.T, store *saves.Store, options ...drive.Option) *drive.Player {
	return drive.Start(t, launcher.New, append(options, drive.Dir(store.Dir()), drive.Pad(), drive.Window(640, 480))...)
}

func slots(t *testing.T, store *saves.Store, shelf saves.Shelf) []saves.SlotInfo {
	list, err := store.Slots(shelf)
	must(t, err)
	return list
}

// playing waits for the adventure, and returns its state.
func playing(p *drive.Player) *world.State {
	var scene *overworld.Scene
	p.Until("the adventure is on screen", func() bool {
		if scene, _ = p.Screen().Top.(*overworld.Scene); scene == nil {
			return false
		}
		return scene.Adventure() != nil
	})
	return scene.Adventure().State()
}

// shots looks at the screen in the largest window and the smallest.
func shots(p *drive.Player, name string) {
	p.Resize(1920, 1080)
	p.Shot("play-" + name + "-large")
	p.Resize(640, 480)
	p.Shot("play-" + name + "-small")
}

func TestANewGameStartsInTheChosenEdition(t *testing.T) {
	store := newStore(t)
	p := start(t, store)
	shots(p, "first")
	p.Press("Game")
	p.Fill("New game", "")
	p.See("Everyone needs a name.")
	p.Type("Wren")
	p.Press("Look 1")
	p.Press(p.T("difficulty.begin"))
	if name := playing(p).Name; name != "Wren" || len(slots(t, store, saves.Shelf{Edition: "dusk"})) != 1 || len(slots(t, store, dawn())) != 0 {
		t.Errorf("%s is playing, and should have the one slot of dusk", name)
	}
}

func TestOnePressContinuesTheLatestSaveAndLocksIt(t *testing.T) {
	store := newStore(t)
	adventure(t, store, dawn(), "Wren", 6)
	adventure(t, store, dawn(), "Moss", 2)
	p := start(t, store)
	p.See("★ 2 · 1h 35m")
	shots(p, "slots")
	if p.Tap(game.Confirm); playing(p).Name != "Moss" {
		t.Error("the older save was continued")
	}
	second := start(t, store)
	second.Press("2. Moss")
	second.See("open in another copy")
}

func TestTheCommandLineGoesStraightToASlot(t *testing.T) {
	store := newStore(t)
	adventure(t, store, saves.Shelf{Edition: "dusk"}, "Wren", 1)
	if p := start(t, store, drive.Flags(app.Flags{Edition: "dusk", Slot: 1})); playing(p).Name != "Wren" {
		t.Error("another save was opened")
	}
	p := start(t, store, drive.Flags(app.Flags{Edition: "dawn", Slot: 7}))
	p.Type("Ivy")
	p.Press("Look 1")
	p.Press(p.T("difficulty.begin"))
	if got := slots(t, store, dawn()); len(got) != 1 || got[0].Number != 7 {
		t.Errorf("the slots are %+v", got)
	}
}

func TestASlotIsRenamedExportedDeletedAndImported(t *testing.T) {
	store := newStore(t)
	adventure(t, store, dawn(), "Wren", 3)
	p := start(t, store)
	p.Press("More for slot 1")
	shots(p, "menu")
	p.Fill("Rename", "Main")
	for _, label := range []string{"More for slot 1", "Export", "Copy path", "OK", "More for slot 1", "Delete", "Delete"} {
		p.Press(label)
	}
	if len(slots(t, store, dawn())) != 0 {
		t.Fatal("the slot is still there")
	}
	p.Press("Game")
	p.Press("Import a save")
	shots(p, "import")
	p.Press("linklings-dawn-Main.linksave")
	p.See("1. Main")

	file, err := os.ReadFile(p.Clipboard)
	must(t, err)
	p.Drop(fstest.MapFS{"again.LINKSAVE": {Data: file}})
	p.Press("Replace")
	if got := slots(t, store, dawn()); len(got) != 1 || got[0].Save.State.Name != "Wren" || len(got[0].Save.State.Party) != 3 {
		t.Errorf("the slots are %+v", got)
	}
}

func TestF16ADamagedSlotAndDamagedOptionsLoseNoAdventure(t *testing.T) {
	store := newStore(t)
	adventure(t, store, dawn(), "Wren", 4)
	must(t, os.Truncate(filepath.Join(store.Dir(), "slots", "dawn", "1.save"), 100))
	must(t, os.WriteFile(filepath.Join(store.Dir(), "options.json"), []byte("{"), 0o600))
	p := start(t, store)
	p.See("options.json could not be used")
	p.Press("OK")
	p.See("This save is damaged")
	shots(p, "damaged")
	p.Press("1. Wren")
	shots(p, "backups")
	p.Press("Backup of")
	p.Press("Restore")
	p.Press("1. Wren")
	if state := playing(p); state.Money != 1 || len(state.Party) != 4 {
		t.Errorf("the state is %+v", state)
	}
}

func TestThePlayerIsToldOfANewerSaveAndOfAKilledWrite(t *testing.T) {
	store := newStore(t)
	adventure(t, store, dawn(), "Wren", 1)
	adventure(t, store, dawn(), "Moss", 1)
	folder := filepath.Join(store.Dir(), "slots", "dawn")
	file, err := os.ReadFile(filepath.Join(folder, "1.save"))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(folder, "1.save"), []byte(strings.Replace(string(file), `"version":2`, `"version":9`, 1)), 0o600))
	must(t, os.WriteFile(filepath.Join(folder, "2.save.123.tmp"), file[:50], 0o600))
	p := start(t, store)
	p.Resize(1280, 720)
	p.See("comes from a newer Linklings")
	p.See("The game stopped while saving")
	p.Shot("play-faults")
}

func TestConfirmAloneBeginsANewGameOnNormal(t *testing.T) {
	p := start(t, newStore(t))
	p.Fill("New game", "Wren")
	p.Press("Look 1")
	p.See("Challenge mode")
	p.Tick(2)
	p.Tap(game.Confirm)
	if state := playing(p); state.Difficulty != world.Normal || state.ChallengeMode.On {
		t.Errorf("it began on %q, with %+v", state.Difficulty, state.ChallengeMode)
	}
}
