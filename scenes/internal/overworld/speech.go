package overworld

import (
	"linklings/game"
	"linklings/game/world"
	"linklings/saves"
)

const speechLines = 2

// speech is the dialogue box: a text that appears letter by letter, two lines
// at a time, and then the options if it is a question.
type speech struct {
	prompt   *world.Prompt
	portrait string // a picture, or empty
	lines    []string
	ticks    int // on this page
	hurried  bool
	asked    bool
}

func newSpeech(f *game.Frame, p *world.Prompt, text, portrait string) speech {
	return speech{prompt: p, portrait: portrait, lines: f.Wrap(text, world.SpeechWidth)}
}

func (s *speech) run(f *game.Frame, speed int) (answer int, done bool) {
	box := game.Rect(8, 134, 304, 42)
	tabLeft := 16
	if s.portrait != "" {
		tabLeft = drawPortrait(f, s.portrait, box)
	}
	f.Box("panel.paper", box)
	if s.prompt.Speaker != "" {
		name := f.T(s.prompt.Speaker, s.prompt.Args...)
		tab := game.Rect(tabLeft, 123, f.Width(name)+14, 15)
		f.Box("button.on", tab)
		f.TextIn(tab, game.AlignCentre, game.Gold0, name)
	}
	s.ticks++
	left := s.ticks * (1 << speed) / 4 // letters
	whole := s.hurried || speed >= saves.MaxTextSpeed
	for i, line := range s.lines[:min(len(s.lines), speechLines)] {
		end := len(line)
		for at := range line {
			if left--; left < 0 && !whole {
				end = min(end, at)
			}
		}
		f.Text(19, 143+i*game.LineHeight, game.Ink1, line[:end])
	}
	if whole = whole || left >= 0; whole && len(s.lines) <= speechLines && s.prompt.Kind == world.Choose {
		return s.options(f)
	}
	if whole {
		f.Draw("cursor.more", 296, 163+f.Ticks()/20%2)
	}
	if !f.Pressed(game.Confirm) && !f.Pressed(game.Back) && !f.Clicked() {
		return 0, false
	}
	if s.hurried = !whole; s.hurried {
		return 0, false
	}
	f.Sound("ui.move")
	if len(s.lines) <= speechLines {
		return 0, true
	}
	s.lines, s.ticks = s.lines[speechLines:], 0
	return 0, false
}

func (s *speech) options(f *game.Frame) (answer int, done bool) {
	const rowHeight, mostRows = 19, 6
	width := 40
	for _, key := range s.prompt.Options {
		width = max(width, f.Width(f.T(key))+20)
	}
	if !s.asked {
		s.asked = true
		f.ResetFocus()
	}
	height := min(len(s.prompt.Options), mostRows)*rowHeight + 10
	box := game.Rect(312-width-12, 132-height, width+12, height)
	f.Box("panel.paper", box)
	f.Column("options", box.Inset(6), func(c *game.Column) {
		for i, key := range s.prompt.Options {
			if !s.prompt.CanUndo(i) {
				f.Irreversible(f.T(key))
			}
			if c.Link(f.T(key), "") {
				answer, done = i, true
			}
		}
	})
	if s.prompt.CanUndo(len(s.prompt.Options)-1) && f.Pressed(game.Back) {
		f.Sound("ui.back")
		return world.Cancel, true
	}
	return answer, done
}
