package game

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// A deviceReader turns Ebitengine's input into [Devices], reusing its buffers.
type deviceReader struct {
	devices Devices
	keys    []ebiten.Key
	pads    padReader
	layout  keyboardLayout
	reads   int
	before  []string
	wheel   float64 // a touchpad scrolls by fractions of a notch
}

func newDeviceReader() *deviceReader {
	r := &deviceReader{pads: padReader{kinds: map[string]padKind{}, pads: map[ebiten.GamepadID]*pad{}}, layout: keyboardLayout{}}
	r.devices.Character = r.layout.character
	return r
}

func (r *deviceReader) read(window image.Point) Devices {
	r.before = append(r.before[:0], r.devices.Held...)
	_, up := ebiten.Wheel()
	r.wheel -= up / wheelNotch
	d := Devices{
		Window: window, Held: r.devices.Held[:0], Pressed: r.devices.Pressed[:0],
		Character:  r.devices.Character,
		Typed:      ebiten.AppendInputChars(r.devices.Typed[:0]),
		Mouse:      image.Pt(ebiten.CursorPosition()),
		Clicked:    inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		BackClick:  inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight),
		Wheel:      int(r.wheel),
		Dropped:    ebiten.DroppedFiles(),
		CloseAsked: ebiten.IsWindowBeingClosed(),
	}
	r.wheel -= float64(d.Wheel)

	d.Held = r.pads.appendHeld(d.Held)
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
	r.reads++
	if len(r.keys) > 0 || r.reads%lookEvery == 0 { // the player may have switched layouts
		clear(r.layout)
	}
	r.devices = d
	return d
}
