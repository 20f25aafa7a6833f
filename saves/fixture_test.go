package saves

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// Each folder of testdata is a data folder as some release wrote it. None is
// ever edited: a change of format adds a folder.
func eachRelease(t *testing.T, test func(t *testing.T, store *Store)) {
	folders, err := filepath.Glob(filepath.Join("testdata", "release-*"))
	if succeed(t, err); len(folders) == 0 {
		t.Fatal("the fixtures are gone")
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			store := freshStore(t)
			succeed(t, os.CopyFS(store.Dir(), os.DirFS(folder)))
			test(t, store)
		})
	}
}

// wantWhole checks that every field of a stored file is in what was read from it.
func wantWhole(t *testing.T, file string, read any) {
	t.Helper()
	var stored struct{ Data any }
	succeed(t, json.Unmarshal([]byte(file), &stored))
	encoded, err := json.Marshal(read)
	succeed(t, err)
	var kept any
	succeed(t, json.Unmarshal(encoded, &kept))
	compareFields(t, "data", stored.Data, kept)
}

func compareFields(t *testing.T, path string, stored, kept any) {
	t.Helper()
	switch stored := stored.(type) {
	case map[string]any:
		fields, _ := kept.(map[string]any)
		for name, value := range stored {
			compareFields(t, path+"."+name, value, fields[name])
		}
	case []any:
		list, _ := kept.([]any)
		if len(list) != len(stored) {
			t.Fatalf("%s has %d entries, not %d", path, len(list), len(stored))
		}
		for i := range stored {
			compareFields(t, path+"[]", stored[i], list[i])
		}
	default:
		if stored != kept {
			t.Errorf("%s is %v, not %v", path, kept, stored)
		}
	}
}

func TestF17AnOldSaveOpensWholeAndSavesAgain(t *testing.T) {
	eachRelease(t, func(t *testing.T, store *Store) {
		slot, err := store.OpenSlot(Shelf{"dusk", "cup"}, 1)
		succeed(t, err)
		defer slot.Close()
		wantWhole(t, bytesOf(t, slot.path), slot.Save)
		state := slot.Save.State
		if len(state.Party) != 2 || state.Party[0].Nickname != "Biscuit" || len(state.Boxes[1]) != 1 || state.Bag["tonic"] != 3 || !state.Caught["sploop"] {
			t.Errorf("the state is %+v", state)
		}
		succeed(t, slot.Write())
		if slots, _ := store.Slots(slot.Save.Shelf); !reflect.DeepEqual(slots[0].Save.State, state) {
			t.Errorf("saved again, it is %+v", slots[0])
		}
	})
}

func TestOldOptionsOpenWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, store *Store) {
		options, err := store.Options()
		succeed(t, err)
		wantWhole(t, bytesOf(t, store.optionsPath()), options)
	})
}

func TestAnOldTeamOpensWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, store *Store) {
		teams, err := store.Teams(Shelf{Edition: "dusk"})
		if succeed(t, err); len(teams) != 1 {
			t.Fatalf("there are %d teams", len(teams))
		}
		wantWhole(t, bytesOf(t, store.path("teams", "dusk", teams[0].ID+teamSuffix)), teams[0])
	})
}

func TestAnOldReplayOpensWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, store *Store) {
		ids, err := store.Replays()
		if succeed(t, err); len(ids) != 1 {
			t.Fatalf("there are %d replays", len(ids))
		}
		replay, err := store.Replay(ids[0])
		succeed(t, err)
		unpacker, err := gzip.NewReader(strings.NewReader(bytesOf(t, store.replayPath(ids[0]))))
		succeed(t, err)
		var file bytes.Buffer
		_, err = file.ReadFrom(unpacker)
		succeed(t, err)
		wantWhole(t, file.String(), replay)
	})
}
