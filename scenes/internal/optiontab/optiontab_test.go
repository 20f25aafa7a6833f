package optiontab_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"linklings/game"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
)

func TestMain(m *testing.M) { drive.Main(m) }

func start(t *testing.T, options ...drive.Option) *drive.Player {
	return drive.Start(t, func(a *app.App) game.Scene {
		a.Tab = app.OptionsTab
		return launcher.New(a)
	}, options...)
}

func stored(t *testing.T, p *drive.Player) saves.Options {
	t.Helper()
	p.Close() // which waits for the last write
	options, err := p.App.Store.Options()
	if err != nil {
		t.Fatal(err)
	}
	return options
}

func TestEveryOptionIsSetByPadAndStored(t *testing.T) {
	p := start(t, drive.Pad(), drive.Window(640, 480))
	p.Shot("options-small")
	for _, label := range []string{"Text speed", "Game speed", "Battle rules", "Battle animations", "No flashes or shaking",
		"Full screen", "Whole-number scaling", "Music", "Sound effects", "Streamer mode"} {
		p.Press(label)
	}
	p.See("Hides addresses")
	p.Resize(1920, 1080)
	p.Shot("options-large")
	o := stored(t, p)
	if o.TextSpeed != 3 || o.GameSpeed != 2 || o.Animations || !o.ReducedFlashing || !o.FullScreen || o.WholeScaling ||
		o.MusicVolume != 8 || o.EffectVolume != 8 || !o.StreamerMode ||
		o.Rulesets["dawn"] == "" || o.Rulesets["dawn"] == p.App.Content.Rules.DefaultRuleset() {
		t.Errorf("stored %+v", o)
	}
}

func TestVolumeStopsAtSilence(t *testing.T) {
	p := start(t, drive.Options(func(o *saves.Options) { o.MusicVolume = 1 }))
	p.Focus("Music")
	p.Tap(game.Left, game.Left)
	if volume := stored(t, p).MusicVolume; volume != 0 {
		t.Errorf("the volume is %d", volume)
	}
}

func wantBound(t *testing.T, p *drive.Player, a game.Action, buttons ...string) {
	t.Helper()
	if got := p.App.Settings().Buttons(a, game.IsPad(buttons[0])); !slices.Equal(got, buttons) {
		t.Errorf("%s is on %v, want %v", a, got, buttons)
	}
}

func TestAKeyMovesToItsNewActionAndOutlastsARestart(t *testing.T) {
	p := start(t)
	p.Press("Keyboard")
	p.Shot("options-keys")
	p.Press("Run")
	p.Shot("options-action")
	p.Press("Add")
	p.Button("X")
	p.See("X no longer means Back.")
	p.Close()

	p = start(t, drive.Dir(p.App.Store.Dir()))
	wantBound(t, p, game.Sprint, "X", "ShiftLeft", "ShiftRight")
	wantBound(t, p, game.Back, "Escape", "Backspace")
	p.Press("Keyboard")
	p.Press("Reset all")
	wantBound(t, p, game.Back, "Escape", "X", "Backspace")
}

func TestKeysAreNamedAsTheLayoutHasThem(t *testing.T) {
	p := start(t, drive.Layout(map[string]string{"Q": "A", "A": "Q", "W": "Z", "Z": "W"}))
	p.Press("Keyboard")
	p.See("A · PageUp")
	p.Press("Run")
	p.Press("Add")
	p.Button("W")
	p.See("Z no longer means Up.")
}

func TestAnUnknownPadsAxisIsBound(t *testing.T) {
	p := start(t, drive.Pad())
	p.Press("Pad")
	p.Press("Run")
	p.Press("Add")
	p.Button("PadAxis3+")
	p.See("Axis3+")
	wantBound(t, p, game.Sprint, "PadAxis3+", "PadX")
}

func TestRebindingNeverStrandsAPad(t *testing.T) {
	p := start(t, drive.Pad(), drive.Window(640, 480))
	p.Press("Pad")
	p.Shot("options-pad")
	p.Press("Confirm")
	if p.Offers("A") {
		t.Error("the only button for Confirm can be removed")
	}
	p.Press("Add")
	p.Button("PadB")
	p.See("B is all that Back has")
	p.Press("OK")

	p.Press("Replace")
	p.Until("listening ends by itself", func() bool { return p.Offers("Replace") })
	wantBound(t, p, game.Confirm, "PadA")

	p.Press("Replace")
	p.Button("PadB")
	wantBound(t, p, game.Confirm, "PadB")
	wantBound(t, p, game.Back, "PadA")
}

func TestOptionsAreStoredOffTheFrameAndKeepAnotherCopysChanges(t *testing.T) {
	p := start(t)
	_, err := p.App.Store.UpdateOptions(func(o *saves.Options) {
		o.OnlineName = "Wren"
		p.Press("Text speed") // while the other copy holds the file
		p.Press("Game speed")
		p.See("×2")
	})
	if o := stored(t, p); err != nil || o.OnlineName != "Wren" || o.TextSpeed != 3 || o.GameSpeed != 2 {
		t.Errorf("stored %+v, with the error %v", o, err)
	}
}

func TestOptionsThatCannotBeStoredLastTheSitting(t *testing.T) {
	p := start(t)
	newer := []byte(`{"linklings":"options","version":99}`)
	if err := os.WriteFile(filepath.Join(p.App.Store.Dir(), "options.json"), newer, 0o600); err != nil {
		t.Fatal(err)
	}
	p.Press("Text speed")
	p.See("newer Linklings")
	p.Press("Game speed")
	if o := p.App.Options; o.TextSpeed != 3 || o.GameSpeed != 2 {
		t.Errorf("the options are %+v", o)
	}
}
