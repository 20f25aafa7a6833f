package game

import "slices"

// An Action is something that the player can bind keys and pad buttons to.
type Action uint8

// The actions. Their names are stored in the player's options.
const (
	Up Action = iota
	Down
	Left
	Right
	Confirm
	Back
	Menu
	Sprint
	PreviousTab
	NextTab
	Reload
	Fullscreen
	actionCount
)

var actions = [actionCount]struct {
	name      string
	keys, pad []string
}{
	Up:          {"up", []string{"ArrowUp", "W"}, []string{"PadUp", "PadStickUp"}},
	Down:        {"down", []string{"ArrowDown", "S"}, []string{"PadDown", "PadStickDown"}},
	Left:        {"left", []string{"ArrowLeft", "A"}, []string{"PadLeft", "PadStickLeft"}},
	Right:       {"right", []string{"ArrowRight", "D"}, []string{"PadRight", "PadStickRight"}},
	Confirm:     {"confirm", []string{"Enter", "Z", "Space", "NumpadEnter"}, []string{"PadA"}},
	Back:        {"back", []string{"Escape", "X", "Backspace"}, []string{"PadB"}},
	Menu:        {"menu", keptKeys("Tab", "C"), []string{"PadStart", "PadY"}},
	Sprint:      {"sprint", []string{"ShiftLeft", "ShiftRight"}, []string{"PadX"}},
	PreviousTab: {"previous_tab", []string{"Q", "PageUp"}, []string{"PadLB"}},
	NextTab:     {"next_tab", []string{"E", "PageDown"}, []string{"PadRB"}},
	Reload:      {"reload", keptKeys("F5"), nil},
	Fullscreen:  {"fullscreen", keptKeys("F11"), nil},
}

// keptKeys leaves out the keys that never reach the game.
func keptKeys(keys ...string) []string { return slices.DeleteFunc(keys, isPlatformKey) }

// Actions lists every action.
func Actions() []Action {
	all := make([]Action, actionCount)
	for i := range all {
		all[i] = Action(i)
	}
	return all
}

func (a Action) String() string { return actions[a].name }

// Buttons returns the keys, or the pad buttons, that trigger an action.
func (s Settings) Buttons(a Action, pad bool) []string {
	chosen, fallback := s.Keys, actions[a].keys
	if pad {
		chosen, fallback = s.Pad, actions[a].pad
	}
	if buttons, ok := chosen[a.String()]; ok {
		return buttons
	}
	return fallback
}

// binds reports whether a button triggers any action.
func (s Settings) binds(button string) bool {
	for a := range actionCount {
		if slices.Contains(s.Buttons(a, IsPad(button)), button) {
			return true
		}
	}
	return false
}
