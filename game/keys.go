package game

import (
	"slices"
	"strings"
	"unicode"
)

// ButtonFor words the first button of an action, on the device last used.
func (f *Frame) ButtonFor(a Action) string {
	for _, pad := range [...]bool{f.shell.input.onPad, false} {
		if buttons := f.shell.settings.Buttons(a, pad); len(buttons) > 0 {
			return f.ButtonLabel(buttons[0])
		}
	}
	return ""
}

// ButtonLabel gives what is printed on a pad button, or on a key in the player's layout.
func (f *Frame) ButtonLabel(button string) string {
	if character := f.shell.input.character(button); character != "" {
		return character
	}
	label, known := f.shell.labels[button]
	if !known {
		label = remember(f.shell.labels, button, buttonLabels.Replace(button))
	}
	return label
}

var buttonLabels = strings.NewReplacer(
	"ArrowUp", "↑", "ArrowDown", "↓", "ArrowLeft", "←", "ArrowRight", "→",
	"PadUp", "↑", "PadDown", "↓", "PadLeft", "←", "PadRight", "→",
	"PadStickUp", "L↑", "PadStickDown", "L↓", "PadStickLeft", "L←", "PadStickRight", "L→",
	"ShiftLeft", "Shift", "Escape", "Esc", "Digit", "", "Pad", "")

func (in *input) character(key string) string {
	if in.Character == nil {
		return ""
	}
	return in.Character(key)
}

// pressedLetter reports a press of the key that a shortcut means by a capital
// letter: the one that types it or, in another alphabet, the one in its US place.
func (in *input) pressedLetter(letter string) bool {
	otherAlphabet := func(r rune) bool { return r > unicode.MaxASCII && !unicode.Is(unicode.Latin, r) }
	return slices.ContainsFunc(in.Pressed, func(key string) bool {
		character := in.character(key)
		if character == "" || strings.ContainsFunc(character, otherAlphabet) {
			return key == letter
		}
		return character == letter
	})
}

// altEnter hides the Enter of Alt+Enter from the game until that key is let go.
type altEnter struct {
	pressed bool // on this tick
	held    bool
}

func (a *altEnter) takeFrom(d *Devices) {
	isEnter := func(key string) bool { return key == "Enter" || key == "NumpadEnter" }
	isAlt := func(key string) bool { return key == "AltLeft" || key == "AltRight" }
	alt := slices.ContainsFunc(d.Held, isAlt) || slices.ContainsFunc(d.Pressed, isAlt)
	enter := slices.ContainsFunc(d.Pressed, isEnter)
	a.pressed = alt && enter
	a.held = a.pressed || a.held && !enter && slices.ContainsFunc(d.Held, isEnter)
	if a.held {
		d.Pressed, d.Held = slices.DeleteFunc(slices.Clone(d.Pressed), isEnter), slices.DeleteFunc(slices.Clone(d.Held), isEnter)
	}
}
