package drive

import (
	"fmt"
	"image"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"linklings/game"
)

// Button presses and lets go a key or pad button, by its name in [game.Devices].
func (p *Player) Button(name string) {
	p.t.Helper()
	p.awaitErrand()
	p.devices.Pressed, p.unwatched = []string{name}, nil
	p.Tick(1)
	p.settle()
}

// Tap presses and lets go the buttons of actions, one after another.
func (p *Player) Tap(actions ...game.Action) {
	p.t.Helper()
	for _, a := range actions {
		if p.finger {
			p.tapAction(a)
		} else {
			p.Button(p.buttonFor(a))
		}
	}
}

// Hold keeps an action's button down until done reports true.
func (p *Player) Hold(a game.Action, done func() bool) {
	p.t.Helper()
	button := p.buttonFor(a)
	before := p.devices.Held
	p.devices.Pressed, p.devices.Held = []string{button}, append(slices.Clone(before), button)
	p.Until("holding "+a.String()+" has done its work", done)
	p.devices.Pressed, p.devices.Held = nil, before
}

func (p *Player) buttonFor(a game.Action) string {
	if buttons := p.App.Settings().Buttons(a, p.pad); len(buttons) > 0 {
		return buttons[0]
	}
	return p.App.Settings().Buttons(a, false)[0]
}

// Press waits for a control, walks the focus to it, and confirms. On a phone it taps.
func (p *Player) Press(label string) {
	p.t.Helper()
	p.Until(fmt.Sprintf("%q can be pressed", label), func() bool { return p.Offers(label) })
	if p.finger {
		p.tapControl(label)
		return
	}
	p.Focus(label)
	p.Tap(game.Confirm)
}

// PressIfOffered presses a control that may go at any moment, and never what takes its place.
func (p *Player) PressIfOffered(label string) {
	p.t.Helper()
	switch {
	case !p.Offers(label):
	case p.finger:
		p.tapControl(label)
	case p.walk(func() (game.ShownControl, bool) { return p.find(label) }):
		p.Tap(game.Confirm)
	}
}

// Focus waits for a control and walks the focus to it with the directions. On
// a phone it holds a finger on it.
func (p *Player) Focus(label string) {
	p.t.Helper()
	if p.finger {
		spot := p.bringIntoSight(label).Centre
		p.Drag(spot, spot)
		return
	}
	reached := p.walk(func() (target game.ShownControl, ok bool) {
		p.Until(fmt.Sprintf("%q is a control", label), func() bool { target, ok = p.find(label); return ok })
		return target, ok
	})
	if !reached {
		p.Fatalf("the focus cannot reach %q", label)
	}
}

// walk presses directions until the target, found afresh at each step, has the focus.
func (p *Player) walk(find func() (game.ShownControl, bool)) (reached bool) {
	p.t.Helper()
	const mostSteps = 500
	visits := map[game.ShownControl]int{}
	for range mostSteps {
		target, ok := find()
		if !ok || target.Focused {
			return ok
		}
		controls := p.Screen().Controls
		at := controls[max(0, slices.IndexFunc(controls, func(c game.ShownControl) bool { return c.Focused }))]
		vertical, horizontal := [2]game.Action{game.Down, game.Up}, [2]game.Action{game.Right, game.Left}
		if target.Rect.Min.Y < at.Rect.Min.Y {
			slices.Reverse(vertical[:])
		}
		if target.Rect.Min.X < at.Rect.Min.X {
			slices.Reverse(horizontal[:])
		}
		// Sideways comes late, because on some rows it changes a value.
		ways := [...]game.Action{vertical[0], horizontal[0], vertical[1], horizontal[1]}
		if target.Rect.Min.Y < at.Rect.Max.Y && at.Rect.Min.Y < target.Rect.Max.Y && at.Column == target.Column {
			ways[0], ways[1] = ways[1], ways[0]
		}
		p.Tap(ways[visits[at]%len(ways)])
		p.Tick(1)
		visits[at]++
	}
	return false
}

// Click waits for a control that is in sight and clicks it with the mouse.
func (p *Player) Click(label string) {
	p.t.Helper()
	p.Until(fmt.Sprintf("%q can be clicked", label), func() bool {
		c, ok := p.find(label)
		p.devices.Mouse = c.Centre
		return ok && c.Enabled && !c.Seen.Empty()
	})
	p.ClickAt(p.devices.Mouse)
}

// ClickAt clicks on a pixel of the window, whatever is there.
func (p *Player) ClickAt(spot image.Point) {
	p.t.Helper()
	p.devices.Mouse, p.devices.Clicked = spot, true
	p.Tick(1)
	p.settle()
}

// Wheel turns the mouse's wheel over a pixel of the window, by notches that are positive downwards.
func (p *Player) Wheel(spot image.Point, notches int) {
	p.devices.Mouse, p.devices.Wheel = spot, notches
	p.Tick(1)
}

// Type replaces the text of the open entry and accepts it: on the keyboard,
// with a pad on the letter grid, or in a phone's text box.
func (p *Player) Type(text string) {
	p.t.Helper()
	if p.finger {
		p.typeInBox(text)
		return
	}
	erase := p.T("shell.entry.erase")
	p.Until("an entry is open", func() bool { return p.Offers(erase) })
	if p.pad {
		p.Focus(erase)
	}
	for p.Screen().Typed != "" {
		if p.pad {
			p.Tap(game.Confirm)
		} else {
			p.Button("Backspace")
		}
	}
	for _, r := range text {
		p.typeLetter(r)
	}
	if p.pad {
		p.Tap(game.Menu)
	} else {
		p.Button("Enter")
	}
}

func (p *Player) typeLetter(r rune) {
	p.t.Helper()
	if !p.pad {
		p.awaitErrand()
		p.devices.Typed = []rune{r}
		p.Button(strings.Replace(string(unicode.ToUpper(r)), " ", "Space", 1))
		return
	}
	if r == ' ' {
		p.Tap(game.Sprint)
		return
	}
	for range 3 {
		if slices.ContainsFunc(p.Screen().Controls, func(c game.ShownControl) bool { return c.Label == string(r) }) {
			p.Press(string(r))
			return
		}
		p.Tap(game.NextTab)
	}
	p.Fatalf("%q is not on the letter grid", r)
}

// Fill presses a field and types a text into it.
func (p *Player) Fill(label, text string) {
	p.t.Helper()
	p.Press(label)
	p.Type(text)
}

// Drop drops files on the window.
func (p *Player) Drop(files fs.FS) {
	p.devices.Dropped = files
	p.Tick(2) // the first lists them
}

// CloseWindow presses the window's close button.
func (p *Player) CloseWindow() {
	p.t.Helper()
	p.devices.CloseAsked = true
	p.Tick(1)
	p.settle()
}
