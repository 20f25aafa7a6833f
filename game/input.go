package game

import (
	"image"
	"io/fs"
	"slices"
	"strings"
)

// Devices is what the window reports for one tick. Keys have Ebitengine's
// names, which are their places on a US keyboard ("ArrowUp", "Z"). Pad buttons
// are named as on an Xbox pad ("PadA"), or by number ("Pad13", "PadAxis3+").
type Devices struct {
	Window     image.Point
	Held       []string
	Pressed    []string // since the last tick, even if already let go
	Typed      []rune
	Mouse      image.Point
	Clicked    bool
	BackClick  bool
	Wheel      int // notches, positive downwards
	Dropped    fs.FS
	CloseAsked bool
	// Handheld asks for the layout of a phone, which has Density pixels to a point.
	Handheld bool
	Density  float64
	Touch    Touch
	// HasTextBox is set if text is typed in a [TextBox].
	HasTextBox bool
	BoxEdit    BoxEdit
	// Character, if set, gives what the player's layout has on a key, in capitals, or "".
	Character func(key string) string
}

const repeatAfter, repeatEvery, resizeTicks = 20, 4, 30 // ticks

// input is the devices as actions. A press is handed out once: to the first who asks.
type input struct {
	Devices
	held              [actionCount]int // ticks
	pressed, repeated [actionCount]bool
	eraseHeld         int
	pointer           image.Point
	pointerMoved      bool
	aim               aim
	resizing          int // ticks
	onPad             bool
	onButtons         bool // keys or a pad were used last
	finger            finger
	altEnter          altEnter
	heldButtons       []string // backs Held
}

// IsPad reports whether a button's name is that of a pad button.
func IsPad(button string) bool { return strings.HasPrefix(button, "Pad") }

func (in *input) read(d Devices, settings Settings, v view, h *handheld, fc *focus) {
	// A mouse that lies still seems to move when the window opens or changes under it.
	if in.resizing = max(in.resizing-1, 0); d.Window != in.Window {
		in.resizing = resizeTicks
	}
	in.pointerMoved = d.Mouse != in.Mouse && in.resizing == 0 || d.Clicked
	in.altEnter.takeFrom(&d)
	// A trigger that rests at one end of its axis must not count as a hand on the pad.
	idle := func(button string) bool { return IsPad(button) && !settings.binds(button) }
	in.heldButtons = slices.DeleteFunc(append(in.heldButtons[:0], d.Held...), idle)
	d.Held = in.heldButtons
	in.Devices = d
	if len(d.Pressed) > 0 || d.Clicked || d.Touch.Down {
		in.onPad, in.onButtons = slices.ContainsFunc(d.Pressed, IsPad), len(d.Pressed) > 0
	}
	for a := range actionCount {
		bound := func(button string) bool { return slices.Contains(settings.Buttons(a, IsPad(button)), button) }
		in.pressed[a] = slices.ContainsFunc(d.Pressed, bound)
		in.held[a] = heldFor(in.held[a], in.pressed[a], slices.ContainsFunc(d.Held, bound))
		in.repeated[a] = repeats(in.held[a])
	}
	in.pressed[Back] = in.pressed[Back] || d.BackClick
	in.eraseHeld = heldFor(in.eraseHeld, slices.Contains(d.Pressed, "Backspace"), slices.Contains(d.Held, "Backspace"))
	in.point(v, h, fc)
}

// point places the pointer by the finger or the mouse, among the last tick's controls.
func (in *input) point(v view, h *handheld, fc *focus) {
	in.finger.follow(in.Touch, v)
	byFinger := in.finger.gesture != noGesture || in.finger.tapped
	spot := v.fromWindow(in.Mouse)
	if byFinger {
		spot = in.finger.from
		in.pointerMoved, in.Clicked = in.finger.landed || in.finger.tapped, in.finger.tapped
	}
	under, isShortcut := h.shortcutAt(spot)
	switch {
	case isShortcut && under.onBar:
		in.pointer = nowhere()
		if in.Clicked {
			in.pressed[under.action], in.repeated[under.action], in.Clicked = true, true, false
		}
	case byFinger && !in.finger.landed: // it presses what it landed on, even if the deck has changed since
	case isShortcut:
		in.pointer = under.target
	case byFinger:
		in.pointer = fc.reach(spot)
	default:
		in.pointer = spot
	}
	if in.finger.landed {
		in.finger.onFocused = in.pointer.In(fc.current.seen)
	}
	if in.Handheld && !byFinger && !in.pointerMoved && len(in.Pressed) == 0 {
		in.aim.wait()
		return
	}
	in.aim.follow(in.pointer, len(in.Pressed) > 0 || in.Clicked, byFinger)
}

func heldFor(ticks int, pressed, held bool) int {
	switch {
	case pressed:
		return 1
	case held:
		return ticks + 1
	}
	return 0
}

func repeats(held int) bool { return held == 1 || held > repeatAfter && held%repeatEvery == 0 }

func (f *Frame) take(a Action, happened bool) bool {
	if f.covered || !happened {
		return false
	}
	f.shell.input.pressed[a], f.shell.input.repeated[a] = false, false
	return true
}

// Pressed reports a new press of an action, and uses it up.
func (f *Frame) Pressed(a Action) bool {
	f.shell.handheld.asksBack = f.shell.handheld.asksBack || a == Back && !f.covered
	pressed := f.take(a, f.shell.input.pressed[a])
	if pressed && a > Right {
		f.shell.unsettled = true
	}
	return pressed
}

// Repeated is like [Frame.Pressed], but fires again while the action is held.
func (f *Frame) Repeated(a Action) bool { return f.take(a, f.shell.input.repeated[a]) }

// Held reports that an action is down.
func (f *Frame) Held(a Action) bool { return !f.covered && f.shell.input.held[a] > 0 }

// Clicked reports a click that no control has taken, and uses it up.
func (f *Frame) Clicked() bool {
	f.shell.handheld.asksClick = f.shell.handheld.asksClick || !f.covered
	clicked := !f.covered && f.shell.input.Clicked
	if clicked {
		f.shell.input.Clicked = false
	}
	return clicked
}

// AnyButton returns the name of a key or pad button pressed this tick, for
// rebinding. It uses up whatever actions the button is bound to.
func (f *Frame) AnyButton() (name string, ok bool) {
	in := &f.shell.input
	if f.covered || len(in.Pressed) == 0 {
		return "", false
	}
	in.pressed, in.repeated = [actionCount]bool{}, [actionCount]bool{}
	return in.Pressed[0], true
}
