package modtab_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"linklings/game"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
)

func TestAModPastALimitIsNotInstalled(t *testing.T) {
	p := drive.Start(t, launcher.New)
	p.Drop(fstest.MapFS{
		"big/mod.toml":  {Data: []byte("id = 'big'\nname = 'Big'\nversion = '1.0.0'")},
		"big/art/a.art": {Data: []byte("scene a 1024,1024\nend\nscene b 1024,1024\nend\nscene c 1,1\nend")},
	})
	p.See("2 million pixels")
	p.Shot("mod-past-a-limit")
	if left, _ := os.ReadDir(filepath.Join(p.App.Store.Dir(), "mods")); len(left) > 0 {
		t.Errorf("%v stayed", left)
	}
}

func TestAModThatWasOffStaysOffThroughEditsOfTheOptions(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "a", "")
	p := open(t, dir)
	p.Press("More")
	p.Press("All off")
	loads(p)
	p.Close()
	edit := func(old, replacement string) *drive.Player {
		path := filepath.Join(dir, "options.json")
		text, err := os.ReadFile(path)
		must(t, err)
		must(t, os.WriteFile(path, []byte(strings.Replace(string(text), old, replacement, 1)), 0o600))
		p := drive.Start(t, launcher.New, drive.Dir(dir))
		if len(p.App.Content.Loaded) > 0 {
			t.Errorf("the mod came on with %s", replacement)
		}
		return p
	}

	p = edit(`"music_volume":7`, `"music_volume":2,"volume":"x"`)
	p.See("left out: volume.")
	p.Shot("options-skipped")
	if p.App.Options.MusicVolume != 2 {
		t.Errorf("the volume is %d", p.App.Options.MusicVolume)
	}
	p.Close()

	p = edit(`"x"`, `"x",`)
	p.See("Safe mode is on")
	p.Shot("options-unread")
	p.Tap(game.Back, game.NextTab, game.NextTab, game.NextTab)
	p.Until("the mods are read", func() bool { return p.Offers("Sets") && !p.Screen().Busy })
	p.Press("More")
	p.Press("Safe mode")
	loads(p)
	if strings.Contains(string(p.App.Options.Mods), "safe_mode") {
		t.Error("safe mode is still on")
	}
}
