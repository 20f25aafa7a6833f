package game

import (
	"image"
	"io/fs"
	"slices"
	"strings"
)

// Devices is what the window reports for one tick. Keys have Ebitengine's
// names ("ArrowUp", "Z"); pad buttons are named as on an Xbox pad ("PadA").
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
	resizing          int // ticks
	onPad             bool
}

// IsPad reports whether a button's name is that of a pad button.
func IsPad(button string) bool { return strings.HasPrefix(button, "Pad") }

func (in *input) read(d Devices, settings Settings, v view) {
	// A mouse that lies still seems to move when the window opens or changes under it.
	if in.resizing = max(in.resizing-1, 0); d.Window != in.Window {
		in.resizing = resizeTicks
	}
	in.pointerMoved = d.Mouse != in.Mouse && in.resizing == 0 || d.Clicked
	in.Devices, in.pointer = d, v.fromWindow(d.Mouse)
	if len(d.Pressed) > 0 || d.Clicked {
		in.onPad = slices.ContainsFunc(d.Pressed, IsPad)
	}
	for a := range actionCount {
		bound := func(button string) bool { return slices.Contains(settings.Buttons(a, IsPad(button)), button) }
		in.pressed[a] = slices.ContainsFunc(d.Pressed, bound)
		in.held[a] = heldFor(in.held[a], in.pressed[a], slices.ContainsFunc(d.Held, bound))
		in.repeated[a] = repeats(in.held[a])
	}
	in.pressed[Back] = in.pressed[Back] || d.BackClick
	in.eraseHeld = heldFor(in.eraseHeld, slices.Contains(d.Pressed, "Backspace"), slices.Contains(d.Held, "Backspace"))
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

// ButtonFor words the first button of an action, on the device last used.
func (f *Frame) ButtonFor(a Action) string {
	for _, pad := range [...]bool{f.shell.input.onPad, false} {
		if buttons := f.shell.settings.Buttons(a, pad); len(buttons) > 0 {
			label, known := f.shell.labels[buttons[0]]
			if !known {
				label = remember(f.shell.labels, buttons[0], ButtonLabel(buttons[0]))
			}
			return label
		}
	}
	return ""
}

// ButtonLabel gives what is printed on a key or pad button.
func ButtonLabel(button string) string { return buttonLabels.Replace(button) }

var buttonLabels = strings.NewReplacer(
	"ArrowUp", "↑", "ArrowDown", "↓", "ArrowLeft", "←", "ArrowRight", "→",
	"PadUp", "↑", "PadDown", "↓", "PadLeft", "←", "PadRight", "→",
	"PadStickUp", "L↑", "PadStickDown", "L↓", "PadStickLeft", "L←", "PadStickRight", "L→",
	"ShiftLeft", "Shift", "Escape", "Esc", "Digit", "", "Pad", "")
