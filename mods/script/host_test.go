package script

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"linklings/mods"
)

// notebook is an adventure that only keeps notes.
type notebook map[string]Fields

func (notebook) Player() Fields                    { return Fields{"name": "Wren"} }
func (notebook) Party() []Fields                   { return []Fields{{"species": "kindlet", "level": "7"}} }
func (notebook) Flag(string) int                   { return 3 }
func (notebook) Count(string) int                  { return 2 }
func (n notebook) Notes(mod string) Fields         { return n[mod] }
func (n notebook) SetNotes(mod string, all Fields) { n[mod] = all }

type testHost struct {
	Host
	stopped []string
}

func newHost() *testHost {
	h := &testHost{}
	h.Stopped = func(e *mods.Entry, err error) { h.stopped = append(h.stopped, fmt.Sprintf("%s: %v", e.ID, err)) }
	return h
}

func entry(id string, needs ...string) *mods.Entry {
	e := &mods.Entry{Mod: &mods.Mod{Manifest: mods.Manifest{
		ID: id, Version: "1.0.0", Script: "main.lua",
		Permissions: []mods.Permission{mods.MayAddCommands, mods.MayChangeEncounters},
	}}}
	for _, need := range needs {
		e.Dependencies = append(e.Dependencies, mods.Requirement{ID: need})
	}
	return e
}

func source(code string) fstest.MapFS {
	return fstest.MapFS{"main.lua": {Data: []byte(code)}, "lib/two.lua": {Data: []byte("return 2")}, "bad.lua": {Data: []byte("\n\nx = = 1")}}
}

func (h *testHost) start(t *testing.T, e *mods.Entry, code string) {
	t.Helper()
	if err := h.Start(e, source(code)); err != nil {
		t.Fatal(err)
	}
}

func accept[T any](T) error { return nil }

func TestHooksRunByPriorityThenLastLoadedOutermost(t *testing.T) {
	h := newHost()
	for _, m := range []struct{ id, priority string }{{"a", "0"}, {"top", "5"}, {"b", "0"}} {
		h.start(t, entry(m.id), `mod.hook("encounter", function(next, v) v.path = v.path .. mod.id .. ">"; return next(v) end, `+m.priority+`)`)
	}
	if got := h.Filter(notebook{}, Encounter, Fields{"path": ""}, accept)["path"]; got != "top>b>a>" {
		t.Errorf("order %q", got)
	}
}

func TestThrowingWrapperIsSkippedAndInnerOnesRunOnce(t *testing.T) {
	for outer, want := range map[string]string{
		`error("early")`:                     "11",
		`v.n = 20; next(v); error("late")`:   "21",
		`next(v); next(v); return {n = "x"}`: "11",
	} {
		h, game := newHost(), notebook{}
		h.start(t, entry("inner"), `mod.hook("encounter", function(next, v) mod.set("runs", mod.get("runs", 0) + 1); v.n = v.n + 1; return next(v) end)`)
		h.start(t, entry("outer"), `mod.hook("encounter", function(next, v) `+outer+` end)`)
		got := h.Filter(game, Encounter, Fields{"n": "10"}, func(f Fields) error {
			if f["n"] == "x" {
				return errors.New("not a number")
			}
			return nil
		})
		if got["n"] != want || game["inner"]["runs"] != "1" || len(h.stopped) != 1 || !strings.HasPrefix(h.stopped[0], "outer: main.lua:1: ") {
			t.Errorf("%s: got %v, notes %v, stopped %q", outer, got, game, h.stopped)
		}
	}
}

func TestFailureStopsDependentsAndKeepsNotesAsTheyWere(t *testing.T) {
	h, game := newHost(), notebook{}
	count := `mod.on("step", function(e) mod.set("steps", mod.get("steps", 0) + 1)` + "\n"
	h.start(t, entry("base"), count+`if e.x == 2 then error("tripped") end end)`)
	h.start(t, entry("child", "base"), count+"end)")
	h.start(t, entry("other"), count+"end)")
	for _, x := range []string{"1", "2", "3"} {
		h.Notify(game, "step", Fields{"x": x})
	}
	if game["base"]["steps"] != "1" || game["child"]["steps"] != "1" || game["other"]["steps"] != "3" {
		t.Errorf("notes %v", game)
	}
	if len(h.stopped) != 2 || h.stopped[0] != "base: main.lua:2: tripped" {
		t.Errorf("stopped %q", h.stopped)
	}
}

func TestModsTalkThroughEventsAndExports(t *testing.T) {
	h, game := newHost(), notebook{}
	h.start(t, entry("bank"), `
		mod.export("double", function(t) return {n = t.n * require("lib.two")} end)
		mod.on("heal", function() mod.emit("paid", {n = game.party()[1].level + game.flag("f") + game.count("i")}) end)`)
	h.start(t, entry("shop", "bank"), `
		mod.on("mod.bank.paid", function(e) mod.set("n", mod.call("bank", "double", e).n) end)
		mod.command("greet", function(word, n) return word .. " " .. game.player().name .. " " .. (n + mod.get("n")) end)`)
	h.Notify(game, "heal", nil)
	if got := h.Command(game, "greet", []string{"hello", "1"}, accept); got != "hello Wren 25" {
		t.Errorf("got %q, stopped %q", got, h.stopped)
	}
}

func TestNotesOfAnotherVersionAreUpgradedOnce(t *testing.T) {
	h, game := newHost(), notebook{"m": {versionNote: "0.9.0", "miles": "2"}}
	h.start(t, entry("m"), `
		mod.on("upgrade", function(e) mod.set("from", e.from); mod.set("metres", mod.get("miles") * 1609); mod.set("miles", nil) end)
		mod.on("step", function() mod.set("metres", mod.get("metres") + 1) end)`)
	h.Notify(game, "step", nil)
	h.Notify(game, "step", nil)
	if want := (Fields{versionNote: "1.0.0", "from": "0.9.0", "metres": "3220"}); !maps.Equal(game["m"], want) {
		t.Errorf("notes %v, stopped %q", game["m"], h.stopped)
	}
}
