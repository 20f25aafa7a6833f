package saves

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const duckOff = `{"format":1,"switches":{"dawn":{"duck":false}}}`

// chosen stores options twice. The second time switches a mod off.
func chosen(t *testing.T) (*Store, Options) {
	store := freshStore(t)
	_, err := store.UpdateOptions(func(o *Options) {
		o.MusicVolume, o.OnlineName, o.Keys = 3, "José", map[string][]string{"back": {"X"}, "menu": {"M"}}
	})
	succeed(t, err)
	options, err := store.UpdateOptions(func(o *Options) { o.Mods = json.RawMessage(duckOff) })
	succeed(t, err)
	return store, options
}

func TestOptionsThatParseAreUsed(t *testing.T) {
	store, want := chosen(t)
	want.MusicVolume = 9
	edited := strings.Replace(bytesOf(t, store.optionsPath()), `"music_volume":3`, `"music_volume":9`, 1)
	var indented bytes.Buffer
	succeed(t, json.Indent(&indented, []byte(edited), "", "\t"))
	windows := strings.ReplaceAll(indented.String(), "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	succeed(t, err)
	for _, text := range []string{
		edited, indented.String(), "\ufeff" + windows, wide, regexp.MustCompile(`"sha256":"\w+",`).ReplaceAllString(edited, ""),
		strings.NewReplacer(`:9`, `:3`, "}\n", `,"music_volume":9}`).Replace(edited),
		strings.NewReplacer(`:9`, `:9.0`, `"version":1`, `"version":1.0`).Replace(edited),
		strings.NewReplacer(`:9`, `:"9"`, `"version":1`, `"version":"1"`, `:true`, `:"true"`).Replace(edited),
	} {
		succeed(t, os.WriteFile(store.optionsPath(), []byte(text), fileMode))
		if got, err := store.Options(); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%.30q gave %+v, %v", text, got, err)
		}
		got, err := store.UpdateOptions(func(*Options) {})
		if err != nil || !reflect.DeepEqual(got, want) || exists(store.optionsPath()+".damaged1") {
			t.Errorf("%.30q was stored as %+v, %v", text, got, err)
		}
	}
}

func TestOneBadOptionCostsOnlyItself(t *testing.T) {
	store, want := chosen(t)
	rewrite(t, store.optionsPath(), `"music_volume":3`, `"music_volume":"loud","ful_screen":true`)
	rewrite(t, store.optionsPath(), `["X"]`, `"X"`)
	want.MusicVolume = defaultOptions().MusicVolume
	delete(want.Keys, "back")
	got, err := store.Options()
	skipped, _ := errors.AsType[*SkippedOptions](err)
	if !reflect.DeepEqual(got, want) || skipped == nil || !slices.Equal(skipped.Names, []string{"ful_screen", "keys.back", "music_volume"}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestUnreadOptionsSwitchNoModOn(t *testing.T) {
	for name, spoil := range map[string]func(path string){
		"a comma too many": func(path string) { rewrite(t, path, `"music_volume":3`, `"music_volume":3,`) },
		"emptied":          func(path string) { succeed(t, os.Truncate(path, 0)) },
		"deleted":          func(path string) { succeed(t, os.Remove(path)) },
		"newer":            func(path string) { rewrite(t, path, `"version":1`, `"version":99`) },
		"misspelt":         func(path string) { rewrite(t, path, `"mods"`, `"mod"`) },
	} {
		store, _ := chosen(t)
		succeed(t, os.MkdirAll(store.path("mods", "duck"), folderMode))
		spoil(store.optionsPath())
		if got, err := store.Options(); err == nil || !strings.Contains(string(got.Mods), `"safe_mode":true`) {
			t.Errorf("%s: got %s, %v", name, got.Mods, err)
		}
	}
}

func TestDamagedOptionsGiveWayToTheLastGoodOnes(t *testing.T) {
	store, _ := chosen(t)
	rewrite(t, store.optionsPath(), `"music_volume":3`, "\n\n\"music_volume\" 4")
	damaged := bytesOf(t, store.optionsPath())
	options, err := store.Options()
	if wantFault(t, err, Damaged); options.MusicVolume != 3 || string(options.Mods) != duckOff || !strings.Contains(err.Error(), "line 3, column 16") {
		t.Errorf("got %+v, %v", options, err)
	}
	_, err = store.UpdateOptions(func(*Options) {})
	if succeed(t, err); bytesOf(t, store.optionsPath()+".damaged1") != damaged {
		t.Error("the damaged file was not kept")
	}
}
