package chromium

import (
	"fmt"
	"slices"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Press waits for a control that is in sight, and taps or clicks it.
func (tab *Tab) Press(label string) {
	tab.t.Helper()
	var last Control
	var lastAt int
	// A control that has only just come may yet move, as a dialog measures itself.
	tab.Until(fmt.Sprintf("%q can be pressed", label), func(s Screen) bool {
		control, ok := s.Offers(label)
		still := ok && control.Centre == last.Centre && s.Ticks > lastAt
		last, lastAt = control, s.Ticks
		return still
	})
	tab.press(last)
}

// Choose presses one of a page's actions, behind More if it is not on the bar.
func (tab *Tab) Choose(label string) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf("%q is on offer", label), func(s Screen) bool {
		_, offered := s.Offers(label)
		if more, ok := s.Offers("More…"); ok && !offered {
			tab.press(more)
		}
		return offered
	})
	tab.Press(label)
}

func (tab *Tab) press(c Control) {
	tab.t.Helper()
	x, y := float64(c.Centre.X)/tab.device.Scale, float64(c.Centre.Y)/tab.device.Scale
	if tab.device.Touch {
		tab.Do(chromedp.TapXY(x, y))
	} else {
		tab.Do(chromedp.MouseClickXY(x, y))
	}
	tab.letTick()
}

// letTick waits for the game to take in what it has been given, so that two presses are never one.
func (tab *Tab) letTick() {
	tab.t.Helper()
	from := tab.Screen().Ticks
	tab.Until("the game ticks", func(s Screen) bool { return s.Ticks > from+1 })
}

// Key presses and lets go a key, such as kb.Enter.
func (tab *Tab) Key(key string) {
	tab.t.Helper()
	tab.Do(chromedp.KeyEvent(key))
	tab.letTick()
}

// Type fills the open entry, which must be empty, and accepts it.
func (tab *Tab) Type(text string) {
	tab.t.Helper()
	tab.Until("an entry is open", func(s Screen) bool { return s.Top == "*game.entryScene" })
	tab.Do(chromedp.KeyEvent(text))
	tab.Until(fmt.Sprintf("%q is typed", text), func(s Screen) bool { return s.Typed == text })
	tab.Key(kb.Enter)
}

// GiveName answers the question that a newcomer is asked.
func (tab *Tab) GiveName(name string) {
	tab.t.Helper()
	tab.See("What is your name?")
	tab.Type(name)
}

// Fight takes the next step in a battle, if one is wanted: it keeps the order, attacks,
// sends in a replacement, or leaves the result. Call it in the condition of [Tab.Until].
func (tab *Tab) Fight(s Screen) {
	tab.t.Helper()
	if !s.InBattle() {
		return
	}
	for _, label := range []string{"Ready", "FIGHT", "Continue"} {
		if control, ok := s.Offers(label); ok {
			tab.press(control)
			return
		}
	}
	if first := slices.IndexFunc(s.Controls, func(c Control) bool { return c.Enabled }); first >= 0 {
		tab.press(s.Controls[first])
	}
}
