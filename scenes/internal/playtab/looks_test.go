package playtab_test

import (
	"os"
	"path/filepath"
	"testing"

	"linklings/game"
	"linklings/game/world"
	"linklings/loader"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
)

func TestTheLauncherExplainsEachEdition(t *testing.T) {
	p := start(t, newStore(t))
	p.See("dawn chorus")
	p.Press("Game")
	p.See("nursery")
	p.Resize(1280, 720)
	p.Focus("Dawn")
	p.See("chorus")
	p.Shot("play-editions")
}

func TestTheChosenLookIsStored(t *testing.T) {
	store := newStore(t)
	p := start(t, store)
	p.Fill("New game", "Io")
	p.Focus("Look 4")
	shots(p, "looks")
	p.Tap(game.Back)
	p.See("What is your name?")
	p.Type("Ivy")
	p.See("Which one is Ivy?")
	p.Click("Look 2")
	p.Press(p.T("difficulty.begin"))
	playing(p)
	if state := slots(t, store, dawn())[0].Save.State; state.Name != "Ivy" || state.Look != "rook" {
		t.Errorf("%s is stored as %q", state.Name, state.Look)
	}
}

func TestAModsOwnLookLeavesNoChoice(t *testing.T) {
	store := newStore(t)
	mod := filepath.Join(store.Dir(), "mods", "hats")
	must(t, os.MkdirAll(filepath.Join(mod, "data"), 0o700))
	must(t, os.WriteFile(filepath.Join(mod, "mod.toml"), []byte("id = \"hats\"\nname = \"Hats\"\nversion = \"1.0.0\"\napi = 1\n"), 0o600))
	must(t, os.WriteFile(filepath.Join(mod, "data", "look.toml"), []byte(`patch.start.look = "porter"`), 0o600))
	p := drive.Start(t, launcher.New, drive.Dir(store.Dir()))
	p.Fill("New game", "Ivy")
	p.Press(p.T("difficulty.begin"))
	playing(p)

	content, err := loader.Normal(store.Dir(), "dawn", loader.Choices{})
	must(t, err)
	if look := content.World().LookOf(&world.State{Look: "rook"}); look != "porter" {
		t.Errorf("under the mod, a player who chose rook is drawn as %s", look)
	}
}

func TestASaveWithNoLookOnOfferIsWren(t *testing.T) {
	content, err := loader.Edition("dawn")
	must(t, err)
	for stored, want := range map[string]string{"": "wren", "porter": "wren", "teal": "teal"} {
		if look := content.World().LookOf(&world.State{Look: stored}); look != want {
			t.Errorf("%q is drawn as %s, want %s", stored, look, want)
		}
	}
}
