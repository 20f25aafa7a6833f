package saves

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
)

func freshStore(t *testing.T) *Store {
	t.Helper()
	store, err := Open(t.TempDir())
	succeed(t, err)
	return store
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantFault(t *testing.T, err error, fault Fault) {
	t.Helper()
	if !errors.Is(err, fault) {
		t.Fatalf("got %v, want a file that %s", err, fault)
	}
}

func bytesOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	succeed(t, err)
	return string(data)
}

// rewrite replaces the first old in a file.
func rewrite(t *testing.T, path, old, replacement string) {
	t.Helper()
	before := bytesOf(t, path)
	if !strings.Contains(before, old) {
		t.Fatalf("%s has no %q", path, old)
	}
	succeed(t, os.WriteFile(path, []byte(strings.Replace(before, old, replacement, 1)), fileMode))
}

func TestPortableFileKeepsDataBesideTheProgram(t *testing.T) {
	program := t.TempDir()
	config, err := os.UserConfigDir()
	if dir, _ := defaultDir(program); err == nil && dir != filepath.Join(config, "linklings") {
		t.Errorf("without portable.txt the folder is %s", dir)
	}
	succeed(t, os.WriteFile(filepath.Join(program, "portable.txt"), nil, fileMode))
	if dir, err := defaultDir(program); err != nil || dir != program {
		t.Errorf("with portable.txt the folder is %s, %v", dir, err)
	}
}

func TestReadingOptionsWritesNothing(t *testing.T) {
	store := freshStore(t)
	if options, err := store.Options(); err != nil || !reflect.DeepEqual(options, defaultOptions()) {
		t.Errorf("a new player has %+v, %v", options, err)
	}
	if files, _ := listFolder(store.Dir()); len(files) > 0 {
		t.Errorf("reading left %v", files)
	}
}

func TestTwoCopiesKeepEachOthersOptions(t *testing.T) {
	store := freshStore(t)
	var copies sync.WaitGroup
	for _, edition := range []string{"a", "b", "c", "d"} {
		copies.Go(func() {
			if _, err := store.UpdateOptions(func(o *Options) { o.SetRuleset(edition, "chosen") }); err != nil {
				t.Error(err)
			}
		})
	}
	copies.Wait()
	if options, _ := store.Options(); len(options.Rulesets) != 4 {
		t.Errorf("only %v were kept", options.Rulesets)
	}
}

func TestOptionsOfANewerReleaseAreLeftAlone(t *testing.T) {
	store := freshStore(t)
	_, err := store.UpdateOptions(func(*Options) {})
	succeed(t, err)
	rewrite(t, store.optionsPath(), `"version":1`, `"version":2`)
	newer := bytesOf(t, store.optionsPath())
	options, err := store.UpdateOptions(func(o *Options) { o.TextSpeed = 4 })
	if wantFault(t, err, Newer); options.TextSpeed != 4 || bytesOf(t, store.optionsPath()) != newer {
		t.Error("the change should hold for this sitting, and the file stay as it is")
	}
}

func TestNoChangedOrMissingByteGoesUnseen(t *testing.T) {
	file, err := teamFormat().encode(Team{Name: "Ünïcode <&>"})
	succeed(t, err)
	check := func(damaged []byte) {
		var team Team
		if teamFormat().decode("x", damaged, &team) == nil && team.Name != "Ünïcode <&>" {
			t.Fatalf("%q was read as %+v", damaged, team)
		}
	}
	for i := range file {
		check(file[:i])
		for bit := range 8 {
			file[i] ^= 1 << bit
			check(file)
			file[i] ^= 1 << bit
		}
	}
}

func TestAFileSurvivesATextEditor(t *testing.T) {
	file, err := teamFormat().encode(Team{Name: "Rain"})
	succeed(t, err)
	var team Team
	succeed(t, teamFormat().decode("x", []byte("\ufeff"+strings.ReplaceAll(string(file), ",", ",\r\n  ")), &team))
	if team.Name != "Rain" {
		t.Errorf("read %+v", team)
	}
}

func TestExportReplacesNothingAndStaysInItsFolder(t *testing.T) {
	store := freshStore(t)
	for _, want := range []string{"linklings-Zoë-x.txt", "linklings-Zoë-x-2.txt"} {
		path, err := store.Export(`../Zoë:\x?`, ".txt", []byte(want))
		if succeed(t, err); path != filepath.Join(store.ExportDir(), want) || bytesOf(t, path) != want {
			t.Errorf("wrote %s, want %s", path, want)
		}
	}
}
