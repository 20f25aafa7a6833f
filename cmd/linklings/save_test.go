package main

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"linklings/game/world"
	"linklings/saves"
)

// contents gives every file and folder under dir.
func contents(t *testing.T, dir string) map[string]string {
	all := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path) // a folder has none
		all[path] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func checkSave(t *testing.T, dataDir, file string) (state world.State, _ error) {
	printed, err := runCommand(t, "--data-dir", dataDir, "save", "check", file)
	if printed != "" && json.Unmarshal([]byte(printed), &state) != nil {
		t.Fatalf("%s: printed %q", file, printed)
	}
	return state, worded(err)
}

func TestSaveCheckContinuesEveryReleasedSaveAndWritesNothing(t *testing.T) {
	type progress struct {
		leader string
		badges int
	}
	for player, want := range map[string]map[string]progress{
		"wren": {
			"slots/dawn/1.save": {"frondle", 0}, "slots/dawn/2.save": {"cindercoil", 1}, "slots/dawn/3.save": {"maelodon", 4},
			"slots/dusk/1.save": {"frondle", 0}, "slots/dusk/2.save": {"skeinmunk", 1}, "slots/dusk/3.save": {"maelodon", 4},
			"exports/linklings-dusk-Wren.linksave": {"skeinmunk", 1}, // exported before its leader was traded
		},
		"robin": {
			"slots/dawn/1.save": {"tendrel", 1}, "slots/dusk/1.save": {"tendrel", 1},
			"slots/dusk/2.save": {"kindlet", 0}, "slots/dusk+pond-cup/1.save": {"sploop", 0},
		},
	} {
		dir := released(t, player)
		if err := os.RemoveAll(filepath.Join(dir, "cache")); err != nil {
			t.Fatal(err)
		}
		before := contents(t, dir)
		for file, want := range want {
			state, err := checkSave(t, dir, filepath.Join(dir, file))
			if err != nil || state.Party[0].Species != want.leader || len(state.Badges) != want.badges {
				t.Errorf("%s's %s: %v, with %+v", player, file, err, state)
			}
		}
		if !maps.Equal(before, contents(t, dir)) {
			t.Errorf("%s's folder was written to", player)
		}
	}
}

func TestSaveCheckFailsOnWhatCannotBeContinuedWhole(t *testing.T) {
	robin, absent := released(t, "robin"), filepath.Join(t.TempDir(), "absent")
	for file, want := range map[string]string{
		"slots/dusk+pond-cup/1.save": "pond-cup",
		"slots/dusk/9.save":          "9.save",
		"options.json":               "options.json",
		"mods/quoit.zip":             "damaged",
	} {
		if _, err := checkSave(t, absent, filepath.Join(robin, file)); exitStatus(err) != 1 || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a word of %q", file, err, want)
		}
	}
	if _, err := os.Stat(absent); err == nil {
		t.Error("the data folder was made")
	}
}

func TestSaveCheckNamesWhatWouldBeSetAside(t *testing.T) {
	dir := released(t, "robin")
	store, err := saves.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	slot, err := store.OpenSlot(saves.Shelf{Edition: "dusk"}, 2)
	if err != nil {
		t.Fatal(err)
	}
	defer slot.Close() // it is checked while a game has it open
	slot.Save.State.Party[1].Species = "quoit"
	if err := slot.Write(); err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(dir, "slots/dusk/2.save")
	if state, err := checkSave(t, dir, file); err != nil || len(state.Party) != 4 {
		t.Errorf("with its mod: %v, and a party of %d", err, len(state.Party))
	}
	state, err := checkSave(t, t.TempDir(), file)
	if exitStatus(err) != 1 || !strings.Contains(err.Error(), "quoit") || len(state.Party) != 3 {
		t.Errorf("without its mod: %v, and a party of %d", err, len(state.Party))
	}
}
