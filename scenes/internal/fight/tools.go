package fight

import (
	"linklings/game"
	"linklings/scenes/internal/handbook"
)

// A tool is a small button at the end of the bar, in every kind of battle.
type tool struct {
	label, about, icon string
	open               func(*scene, *game.Frame)
}

func allTools() [2]tool {
	return [...]tool{
		{"fight.log.title", "fight.log.about", "icon.log", (*scene).openLog},
		{"handbook.title", "fight.about_handbook", "icon.handbook", (*scene).openHandbook},
	}
}

func (s *scene) openHandbook(f *game.Frame) { f.Push(handbook.New(s.rules, s.shown.Ruleset)) }

// tool declares the one that ends a row of the bar.
func (s *scene) tool(f *game.Frame, row int) {
	t, r := allTools()[row], game.Cell(game.Rect(mainBar.Max.X+1, 138, 19, 41), 1, 2, 1, row)
	state := f.Control(r, f.T(t.label), true)
	f.Caption(t.icon, "")
	f.ButtonFace(r, state, true)
	f.Draw(t.icon, r.Min.X+5, r.Min.Y+5)
	if state.Pressed {
		t.open(s, f)
	}
}

// toolInFocus says what the tool in focus is for, since its button has no words, or gives "".
func toolInFocus(f *game.Frame) string {
	for _, t := range allTools() {
		if f.Focused() == f.T(t.label) && !f.ByTouch() {
			return f.T(t.about)
		}
	}
	return ""
}
