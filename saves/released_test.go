package saves

import (
	"os"
	"path/filepath"
	"testing"
)

// released copies a data folder that 1.0.0 wrote. Its README says what is there.
func released(t *testing.T, player string) *Store {
	store := freshStore(t)
	succeed(t, os.CopyFS(store.Dir(), os.DirFS(filepath.Join("testdata", "1.0.0", player))))
	return store
}

func TestReleasedSavesAndTheirBackupsOpenWhole(t *testing.T) {
	for player, shelves := range map[string]map[Shelf]int{
		"wren":  {{Edition: "dawn"}: 3, {Edition: "dusk"}: 3},
		"robin": {{Edition: "dawn"}: 1, {Edition: "dusk"}: 2, {"dusk", "pond-cup"}: 1},
	} {
		store := released(t, player)
		for shelf, count := range shelves {
			for number := 1; number <= count; number++ {
				slot, err := store.OpenSlot(shelf, number)
				succeed(t, err)
				stored := bytesOf(t, slot.path)
				wantWhole(t, stored, slot.Save)
				files, _ := filepath.Glob(slot.path + ".bak?")
				if backups := store.Backups(shelf, number); len(backups) != len(files) {
					t.Errorf("%s: %d of %d backups open", slot.path, len(backups), len(files))
				}
				written := slot.Save.Written
				succeed(t, slot.Write())
				slot.Close()
				again, err := store.ReadSave(slot.path)
				succeed(t, err)
				again.Written = written
				wantWhole(t, stored, again)
			}
		}
	}
}

func TestReleasedOptionsAndOnlineStateOpenWhole(t *testing.T) {
	for _, player := range []string{"wren", "robin"} {
		store := released(t, player)
		options, err := store.Options()
		succeed(t, err)
		wantWhole(t, bytesOf(t, store.optionsPath()), options)
		online, err := store.Online()
		succeed(t, err)
		wantWhole(t, bytesOf(t, store.path("online.json")), online)
	}
}

func TestReleasedTeamsOpenWhole(t *testing.T) {
	store := released(t, "wren")
	for _, edition := range []string{"dawn", "dusk"} {
		teams, err := store.Teams(Shelf{Edition: edition})
		succeed(t, err)
		if len(teams) != 2 {
			t.Fatalf("%s has %d teams", edition, len(teams))
		}
		for _, team := range teams {
			wantWhole(t, bytesOf(t, store.path("teams", edition, team.ID+teamSuffix)), team)
		}
	}
}
