package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"linklings/loader"
	"linklings/mods"
	"linklings/saves"
)

// moddedPlayer has three mods, and three carts: one sound, one that fails to
// load, and one that prints when it is halfway.
func moddedPlayer(t *testing.T) (dir string, store *saves.Store) {
	dir = t.TempDir()
	manifest := "id = %q\nname = %[1]q\nversion = \"1.0.0\"\n%s"
	for i, id := range []string{"a", "b", "words"} {
		writeFile(t, dir, "data/mods/"+id+"/mod.toml", fmt.Sprintf(manifest, id, fmt.Sprint("language = ", id == "words")))
		if id != "words" {
			writeFile(t, dir, "data/mods/"+id+"/data/x.toml", fmt.Sprint("patch.moves.singe.power = ", i+1))
		}
	}
	library := mods.Library{Dir: filepath.Join(dir, "data")}
	for id, script := range map[string]string{"sound": "", "failing": `error("no")`, "slow": `print("halfway") local function f() pcall(f) pcall(f) end f()`} {
		writeFile(t, dir, "pin/mod.toml", fmt.Sprintf(manifest, "a", `entry = "main.lua"`))
		writeFile(t, dir, "pin/main.lua", script)
		writeFile(t, dir, "cart.toml", strings.Replace(cupSource, "cup", id, 1)+"[[mods]]\npath = \"pin\"")
		cart, err := mods.BuildCart(dir)
		if err != nil {
			t.Fatal(err)
		}
		if err := library.InstallCart(cart); err != nil {
			t.Fatal(err)
		}
	}
	store, err := saves.Open(library.Dir)
	if err != nil {
		t.Fatal(err)
	}
	return dir, store
}

func nextNormalBoot(t *testing.T, store *saves.Store) (ids []string) {
	options, _ := store.Options()
	content, err := loader.Normal(store.Dir(), "dawn", loader.Choices{Settings: options.Mods})
	if err != nil {
		t.Fatal(err)
	}
	for _, mod := range content.Loaded {
		ids = append(ids, mod.ID)
	}
	return ids
}

func killHalfway(t *testing.T, dir string) {
	command := program(t, dir, "profile --cart slow")
	log, err := command.StderrPipe()
	if err := errors.Join(err, command.Start()); err != nil {
		t.Fatal(err)
	}
	if line, err := bufio.NewReader(log).ReadString('\n'); !strings.Contains(line, "halfway") {
		t.Errorf("the boot began with %q, %v", line, err)
	}
	_ = command.Process.Kill() // on a stalled machine it may have failed by itself already
	if command.Wait() == nil {
		t.Error("the boot finished")
	}
}

func TestArenasLeaveThePlayerAlone(t *testing.T) {
	dir, store := moddedPlayer(t)
	profiles := map[string]bool{}
	for want, settings := range map[string]mods.Settings{
		"a b words": {},
		"b":         {Switches: map[string]map[string]bool{"dawn": {"a": false, "words": false}}, Pins: map[string]map[string]bool{"sound": {"a": false}}},
		"words b a": {Order: []string{"words", "b", "a"}},
		"":          {SafeMode: true, Order: []string{"b", "a"}},
	} {
		if _, err := store.UpdateOptions(func(o *saves.Options) { o.Mods = settings.Encode() }); err != nil {
			t.Fatal(err)
		}
		before := readFile(t, store.Dir(), "options.json")
		profiles[expect(t, dir, "profile", `"vanilla"`)+expect(t, dir, "profile --cart sound", `"cart"`)] = true
		expect(t, dir, "profile --cart failing", "!main.lua:1: no")
		killHalfway(t, dir)
		if !bytes.Equal(readFile(t, store.Dir(), "options.json"), before) {
			t.Errorf("%+v: the options changed", settings)
		}
		if got := nextNormalBoot(t, store); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%+v: the next boot has %q", settings, got)
		}
	}
	if len(profiles) != 1 {
		t.Errorf("the player's settings reached an arena: %v", profiles)
	}
}
