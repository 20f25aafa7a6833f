package drive

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"linklings/game"
	"linklings/scenes/internal/errand"
)

const (
	patience  = 90 * time.Second // only a failing test waits this long
	fastTicks = 300              // after these, a wait is probably on the network
)

// Screen describes what is on screen now.
func (p *Player) Screen() game.Screen { return p.shell.Inspect() }

// T words a catalogue key as the launcher would.
func (p *Player) T(key string, args ...string) string {
	return p.App.Localise(p.App.Content).Text(key, args...)
}

// Sees reports whether some text on screen contains the given text.
func (p *Player) Sees(text string) bool {
	return slices.ContainsFunc(p.Screen().Texts, func(shown string) bool { return strings.Contains(shown, text) })
}

// See waits until the text is on screen, or was in a toast while another player was being driven.
func (p *Player) See(text string) {
	p.t.Helper()
	toasted := func(toast string) bool { return strings.Contains(toast, text) }
	p.Until(fmt.Sprintf("%q is on screen", text), func() bool { return p.Sees(text) || slices.ContainsFunc(p.unwatched, toasted) })
}

// Offers reports whether a control with that label can be pressed. Here and in
// Press, a part of a label will do if no label is exactly that.
func (p *Player) Offers(label string) bool {
	c, ok := p.find(label)
	return ok && c.Enabled
}

func (p *Player) find(label string) (game.ShownControl, bool) {
	controls := p.Screen().Controls
	i := slices.IndexFunc(controls, func(c game.ShownControl) bool { return c.Label == label })
	if i < 0 {
		i = slices.IndexFunc(controls, func(c game.ShownControl) bool { return strings.Contains(c.Label, label) })
	}
	if i < 0 {
		return game.ShownControl{}, false
	}
	return controls[i], true
}

// Until ticks until done reports true. done may itself give input.
func (p *Player) Until(what string, done func() bool) {
	p.t.Helper()
	deadline := time.Now().Add(patience)
	for ticks := 0; !done(); ticks++ {
		if p.ended || time.Now().After(deadline) {
			p.Fatalf("gave up waiting until %s", what)
		}
		if ticks > fastTicks {
			time.Sleep(time.Millisecond)
		}
		p.Tick(1)
	}
}

func (p *Player) settle() {
	p.t.Helper()
	var pause time.Duration
	p.Until("the screen settles", func() bool {
		if p.ended || !errand.Is(p.Screen().Top) {
			return p.ended || p.Screen().Settled
		}
		// Ticks slow to a real window's pace, or a toast would expire during a moment's disk work.
		time.Sleep(pause)
		pause = min(pause+time.Millisecond, time.Second/60)
		return false
	})
}

// awaitErrand lets disk work end, which would swallow a press.
func (p *Player) awaitErrand() {
	p.t.Helper()
	if errand.Is(p.Screen().Top) {
		p.settle()
	}
}

// Fatalf fails the test, with the screen's text and a screenshot.
func (p *Player) Fatalf(format string, args ...any) {
	p.t.Helper()
	screen := p.Screen()
	var labels []string
	for _, c := range screen.Controls {
		labels = append(labels, c.Label)
	}
	p.t.Fatalf("%s\ntext: %q\ncontrols: %q\nscreenshot: %s", fmt.Sprintf(format, args...),
		screen.Texts, labels, p.save("failed-"+strings.ReplaceAll(p.t.Name(), "/", "-"), p.shell.Screenshot()))
}

// Shot returns a screenshot, and with -v saves it as .build/shots/NAME.png. It fails
// the test if a control is off screen and cannot be scrolled to, or overlaps another.
func (p *Player) Shot(name string) *image.RGBA {
	p.t.Helper()
	p.checkLayout()
	shot := p.shell.Screenshot()
	if testing.Verbose() { // packing every one would slow make test
		p.save(name, shot)
	}
	return shot
}

// StageShot is [Player.Shot], and returns the stage alone, a pixel for each of its own.
func (p *Player) StageShot(name string) *image.RGBA {
	p.t.Helper()
	return p.stageIn(p.Shot(name))
}

// Stage is the stage as the last tick left it, with no further tick and no file.
func (p *Player) Stage() *image.RGBA { return p.stageIn(p.shell.Screenshot()) }

func (p *Player) stageIn(shot *image.RGBA) *image.RGBA {
	place := p.Screen().Surface
	stage := image.NewRGBA(game.Rect(0, 0, game.StageWidth, game.StageHeight))
	for y := range game.StageHeight {
		for x := range game.StageWidth {
			middle := image.Pt((2*x+1)*place.Dx()/(2*game.StageWidth), (2*y+1)*place.Dy()/(2*game.StageHeight)).Add(place.Min)
			stage.SetRGBA(x, y, shot.RGBAAt(middle.X, middle.Y))
		}
	}
	return stage
}

func (p *Player) checkLayout() {
	p.t.Helper()
	p.Tick(2)
	p.settle()
	controls := p.Screen().Controls
	for i, c := range controls {
		if c.Column == "" && c.Seen != c.Rect || !c.Seen.Empty() && c.Seen.Dx() != c.Rect.Dx() {
			p.Fatalf("%q is cut off", c.Label)
		}
		if j := slices.IndexFunc(controls[:i], func(o game.ShownControl) bool { return o.Seen.Overlaps(c.Seen) }); j >= 0 {
			p.Fatalf("%q overlaps %q", c.Label, controls[j].Label)
		}
	}
}

func (p *Player) save(name string, shot *image.RGBA) string {
	p.t.Helper()
	root, err := os.Getwd()
	p.must(err)
	root = root[:strings.LastIndex(root, string(filepath.Separator)+"scenes")]
	path := filepath.Join(root, ".build", "shots", name+".png")
	var file bytes.Buffer
	p.must((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, shot))
	p.must(os.MkdirAll(filepath.Dir(path), 0o755))
	p.must(os.WriteFile(path, file.Bytes(), 0o644))
	return path
}
