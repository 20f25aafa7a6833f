package game

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"testing"
)

// A phone is a shell in a browser, at some size in points.
type phone struct {
	*Shell
	devices Devices
}

type staged struct{ script }

func (*staged) Surface() Surface { return Stage }

type refusingClipboard struct{}

func (refusingClipboard) Read() (string, error) { return "", errors.ErrUnsupported }
func (refusingClipboard) Write(string) error    { return errors.ErrUnsupported }

func startPhone(first Scene) *phone {
	p := &phone{devices: Devices{Window: image.Pt(1170, 2532), Handheld: true, Density: 3, HasTextBox: true}}
	p.Shell = NewShell(Config{First: first, Skin: NewSkin(bare{}), Settings: func() Settings { return Settings{} }, Clipboard: refusingClipboard{}})
	p.wait(4)
	return p
}

func (p *phone) wait(ticks int) {
	for range ticks {
		p.Tick(p.devices)
		p.top().tasks.Wait()
		p.devices.BoxEdit = BoxEdit{}
	}
}

// stroke takes a finger through some points, a tick at each, and lifts it.
func (p *phone) stroke(points ...image.Point) {
	for _, at := range points {
		p.devices.Touch = Touch{Down: true, At: at}
		p.wait(1)
	}
	p.devices.Touch.Down = false
	p.wait(5)
}

func (p *phone) control(label string) ShownControl {
	controls := p.Inspect().Controls
	return controls[slices.IndexFunc(controls, func(c ShownControl) bool { return c.Label == label })]
}

func (p *phone) edit(e BoxEdit) {
	p.devices.BoxEdit = e
	p.wait(4)
}

func longList(pressed *[]string) Scene {
	return &script{run: func(f *Frame) {
		f.Column("list", f.Bounds().Inset(20), func(c *Column) {
			for i := range 100 {
				if label := fmt.Sprint(i); c.Button(label) {
					*pressed = append(*pressed, label)
				}
			}
		})
	}}
}

func TestAHandheldIsFilledAndItsRowsFitAThumb(t *testing.T) {
	for _, points := range []image.Point{{390, 844}, {844, 390}, {390, 664}, {750, 330}, {320, 568}, {412, 915}, {768, 1024}, {1024, 768}} {
		for _, density := range []float64{2, 2.625, 3} {
			window := image.Pt(int(float64(points.X)*density), int(float64(points.Y)*density))
			for _, surface := range []Surface{Stage, WingedStage, Desk} {
				v := fitHandheld(surface, window, density)
				scale, bounds := float64(v.place.Dx())/float64(v.canvas.Dx()), image.Rectangle{Max: v.size}
				spare := window.Sub(v.place.Size())
				fills := min(spare.X, spare.Y) >= 0 && float64(max(spare.X, spare.Y)) <= scale
				fits := v.size.X >= StageWidth && bounds.In(v.room) && !bounds.Overlaps(v.deck) && v.wings.Strip.In(v.room) && (surface != Desk || v.size.Y >= leastDeskHeight)
				if row := float64(v.rowHeight) * scale / density; !fills || !fits || row < 29 {
					t.Errorf("surface %d on %v at %g: %+v, with rows of %.0f points", surface, points, density, v, row)
				}
			}
		}
	}
}

func TestOnlyATapPresses(t *testing.T) {
	var pressed []string
	p := startPhone(longList(&pressed))
	spot := p.control("3").Centre
	p.stroke(slices.Repeat([]image.Point{spot}, 2*holdTicks)...)
	if !p.control("3").Focused {
		t.Error("holding did not give the focus")
	}
	p.stroke(spot, spot.Add(image.Pt(200, 0)))
	p.devices.Touch = Touch{Down: true, At: spot}
	p.wait(1)
	p.devices.Touch = Touch{Lost: true}
	p.wait(1)
	p.devices.Touch = Touch{}
	p.stroke(spot, spot.Add(image.Pt(9, -9)))
	p.stroke(image.Pt(p.control("5").ColumnPlace.Min.X-12, p.control("5").Centre.Y))
	if want := []string{"3", "5"}; !slices.Equal(pressed, want) {
		t.Errorf("pressed %q; want only the shaky tap and the near miss, %q", pressed, want)
	}
}

func TestAListFollowsAFingerAndGlidesUntilItIsTouched(t *testing.T) {
	var pressed []string
	p := startPhone(longList(&pressed))
	from, to := p.control("10").Centre, p.control("2").Centre
	p.stroke(append([]image.Point{from}, slices.Repeat([]image.Point{to}, 20)...)...)
	p.wait(60)
	if at := p.control("10").Centre; at != to {
		t.Errorf("the row that was dragged to %v is at %v", to, at)
	}
	p.stroke(from, from.Sub(image.Pt(0, 60)), from.Sub(image.Pt(0, 120)))
	lifted := p.control("10").Rect
	p.stroke(to)
	stopped := p.control("10").Rect
	p.wait(30)
	if stopped.Min.Y > lifted.Min.Y || lifted.Min.Y > p.shown.view.fromWindow(to).Y-80 || p.control("10").Rect != stopped || pressed != nil {
		t.Errorf("lifted at %v, stopped at %v, now at %v; pressed %q", lifted, stopped, p.control("10").Rect, pressed)
	}
}

func TestANumberSlidesAndSteps(t *testing.T) {
	level := 50
	p := startPhone(&script{run: func(f *Frame) {
		f.Column("form", f.Bounds(), func(c *Column) { c.Number("level", &level, 5, 100, 5) })
	}})
	row := p.control("level").Centre
	for x, want := range map[int]int{0: 5, 1169: 100, 600: 55} {
		p.stroke(row, image.Pt(300, row.Y), image.Pt(x, row.Y))
		if level != want {
			t.Errorf("sliding to %d gives %d, want %d", x, level, want)
		}
	}
	level = 50
	p.stroke(image.Pt(930, row.Y))
	if level != 45 {
		t.Errorf("the left arrow gives %d", level)
	}
}

func TestTheBarAndTheDeckPressWhatTheyShow(t *testing.T) {
	var done []string
	p := startPhone(&staged{script{run: func(f *Frame) {
		f.Hint(f.Bounds(), Right, "other")
		for what, happened := range map[string]bool{"back": f.Pressed(Back), "right": f.Pressed(Right)} {
			if happened {
				done = append(done, what)
			}
		}
		for i, label := range []string{"a", "b"} {
			if f.Button(Rect(i*20, 160, 18, 18), label, true) {
				done = append(done, fmt.Sprint(label, f.FirstTap()))
			}
		}
	}}})
	large := p.control("b").Centre
	if !p.shown.view.fromWindow(large).In(p.shown.view.deck) {
		t.Errorf("%v is not on the deck", large)
	}
	p.stroke(large.Add(image.Pt(150, 100)))
	p.stroke(large)
	p.stroke(p.Inspect().Bar[Back])
	p.devices.Window = image.Pt(2532, 1170)
	p.wait(2)
	p.stroke(p.Inspect().Bar[Right])
	p.stroke(p.control("a").Centre)
	if want := []string{"btrue", "bfalse", "back", "right", "atrue"}; !slices.Equal(done, want) {
		t.Errorf("got %q, want %q", done, want)
	}
}

func TestARunOfTapsDoesNothingIrreversible(t *testing.T) {
	agreed, asking := 0, false
	p := startPhone(&script{run: func(f *Frame) {
		if !asking {
			asking = f.Button(f.Bounds(), "leave", true)
			return
		}
		f.Irreversible("really")
		if f.Button(f.Bounds(), "really", true) {
			agreed++
		}
	}})
	for i := range 20 {
		p.stroke(image.Pt(500+i%3*15, 900))
	}
	if agreed != 0 || !slices.Contains(p.Inspect().Texts, "shell.touch.wait_first") {
		t.Errorf("agreed %d times, with %q on screen", agreed, p.Inspect().Texts)
	}
	p.wait(aimPause)
	p.stroke(image.Pt(500, 900))
	if agreed != 1 {
		t.Errorf("a tap after a pause agreed %d times", agreed)
	}
}

func TestAnEntryHoldsATextBoxToItsRules(t *testing.T) {
	name := "old"
	p := startPhone(&script{run: func(f *Frame) {
		f.Column("form", f.Bounds(), func(c *Column) { c.Field("name", &name, Entry{Max: 4}) })
	}})
	p.stroke(p.control("name").Centre)
	if box := p.Inspect().Box; box.Text != "old" || box.Place.Empty() || box.Place.Max.Y > p.devices.Window.Y/3 {
		t.Fatalf("the box is %+v", box)
	}
	p.edit(BoxEdit{Changed: true, Text: "Zo\u200be\u0308lla"})
	if text := p.Inspect().Box.Text; text != "Zoël" {
		t.Errorf("the box is left with %q", text)
	}
	p.stroke(p.control("shell.ok").Centre)
	if name != "Zoël" || !p.Inspect().Box.Place.Empty() {
		t.Errorf("the name is %q, and the box %+v", name, p.Inspect().Box)
	}
}

func TestWithoutAClipboardThePlayerPastesAndCopiesInABox(t *testing.T) {
	var pasted string
	p := startPhone(&script{run: func(f *Frame) {
		f.Column("menu", f.Bounds(), func(c *Column) {
			switch c.Buttons("paste", "copy") {
			case 0:
				f.Paste(func(_ *Frame, text string) { pasted = text })
			case 1:
				f.Copy("link")
			}
		})
	}})
	p.stroke(p.control("paste").Centre)
	p.edit(BoxEdit{Changed: true, Text: "two\nlines", Accepted: true})
	p.stroke(p.control("copy").Centre)
	screen := p.Inspect()
	if pasted != "two\nlines" || screen.Box.Kind != CopyBox || screen.Box.Text != "link" || slices.Contains(screen.Texts, "shell.copied") {
		t.Errorf("pasted %q; the box is %+v beside %q", pasted, screen.Box, screen.Texts)
	}
}
