package chromium

import (
	"fmt"
	"image"
	"slices"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Press waits for a control, scrolls to it, and taps or clicks it.
func (tab *Tab) Press(label string) {
	tab.t.Helper()
	var last Control
	var lastAt int
	// A control that has only just come may yet move, as a dialog measures itself.
	tab.Until(fmt.Sprintf("%q can be pressed", label), func(s Screen) bool {
		control, ok := s.Offers(label)
		still := ok && control.Centre == last.Centre && s.Ticks > lastAt
		last, lastAt = control, s.Ticks
		if still && control.Seen.Dy() < control.Rect.Dy()/2 {
			tab.scrollTowards(control)
			return false
		}
		return still
	})
	tab.PressAt(last.Centre)
}

func (tab *Tab) scrollTowards(c Control) {
	tab.t.Helper()
	const stillTicks = 12 // so that the list does not glide on
	x, y := tab.points(c.ColumnPlace.Min.Add(c.ColumnPlace.Size().Div(2)))
	way := float64(c.ColumnPlace.Dy()) / tab.device.Scale / 2
	if !c.Below {
		way = -way
	}
	if !tab.device.Touch {
		tab.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
		tab.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseWheel, x, y, func(e *input.DispatchMouseEventParams) {
			e.DeltaX, e.DeltaY = 0.01, way // both are needed, and a zero is not sent
		}))
		tab.letTick(ticksForAPress)
		return
	}
	tab.touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: x, Y: y})
	tab.touch(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: x, Y: y - way})
	tab.letTick(stillTicks)
	tab.touch(input.DispatchTouchEventTypeTouchEnd)
	tab.letTick(ticksForAPress)
}

func (tab *Tab) touch(kind input.DispatchTouchEventType, fingers ...*input.TouchPoint) {
	tab.t.Helper()
	_, err := chromedp.Call(tab.Context, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, fingers...)})
	tab.must(err)
}

// points turns the device's own pixels into the page's.
func (tab *Tab) points(at image.Point) (x, y float64) {
	return float64(at.X) / tab.device.Scale, float64(at.Y) / tab.device.Scale
}

// Choose presses one of a page's actions, behind More if it is not on the bar.
func (tab *Tab) Choose(label string) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf("%q is on offer", label), func(s Screen) bool {
		_, offered := s.Offers(label)
		if more, ok := s.Offers("More…"); ok && !offered {
			tab.PressAt(more.Centre)
		}
		return offered
	})
	tab.Press(label)
}

// PressAt taps or clicks a place in the device's own pixels.
func (tab *Tab) PressAt(at image.Point) {
	tab.t.Helper()
	x, y := tab.points(at)
	press := chromedp.MouseClickXY(x, y)
	if tab.device.Touch {
		press = chromedp.TapXY(x, y)
	}
	tab.betweenFrames(press)
}

// Key presses and lets go a key, such as kb.Enter.
func (tab *Tab) Key(key string) {
	tab.t.Helper()
	tab.betweenFrames(chromedp.KeyEvent(key))
}

// betweenFrames gives input while the game stands still, since on a busy machine a
// tap could otherwise last long enough to be a hold. It then waits for the game to take it in.
func (tab *Tab) betweenFrames(press chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	tab.Eval("framesHeld = true")
	tab.Do(press)
	tab.Eval("framesHeld = false")
	tab.letTick(ticksForAPress)
}

// ticksForAPress are one to land, one to lift, and two for the screen to follow.
const ticksForAPress = 4

func (tab *Tab) letTick(ticks int) {
	tab.t.Helper()
	from := tab.Screen().Ticks
	tab.Until("the game ticks", func(s Screen) bool { return s.Ticks >= from+ticks })
}

// Write puts a text in the open box, as a phone's keyboard would.
func (tab *Tab) Write(text string) {
	tab.t.Helper()
	tab.Until("a text box is open", func(s Screen) bool { return !s.Box.Place.Empty() })
	_, err := chromedp.Call(tab.Context, input.InsertText, input.InsertTextParams{Text: text})
	tab.must(err)
}

// Type fills the open entry and accepts it.
func (tab *Tab) Type(text string) {
	tab.t.Helper()
	tab.Write(text)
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
	for _, label := range []string{"Ready", "FIGHT", "Send in", "Continue"} {
		if control, ok := s.Offers(label); ok {
			tab.PressAt(control.Centre)
			return
		}
	}
	first := slices.IndexFunc(s.Controls, func(c Control) bool { return c.Enabled })
	if first >= 0 && (s.Shows("PP ") || s.Shows("Who goes in next?")) {
		tab.PressAt(s.Controls[first].Centre)
	}
}
