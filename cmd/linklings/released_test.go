package main

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"linklings/loader"
	"linklings/mods"
	"linklings/saves"
)

// released copies a data folder that 1.0.0 wrote.
func released(t *testing.T, player string) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("../../saves/testdata/1.0.0", player))); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestReleasedReplaysVerify(t *testing.T) {
	dir := released(t, "wren")
	files, _ := filepath.Glob(filepath.Join(dir, "replays", "*"))
	if len(files) != 2 {
		t.Fatalf("the replays are %q", files)
	}
	for _, file := range files {
		if printed, err := runCommand(t, "--data-dir", dir, "replay", "verify", file); err != nil || !strings.Contains(printed, "verified") {
			t.Errorf("%s: printed %q, with the error %v", file, printed, err)
		}
	}
}

func TestReleasedModsSetsAndCartsOpen(t *testing.T) {
	dir := released(t, "robin")
	store, err := saves.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	options, _ := store.Options()
	settings, err := mods.ReadSettings(options.Mods)
	if err != nil || len(settings.Sets) != 1 || settings.Sets[0].Name != "Pond walk" || len(settings.Sets[0].Mods) != 2 {
		t.Fatalf("the settings are %+v, with the error %v", settings, err)
	}
	for edition, want := range map[string]string{"dawn": "", "dusk": "quoit wayfarer"} {
		content, err := loader.Normal(dir, edition, loader.Choices{Settings: options.Mods})
		if err != nil {
			t.Fatal(err)
		}
		var loaded []string
		for _, mod := range content.Loaded {
			loaded = append(loaded, mod.ID)
		}
		if strings.Join(loaded, " ") != want {
			t.Errorf("%s loads %q, want %q", edition, loaded, want)
		}
	}
	shared, err := mods.Unwrap(mods.Split(filepath.Join(dir, "exports", "linklings-Pond-walk.linkset")))
	if err != nil || !reflect.DeepEqual(shared.Set, &settings.Sets[0]) {
		t.Errorf("the shared set is %+v, with the error %v", shared, err)
	}
	if profile, err := runCommand(t, "--data-dir", dir, "profile", "--cart", "pond-cup"); err != nil || !strings.Contains(profile, "f224642ab69acf7e6d966127f8af38273047f394a167ce2baec2dfba34644a82") {
		t.Errorf("the cart's profile is %s, with the error %v", profile, err)
	}
}
