package fight

import (
	"linklings/game"
)

// tools are the small buttons at the end of the bar, in every kind of battle.
var tools = [...]struct{ label, about, icon string }{
	{"fight.log.title", "fight.log.about", "icon.log"},
}

func (s *scene) tools(f *game.Frame) {
	for i := range tools {
		s.tool(f, i)
	}
}

func (s *scene) tool(f *game.Frame, i int) {
	if i >= len(tools) {
		return
	}
	r := game.Cell(game.Rect(mainBar.Max.X+1, 138, 19, 41), 1, len(tools), 1, i)
	state := f.Control(r, f.T(tools[i].label), true)
	f.Caption(tools[i].icon, "")
	f.ButtonFace(r, state, true)
	f.Draw(tools[i].icon, r.Min.X+5, r.Min.Y+5)
	if state.Pressed {
		s.openLog(f)
	}
}

// toolInFocus says what the tool in focus is for, since its button has no words, or gives "".
func toolInFocus(f *game.Frame) string {
	for _, tool := range tools {
		if f.Focused() == f.T(tool.label) && !f.ByTouch() {
			return f.T(tool.about)
		}
	}
	return ""
}
