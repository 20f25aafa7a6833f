package chromium

import (
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"
)

// A Screen is what the game shows. It is empty until the game has started.
type Screen struct {
	Texts    []string
	Controls []Control // of the top scene
	Missing  []string
	Settled  bool
	Typed    string // in the open entry
	Top      string // the top scene's type, such as "*fight.scene"
	Ticks    int
	Bar      map[int]image.Point // a handheld's buttons, by game.Action
	Box      struct{ Place image.Rectangle }
}

// A Control is something to press.
type Control struct {
	Label            string
	Rect, Seen       image.Rectangle // Seen is what is not scrolled out of sight
	Centre           image.Point     // in the device's own pixels, as is ColumnPlace
	ColumnPlace      image.Rectangle
	Below            bool // it ends below its column
	Focused, Enabled bool
}

// Screen describes what is on screen now.
func (tab *Tab) Screen() Screen {
	tab.t.Helper()
	var screen Screen
	// It fails while one page gives way to the next.
	if text, err := tab.eval(`globalThis.linklings?.screen?.() ?? "{}"`); err == nil {
		tab.must(json.Unmarshal([]byte(text), &screen))
	}
	if len(screen.Missing) > 0 {
		tab.t.Fatalf("asked for, and not there: %q", screen.Missing)
	}
	return screen
}

// Shows reports whether some text on screen contains the given text.
func (s Screen) Shows(text string) bool {
	return slices.ContainsFunc(s.Texts, func(shown string) bool { return strings.Contains(shown, text) })
}

// Offers finds a control that can be pressed. A part of a label will do if no label is exactly that.
func (s Screen) Offers(label string) (Control, bool) {
	i := slices.IndexFunc(s.Controls, func(c Control) bool { return c.Label == label })
	if i < 0 {
		i = slices.IndexFunc(s.Controls, func(c Control) bool { return strings.Contains(c.Label, label) })
	}
	if i < 0 {
		return Control{}, false
	}
	return s.Controls[i], s.Controls[i].Enabled
}

// InBattle reports that the battle scene, or its team page, is on top.
func (s Screen) InBattle() bool { return strings.HasPrefix(s.Top, "*fight.") }

// Until waits until done accepts the screen. done may itself give input.
func (tab *Tab) Until(what string, done func(Screen) bool) {
	tab.t.Helper()
	const pause = 25 * time.Millisecond
	deadline := time.Now().Add(patience)
	for screen := tab.Screen(); !done(screen); screen = tab.Screen() {
		if time.Now().After(deadline) {
			tab.t.Fatalf("gave up waiting until %s\npage: %q\ntext: %q\ncontrols: %+v\nscreenshot: %s", what,
				tab.pageText(), screen.Texts, screen.Controls, tab.Shot("failed-"+strings.ReplaceAll(tab.t.Name(), "/", "-")))
		}
		// On a busy machine a browser can be too slow for its handshake, and a player would try again.
		if again, offered := screen.Offers("Connect"); offered && screen.Shows("did not answer in time") {
			tab.PressAt(again.Centre)
		}
		time.Sleep(pause)
	}
}

// See waits until the game shows a text.
func (tab *Tab) See(text string) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf("%q is on screen", text), func(s Screen) bool { return s.Shows(text) })
}

// Read waits until the page itself, and not the game, shows a text.
func (tab *Tab) Read(text string) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf("%q is on the page", text), func(Screen) bool { return strings.Contains(tab.pageText(), text) })
}

func (tab *Tab) pageText() string {
	text, _ := tab.eval("document.body.innerText") // there is none between pages
	return text
}
