package fight

import (
	"cmp"
	"image"
	"slices"

	"linklings/battle"
	"linklings/game"
)

// A page is what the command bar offers.
type page uint8

const (
	commandPage page = iota
	movePage
)

// speak writes on paper in a part of the bar. Long text takes a third line, and
// longer still raises the paper over the field.
func speak(f *game.Frame, r image.Rectangle, text string) { speakPart(f, r, text, len(text)) }

func speakPart(f *game.Frame, r image.Rectangle, text string, letters int) {
	const tightLine, mostLines = 11, 12
	r = r.Inset(1)
	var room [mostLines]string
	lines := f.AppendLines(room[:0], text, r.Dx()-20)
	lines = lines[:min(len(lines), mostLines)]
	y, step := r.Min.Y+10, game.LineHeight
	if len(lines) > 2 {
		r.Min.Y -= (len(lines) - 3) * tightLine
		y, step = r.Min.Y+6, tightLine
	}
	f.Box("panel.paper", r)
	for _, line := range lines {
		for i := range line {
			letters--
			if letters < 0 {
				line = line[:i]
				break
			}
		}
		f.Text(r.Min.X+11, y, game.Ink1, line)
		y += step
	}
}

func (s *scene) narrate(f *game.Frame, r image.Rectangle) {
	speakPart(f, r, s.show.line, s.show.letters/4)
}

// wait fills the bar while the battle rests on someone else.
func (s *scene) wait(f *game.Frame) {
	if !s.Linked {
		s.narrate(f, commandBar)
		return
	}
	buttons, words := game.CutRight(mainBar, 65)
	changeable := s.news.Changeable && len(s.news.Options) > 1
	var change image.Rectangle
	if changeable {
		change, words = game.CutRight(words, 53)
	}
	speak(f, words, cmp.Or(toolInFocus(f), s.waitingWords(f)))
	// The focus rests on the paper, so that a press meant for the narration opens nothing.
	f.Control(words, "", true)
	if changeable && (f.Button(game.Rect(change.Min.X+1, 138, 52, 41), f.T("fight.change"), true) || f.Pressed(game.Back)) {
		s.changing, s.refocus = true, true
	}
	for i, c := range s.Commands {
		commandButton(f, game.Cell(game.Rect(buttons.Min.X+1, 138, 64, 41), 1, 2, 1, i), c)
		s.tool(f, i)
	}
}

func (s *scene) waitingWords(f *game.Frame) string {
	if s.Watching {
		return f.T("fight.watching", "near", s.Names[s.Side], "far", s.Names[1-s.Side])
	}
	waiting, own := f.T("fight.waiting", "trainer", s.Names[1-s.Side]), &s.view.Sides[s.Side]
	if slot, ok := s.news.Choice.Move(); ok && slot < len(s.active().Moves) {
		return f.Join(f.T("fight.chose_move", "id", s.active().Moves[slot].ID), "\n", waiting)
	}
	if slot, ok := s.news.Choice.Switch(); ok && slot < len(own.Party) {
		return f.Join(f.T("fight.chose_switch", "name", memberName(f, own.Party[slot].Portrait)), "\n", waiting)
	}
	return waiting
}

func (s *scene) prompt(f *game.Frame) {
	s.moveMenu.ranges.refresh(f, s)
	switch {
	case !slices.ContainsFunc(s.options(), func(c battle.Choice) bool { _, ok := c.Switch(); return !ok }):
		s.narrate(f, commandBar)
		if !f.Covered() {
			f.Push(s.switchPage(true))
		}
	case len(s.options()) == 1 && s.options()[0] == battle.Pass:
		s.narrate(f, commandBar)
		s.choose(f, battle.Pass)
	case s.page == movePage:
		s.moveMenu.run(f, s)
	default:
		s.commands(f)
	}
}

func (s *scene) choose(f *game.Frame, choice battle.Choice) {
	s.feed.choose(f, choice)
	s.wings.log.held = false // to show what comes of it
	s.news.Chosen, s.changing, s.page, s.refocus = true, false, commandPage, true
}

func (s *scene) active() battle.Sheet {
	side := s.view.Sides[s.Side]
	return side.Party[side.Active]
}

func (s *scene) commands(f *game.Frame) {
	words, _ := game.CutLeft(commandBar, 168)
	prompt := "fight.prompt"
	if s.changing {
		prompt = "fight.prompt_again"
	}
	speak(f, words, cmp.Or(toolInFocus(f), f.T(prompt, "name", memberName(f, s.active().Portrait))))
	fight := command{"fight.fight", "icon.fight", func(f *game.Frame) {
		if slices.Contains(s.options(), battle.Auto) {
			s.choose(f, battle.Auto)
			return
		}
		s.page = movePage
		f.ResetFocus()
		f.Focus(s.moveMenu.last)
	}}
	team := command{"fight.team", "icon.team", func(f *game.Frame) { f.Push(s.switchPage(false)) }}
	f.Irreversible(f.T("fight.leave"))
	if s.changing && f.Pressed(game.Back) {
		f.Sound("ui.back")
		s.changing, s.refocus = false, true
	}
	for i, c := range [...]command{fight, s.Commands[0], team, s.Commands[1]} {
		commandButton(f, game.Cell(game.Rect(169, 138, 129, 41), 2, 2, 1, i), c)
		if i%2 == 1 { // so that each row's controls are declared together
			s.tool(f, i/2)
		}
	}
}

func commandButton(f *game.Frame, r image.Rectangle, c command) {
	if c.Do == nil {
		return
	}
	label := f.T(c.Label)
	state := f.Control(r, label, true)
	f.Caption(c.Icon, "")
	ink := f.ButtonFace(r, state, true)
	f.Draw(c.Icon, r.Min.X+6, r.Min.Y+6)
	f.TextIn(game.Rect(r.Min.X+19, r.Min.Y, r.Dx()-21, r.Dy()), game.AlignLeft, ink, label)
	if state.Pressed {
		c.Do(f)
	}
}
