package game

import (
	"image"
	"slices"
	"strings"
	"testing"

	"linklings/assets"
	"linklings/assets/animation"
	"linklings/assets/manner"
	"linklings/assets/music"
	"linklings/assets/typeset"
)

// bare is the baked art, with keys for words.
type bare struct{}

func (bare) Picture(name string) (*image.RGBA, bool) { return assets.Picture(name) }
func (bare) Text(key string, _ ...string) string     { return key }
func (bare) Fonts() []*typeset.Font                  { return nil }
func (bare) Explain(err error) string                { return err.Error() }
func (bare) Animation(string) *animation.Animation   { return nil }
func (bare) Manner(string) manner.Manner             { return manner.Manner{} }
func (bare) Audio(string) music.Stream               { return nil }

type script struct {
	run    func(*Frame)
	closed bool
	finish func()
}

func (*script) Surface() Surface { return Desk }
func (s *script) Run(f *Frame)   { s.run(f) }
func (s *script) Close() func()  { s.closed = true; return s.finish }

type rig struct {
	*Shell
	settings Settings
}

func start(run func(*Frame)) *rig {
	r := &rig{}
	r.Shell = NewShell(Config{First: &script{run: run}, Skin: NewSkin(bare{}), Settings: func() Settings { return r.settings }})
	r.send(Devices{})
	return r
}

// send gives one tick's input, and lets the screen settle.
func (r *rig) send(d Devices) {
	d.Window = image.Pt(640, 480)
	r.Tick(d)
	for range 4 {
		r.Tick(Devices{Window: d.Window, Mouse: d.Mouse})
	}
}

func (r *rig) press(buttons ...string) {
	for _, button := range buttons {
		r.send(Devices{Pressed: []string{button}, Mouse: r.input.Mouse})
	}
}

func (r *rig) focused() ShownControl {
	controls := r.Inspect().Controls
	return controls[slices.IndexFunc(controls, func(c ShownControl) bool { return c.Focused })]
}

func TestKeysPadAndMouseAllPressAButton(t *testing.T) {
	var pressed []int
	r := start(func(f *Frame) {
		f.Column("menu", f.Bounds(), func(c *Column) {
			if i := c.Buttons("a", "b", "c"); i >= 0 {
				pressed = append(pressed, i)
			}
			if c.If(false).Button("off") {
				t.Error("a disabled button was pressed")
			}
		})
	})
	r.press("Enter", "D", "Z", "PadStickRight", "PadA", "PadDown", "PadA")
	r.send(Devices{Mouse: r.Inspect().Controls[1].Centre, Clicked: true})
	r.settings.Keys = map[string][]string{"confirm": {"K"}}
	r.press("Enter", "K")
	if want := []int{0, 1, 2, 1, 1}; !slices.Equal(pressed, want) {
		t.Errorf("pressed %v, want %v", pressed, want)
	}
}

func TestFocusStaysInSightAndOnItsRow(t *testing.T) {
	rows := strings.Split("abcdefghijklmnopqrstuvwxyz", "")
	r := start(func(f *Frame) {
		f.Column("list", f.Bounds(), func(c *Column) {
			for _, row := range rows {
				c.Button(row)
			}
			c.Text(strings.Repeat("line\n", 30))
			c.Text("the end")
		})
	})
	for _, want := range rows[1:] {
		r.press("PadDown")
		if got := r.focused(); got.Label != want || got.Seen != got.Rect {
			t.Fatalf("focus is on %+v, want all of %s in sight", got, want)
		}
	}
	rows = rows[3:]
	if r.send(Devices{}); r.focused().Label != "z" {
		t.Errorf("focus moved to %s when rows above it went", r.focused().Label)
	}
	for presses := 0; !slices.Contains(r.Inspect().Texts, "the end"); presses++ {
		if r.press("PadDown"); presses > 30 {
			t.Fatal("a pad cannot scroll to the text below the last control")
		}
	}
}

func TestTypedLettersTriggerNothingElse(t *testing.T) {
	name := ""
	r := start(func(f *Frame) {
		f.Column("form", f.Bounds(), func(c *Column) {
			c.Field("name", &name, Entry{Max: 9, Check: func(text string) string { return map[bool]string{true: "empty"}[text == ""] }})
		})
	})
	r.press("Enter", "Enter")
	if !slices.Contains(r.Inspect().Texts, "empty") {
		t.Fatal("a refused text was not explained")
	}
	for _, letter := range "wasdzxcqe!" {
		r.send(Devices{Pressed: []string{strings.ToUpper(string(letter))}, Typed: []rune{letter}})
	}
	r.press("Backspace", "Enter")
	if name != "wasdzxcq" {
		t.Errorf("typed %q", name)
	}
	r.press("PadA", "PadB", "PadRight", "PadA", "PadStart")
	if name != "wasdzxcB" {
		t.Errorf("the letter grid gave %q", name)
	}
}

func TestOnlyAGuardedPanicUnwinds(t *testing.T) {
	var told error
	battle := &script{run: func(*Frame) { panic("bug") }}
	club := &script{run: func(f *Frame) { f.Push(battle) }}
	r := start(func(f *Frame) {
		if f.Pressed(Confirm) {
			f.Push(club)
			f.Guard(func(_ *Frame, err error) { told = err })
		}
		if f.Pressed(Menu) {
			f.Push(battle)
		}
	})
	r.press("Enter")
	if told == nil || !club.closed || !battle.closed || len(r.stack) != 1 {
		t.Fatalf("told %v, with %d scenes left", told, len(r.stack))
	}
	defer func() {
		if recover() == nil {
			t.Error("a panic outside link play was swallowed")
		}
	}()
	r.press("Tab")
}

func TestWrapKeepsEveryLineInsideItsWidth(t *testing.T) {
	r := start(func(*Frame) {})
	f := r.frameFor(r.top(), false)
	text := "Él comió añil\n\nПривет \x1b[31m " + strings.Repeat("W", 40)
	lines := f.Wrap(text, 50)
	for _, line := range lines {
		if f.Width(line) > 50 {
			t.Errorf("%q is %d wide", line, f.Width(line))
		}
	}
	if got, want := strings.Join(strings.Fields(strings.Join(lines, "")), ""), strings.Join(strings.Fields(text), ""); got != want {
		t.Errorf("wrapping changed %q to %q", want, got)
	}
	if f.Width("é") != f.Width("e") || f.Width("\x1b\u202e") != 0 {
		t.Error("an accent must take no room, and a control code must not be drawn")
	}
}

func TestAStillMouseKeepsOutOfAResize(t *testing.T) {
	r := start(func(f *Frame) { f.Column("menu", f.Bounds(), func(c *Column) { c.Buttons("a", "b") }) })
	over := r.Inspect().Controls[1].Centre
	for range 3 {
		r.Tick(Devices{Window: image.Pt(700, 500), Mouse: over})
	}
	if r.focused().Label != "a" {
		t.Error("a change of size moved the focus")
	}
}

func TestSurfacesFitTheWindow(t *testing.T) {
	for _, c := range []struct {
		surface      Surface
		window, size image.Point
		whole        bool
		width        int
	}{
		{Desk, image.Pt(640, 480), image.Pt(320, 240), true, 640},
		{Desk, image.Pt(1366, 768), image.Pt(683, 384), true, 1366},
		{Desk, image.Pt(1920, 1080), image.Pt(640, 360), true, 1920},
		{Stage, image.Pt(1366, 768), image.Pt(320, 180), true, 1280},
		{Stage, image.Pt(1366, 768), image.Pt(320, 180), false, 1365},
	} {
		if v := fit(c.surface, c.window, c.whole); v.size != c.size || v.place.Dx() != c.width {
			t.Errorf("%+v: got %+v", c, v)
		}
	}
}

func TestFramesGoOnWhileScenesFinishInOrder(t *testing.T) {
	var finished []string
	release, runs := make(chan struct{}), 0
	world := &script{run: func(*Frame) {}, finish: func() { finished = append(finished, "world") }}
	saving := &script{finish: func() { <-release; finished = append(finished, "saving") }}
	saving.run = func(f *Frame) {
		f.Text(0, 0, Ink0, "saving")
		if f.Pressed(Back) {
			f.Pop()
			f.Pop()
		} else if f.Pressed(Menu) {
			f.Quit()
		}
	}
	r := start(func(f *Frame) {
		if runs++; f.Pressed(Confirm) {
			f.Push(world)
			f.Push(saving)
		}
	})
	r.press("Enter", "Escape")
	before := runs
	for range 100 {
		r.send(Devices{})
	}
	if texts := r.Inspect().Texts; runs != before || !slices.Equal(texts, []string{"saving"}) {
		t.Fatalf("the scene beneath ran %d times under unfinished work, and %q is shown", runs-before, texts)
	}
	release <- struct{}{}
	r.Await()
	r.press("Enter", "Tab")
	if r.Tick(Devices{}) {
		t.Fatal("quitting waited for the work")
	}
	close(release)
	if r.Close(); !slices.Equal(finished, []string{"saving", "world", "saving", "world"}) {
		t.Errorf("finished %q", finished)
	}
}
