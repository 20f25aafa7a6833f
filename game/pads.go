package game

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"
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

// guessedLayout is SDL's text for the order that most plain USB pads follow.
// Only through such a mapping does Ebitengine tell a hat from the buttons.
const guessedLayout = ",Unknown pad,a:b0,b:b1,x:b2,y:b3,leftshoulder:b4,rightshoulder:b5,lefttrigger:b6,righttrigger:b7," +
	"back:b8,start:b9,leftstick:b10,rightstick:b11,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,leftx:a0,lefty:a1,"

// pointerName matches the devices that Linux lists among the pads because they too have axes.
var pointerName = regexp.MustCompile(`(?i)touch|trackpad|glidepoint|synaptics|mouse|keyboard|tablet|\b(pen|stylus|finger)\b`)

// A padKind is how a model of pad is read.
type padKind uint8

const (
	mappedPad padKind = iota
	// guessedPad has the guessed layout. Since that may be wrong or short, each
	// of its buttons and axes also goes by its number.
	guessedPad
	notAPad
)

// A padReader names what is held on every pad.
type padReader struct {
	ids   []ebiten.GamepadID
	kinds map[string]padKind // by SDL's id for the model
	pads  map[ebiten.GamepadID]*pad
	state padState
}

// padState is one pad at one moment.
type padState struct {
	standard [len(padButtons)]bool
	x, y     float64
	buttons  []bool // the last are hats, four to each
	axes     []float64
}

// A pad is one that is plugged in.
type pad struct {
	model string
	seen  bool
	// resting has been held since the pad was first seen, as a switch or a pedal is.
	resting []string
}

func (r *padReader) appendHeld(held []string) []string {
	r.ids = ebiten.AppendGamepadIDs(r.ids[:0])
	for id := range r.pads {
		if !slices.Contains(r.ids, id) {
			delete(r.pads, id)
		}
	}
	if len(r.ids) == 0 || !ebiten.IsFocused() { // pads are read by every window, in front or not
		return held
	}
	for _, id := range r.ids {
		model := ebiten.GamepadSDLID(id)
		if r.pads[id] == nil || r.pads[id].model != model {
			r.pads[id] = &pad{model: model}
		}
		if _, known := r.kinds[model]; !known {
			r.kinds[model] = adoptPad(model, ebiten.GamepadName(id), ebiten.IsStandardGamepadLayoutAvailable(id), ebiten.GamepadButtonCount(id))
		}
		if kind := r.kinds[model]; kind != notAPad {
			r.state.read(id, kind)
			held = r.pads[id].appendHeld(held, &r.state)
		}
	}
	return held
}

// adoptPad decides how a model is read, and gives Ebitengine a layout for one that lacks it.
func adoptPad(model, name string, mapped bool, buttons int) padKind {
	switch {
	case mapped:
		return mappedPad
	case buttons < 2 || pointerName.MatchString(name):
		return notAPad
	}
	_, _ = ebiten.UpdateStandardGamepadLayoutMappings(model + guessedLayout) // without it, the numbers can still be bound
	return guessedPad
}

func (s *padState) read(id ebiten.GamepadID, kind padKind) {
	for button := range s.standard {
		s.standard[button] = ebiten.IsStandardGamepadButtonPressed(id, ebiten.StandardGamepadButton(button))
	}
	s.x = ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickHorizontal)
	s.y = ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickVertical)
	s.buttons, s.axes = s.buttons[:0], s.axes[:0]
	if kind != guessedPad {
		return
	}
	for button := range ebiten.GamepadButtonCount(id) {
		s.buttons = append(s.buttons, ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton(button)))
	}
	for axis := range ebiten.GamepadAxisCount(id) {
		s.axes = append(s.axes, ebiten.GamepadAxisValue(id, axis))
	}
}

func (p *pad) appendHeld(held []string, s *padState) []string {
	others := len(held)
	held = s.appendHeld(held)
	own := held[others:]
	if !p.seen {
		p.seen, p.resting = true, slices.Clone(own)
	}
	p.resting = slices.DeleteFunc(p.resting, func(name string) bool { return !slices.Contains(own, name) })
	own = slices.DeleteFunc(own, func(name string) bool { return slices.Contains(p.resting, name) })
	return held[:others+len(own)]
}

// appendHeld gives the standard names first, so that rebinding prefers them.
func (s *padState) appendHeld(held []string) []string {
	for button, down := range s.standard {
		if down {
			held = append(held, padButtons[button])
		}
	}
	if direction := stickDirection(s.x, s.y); direction != "" {
		held = append(held, direction)
	}
	for button, down := range s.buttons {
		if down {
			held = append(held, "Pad"+strconv.Itoa(button+1))
		}
	}
	for axis, value := range s.axes {
		if value >= stickThreshold {
			held = append(held, "PadAxis"+strconv.Itoa(axis+1)+"+")
		} else if value <= -stickThreshold {
			held = append(held, "PadAxis"+strconv.Itoa(axis+1)+"-")
		}
	}
	return held
}

// stickDirection counts only the stronger axis, so that a slanted push moves one way.
func stickDirection(x, y float64) string {
	switch strongest := max(x, -x, y, -y); {
	case strongest < stickThreshold:
		return ""
	case strongest == x:
		return "PadStickRight"
	case strongest == -x:
		return "PadStickLeft"
	case strongest == y:
		return "PadStickDown"
	}
	return "PadStickUp"
}
