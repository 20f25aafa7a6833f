package game

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

var padButtons = [...]string{
	ebiten.StandardGamepadButtonRightBottom:      "PadA",
	ebiten.StandardGamepadButtonRightRight:       "PadB",
	ebiten.StandardGamepadButtonRightLeft:        "PadX",
	ebiten.StandardGamepadButtonRightTop:         "PadY",
	ebiten.StandardGamepadButtonFrontTopLeft:     "PadLB",
	ebiten.StandardGamepadButtonFrontTopRight:    "PadRB",
	ebiten.StandardGamepadButtonFrontBottomLeft:  "PadLT",
	ebiten.StandardGamepadButtonFrontBottomRight: "PadRT",
	ebiten.StandardGamepadButtonCenterLeft:       "PadSelect",
	ebiten.StandardGamepadButtonCenterRight:      "PadStart",
	ebiten.StandardGamepadButtonLeftStick:        "PadL3",
	ebiten.StandardGamepadButtonRightStick:       "PadR3",
	ebiten.StandardGamepadButtonLeftTop:          "PadUp",
	ebiten.StandardGamepadButtonLeftBottom:       "PadDown",
	ebiten.StandardGamepadButtonLeftLeft:         "PadLeft",
	ebiten.StandardGamepadButtonLeftRight:        "PadRight",
}

const stickThreshold = 0.55

// A deviceReader turns Ebitengine's input into [Devices], reusing its buffers.
type deviceReader struct {
	devices Devices
	keys    []ebiten.Key
	pads    []ebiten.GamepadID
	before  []string
	wheel   float64 // a touchpad scrolls by fractions of a notch
}

func (r *deviceReader) read(window image.Point) Devices {
	r.before = append(r.before[:0], r.devices.Held...)
	_, up := ebiten.Wheel()
	r.wheel -= up
	d := Devices{
		Window: window, Held: r.devices.Held[:0], Pressed: r.devices.Pressed[:0],
		Typed:      ebiten.AppendInputChars(r.devices.Typed[:0]),
		Mouse:      image.Pt(ebiten.CursorPosition()),
		Clicked:    inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		BackClick:  inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight),
		Wheel:      int(r.wheel),
		Dropped:    ebiten.DroppedFiles(),
		CloseAsked: ebiten.IsWindowBeingClosed(),
	}
	r.wheel -= float64(d.Wheel)

	// Pads are read by every window, in front or not.
	if r.pads = ebiten.AppendGamepadIDs(r.pads[:0]); len(r.pads) > 0 && ebiten.IsFocused() {
		for _, pad := range r.pads {
			d.Held = appendPadHeld(d.Held, pad)
		}
	}
	for _, button := range d.Held {
		if !slices.Contains(r.before, button) {
			d.Pressed = append(d.Pressed, button)
		}
	}
	r.keys = inpututil.AppendPressedKeys(r.keys[:0])
	for _, key := range r.keys {
		d.Held = append(d.Held, key.String())
	}
	r.keys = inpututil.AppendJustPressedKeys(r.keys[:0])
	for _, key := range r.keys {
		if key < ebiten.KeyAlt { // from here on, keys stand for either of a left and right pair
			d.Pressed = append(d.Pressed, key.String())
		}
	}
	r.devices = d
	return d
}

func appendPadHeld(held []string, pad ebiten.GamepadID) []string {
	for button, name := range padButtons {
		if ebiten.IsStandardGamepadButtonPressed(pad, ebiten.StandardGamepadButton(button)) {
			held = append(held, name)
		}
	}
	x := ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisLeftStickHorizontal)
	y := ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisLeftStickVertical)
	// Only the stronger axis counts, so that a slanted push moves one way.
	switch strongest := max(x, -x, y, -y); {
	case strongest < stickThreshold:
		return held
	case strongest == x:
		return append(held, "PadStickRight")
	case strongest == -x:
		return append(held, "PadStickLeft")
	case strongest == y:
		return append(held, "PadStickDown")
	}
	return append(held, "PadStickUp")
}
