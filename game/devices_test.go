package game

import (
	"errors"
	"image"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"pgregory.net/rapid"
)

func TestTheFirstWindowFitsItsMonitorInWholeStages(t *testing.T) {
	for _, c := range []struct {
		pixels image.Point
		scale  float64
		want   image.Point // pixels
	}{
		{image.Pt(1920, 1080), 1, image.Pt(1280, 720)},
		{image.Pt(1920, 1080), 1.25, image.Pt(1600, 900)},
		{image.Pt(1920, 1080), 1.5, image.Pt(1600, 900)},
		{image.Pt(1920, 1080), 2.5, image.Pt(1600, 900)},
		{image.Pt(3840, 2160), 2, image.Pt(2560, 1440)},
		{image.Pt(1366, 768), 1, image.Pt(960, 540)},
		{image.Pt(1080, 1920), 1, image.Pt(640, 480)},
		{image.Pt(800, 600), 1, image.Pt(640, 480)},
	} {
		points := image.Pt(int(float64(c.pixels.X)/c.scale), int(float64(c.pixels.Y)/c.scale))
		got := place(Placement{}, []monitor{{"", points, c.scale}}, 0)
		if image.Pt(got.Width, got.Height) != toPoints(c.want, c.scale) {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}

func TestTheWindowReturnsToItsMonitorOrComesBackOnScreen(t *testing.T) {
	monitors := []monitor{{"laptop", image.Pt(1280, 720), 1.5}, {"desk", image.Pt(1920, 1080), 1}, {"desk", image.Pt(1920, 1080), 1}}
	for name, c := range map[string]struct{ last, want Placement }{
		"as it was":     {Placement{"desk", 2, 30, 40, 900, 700, true}, Placement{"desk", 2, 30, 40, 900, 700, true}},
		"renumbered":    {Placement{"desk", 0, 30, 40, 900, 700, false}, Placement{"desk", 1, 30, 40, 900, 700, false}},
		"unplugged":     {Placement{"tv", 1, 30, 40, 880, 520, false}, Placement{"laptop", 0, 200, 100, 880, 520, false}},
		"over the edge": {Placement{"laptop", 0, -20, 40, 880, 520, false}, Placement{"laptop", 0, 0, 40, 880, 520, false}},
		"out of sight":  {Placement{"laptop", 0, 1500, 40, 880, 520, false}, Placement{"laptop", 0, 200, 100, 880, 520, false}},
		"too large":     {Placement{"laptop", 0, 0, 30, 1900, 1000, false}, Placement{"laptop", 0, 106, 60, 1067, 600, false}},
	} {
		if got := place(c.last, monitors, 0); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		got := place(rapid.Make[Placement]().Draw(t, "last"), monitors, 0)
		if !Rect(got.X, got.Y, got.Width, got.Height).In(image.Rectangle{Max: monitors[got.MonitorNumber].size}) {
			t.Fatalf("%+v is off its monitor", got)
		}
	})
}

func TestHintsAndShortcutsFollowTheLayout(t *testing.T) {
	for name, c := range map[string]struct {
		layout      map[string]string
		hint, paste string
	}{
		"unknown": {nil, "Q", "V"},
		"AZERTY":  {map[string]string{"Q": "A", "V": "V"}, "A", "V"},
		"Dvorak":  {map[string]string{"Q": "'", "V": "K", "Period": "V"}, "'", "Period"},
		"Neo":     {map[string]string{"Q": "X", "V": "Ä", "W": "V"}, "X", "W"},
		"Russian": {map[string]string{"Q": "Й", "V": "М", "Period": "Ю"}, "Й", "V"},
	} {
		for _, key := range []string{"Q", "V", "W", "Period"} {
			r := start(func(*Frame) {})
			r.config.Clipboard = heldText("pasted")
			r.frameFor(r.top(), false).Push(NewEntry(Entry{}))
			r.send(Devices{})
			r.Tick(Devices{Held: []string{"ControlLeft", "Control"}, Pressed: []string{key}, Character: func(key string) string { return c.layout[key] }})
			if hint := r.frameFor(r.top(), false).ButtonFor(PreviousTab); hint != c.hint {
				t.Errorf("%s: the hint says %q", name, hint)
			}
			r.Await()
			r.send(Devices{})
			if typed := r.Inspect().Typed; (typed == "pasted") != (key == c.paste) {
				t.Errorf("%s: Ctrl and the key in the place of %s gave %q", name, key, typed)
			}
		}
	}
}

// heldText is a clipboard that is only read.
type heldText string

func (h heldText) Read() (string, error) { return string(h), nil }
func (heldText) Write(string) error      { return errors.ErrUnsupported }

func TestAltEnterSwitchesTheScreenAndPressesNothing(t *testing.T) {
	for name, run := range map[string]func(*Frame) bool{
		"a button":  func(f *Frame) bool { return f.Button(Rect(0, 0, 50, 20), "a", true) },
		"held text": func(f *Frame) bool { return f.Held(Confirm) || f.Repeated(Confirm) },
		"rebinding": func(f *Frame) bool { _, ok := f.AnyButton(); return ok },
		"an entry":  func(f *Frame) bool { return (&entryScene{Entry: Entry{Done: func(*Frame, string) {}}}).readKeyboard(f) },
	} {
		pressed, switches := false, 0
		r := start(func(f *Frame) { pressed = run(f) || pressed })
		r.config.EveryTick = func(f *Frame) {
			if f.Pressed(Fullscreen) {
				switches++
			}
		}
		r.Tick(Devices{Held: []string{"AltLeft", "Alt", "Enter"}, Pressed: []string{"Enter"}})
		for range 2 * repeatAfter {
			r.Tick(Devices{Held: []string{"Enter"}}) // Alt is let go first
		}
		if pressed || switches != 1 {
			t.Errorf("%s: pressed %v, and switched %d times", name, pressed, switches)
		}
		if r.press("Enter"); !pressed {
			t.Errorf("%s: Enter no longer works", name)
		}
	}
}

func TestOnlyAPadIsGivenALayout(t *testing.T) {
	const model = "03000000aaaa0000bbbb000000000000"
	if ok, err := ebiten.UpdateStandardGamepadLayoutMappings(model + guessedLayout); !ok || err != nil {
		t.Fatalf("Ebitengine refuses the layout: %v", err)
	}
	for _, c := range []struct {
		name    string
		mapped  bool
		buttons int
		want    padKind
	}{
		{"Generic USB Joystick", false, 16, guessedPad},
		{"Open Arcade Stick", false, 2, guessedPad},
		{"Wireless Controller", true, 16, mappedPad},
		{"Wireless Controller Touchpad", false, 4, notAPad},
		{"Motion Sensors", false, 0, notAPad},
	} {
		if got := adoptPad(model, c.name, c.mapped, c.buttons); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestEveryPartOfAnUnknownPadHasANameButNotWhileItRests(t *testing.T) {
	var p pad
	state := padState{buttons: make([]bool, 20), axes: []float64{0, 0, -1, 0}}
	state.buttons[15] = true // a switch
	want := func(names ...string) {
		t.Helper()
		if got := p.appendHeld([]string{"other"}, &state); !slices.Equal(got[1:], names) {
			t.Errorf("held %q, want %q", got, names)
		}
	}
	want()
	state.standard[ebiten.StandardGamepadButtonLeftTop], state.buttons[16] = true, true
	want("PadUp", "Pad17")
	state = padState{x: 0.9, y: 0.6, buttons: make([]bool, 20), axes: []float64{0.9, 0.6, 1, -0.7}}
	want("PadStickRight", "PadAxis1+", "PadAxis2+", "PadAxis3+", "PadAxis4-")
	state = padState{buttons: state.buttons}
	state.buttons[15] = true
	want("Pad16")
}

func TestANumberedAxisCanBeBoundAndLeavesTheKeyboardAlone(t *testing.T) {
	name := ""
	r := start(func(f *Frame) {
		f.Column("form", f.Bounds(), func(c *Column) { c.Field("name", &name, Entry{}) })
	})
	r.settings.Pad = map[string][]string{"confirm": {"PadAxis3+"}}
	r.press("PadAxis3+")
	r.send(Devices{Held: []string{"PadAxis3-"}, Pressed: []string{"A"}, Typed: []rune{'a'}})
	if r.press("Enter"); name != "a" {
		t.Errorf("typed %q beside a trigger at rest", name)
	}
}
