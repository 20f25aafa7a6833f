package fight

import (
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
	buttons, words := game.CutRight(commandBar, 74)
	changeable := s.news.Changeable && len(s.news.Options) > 1
	var change image.Rectangle
	if changeable {
		change, words = game.CutRight(words, 60)
	}
	if s.Watching {
		speak(f, words, f.T("fight.watching", "near", s.Names[s.Side], "far", s.Names[1-s.Side]))
	} else {
		speak(f, words, f.T("fight.waiting", "trainer", s.Names[1-s.Side]))
	}
	// The focus rests on the paper, so that a press meant for the narration opens nothing.
	f.Control(words, "", true)
	if changeable && (f.Button(game.Centred(change, 58, 41), f.T("fight.change"), true) || f.Pressed(game.Back)) {
		s.changing, s.refocus = true, true
	}
	for i, c := range s.Commands {
		commandButton(f, game.Cell(buttons.Inset(1).Add(image.Pt(0, 1)), 1, 2, 1, i), c)
	}
}

func (s *scene) prompt(f *game.Frame) {
	switch {
	case !slices.ContainsFunc(s.options(), func(c battle.Choice) bool { _, ok := c.Switch(); return !ok }):
		s.narrate(f, commandBar)
		if !f.Covered() {
			f.Push(s.teamPage(s.Side, true))
		}
	case len(s.options()) == 1 && s.options()[0] == battle.Pass:
		s.narrate(f, commandBar)
		s.choose(f, battle.Pass)
	case s.page == movePage:
		s.moves(f)
	default:
		s.commands(f)
	}
}

func (s *scene) choose(f *game.Frame, choice battle.Choice) {
	s.feed.choose(f, choice)
	s.news.Chosen, s.changing, s.page, s.refocus = true, false, commandPage, true
}

func (s *scene) active() battle.Sheet {
	side := s.view.Sides[s.Side]
	return side.Party[side.Active]
}

func (s *scene) commands(f *game.Frame) {
	words, _ := game.CutLeft(commandBar, 174)
	prompt := "fight.prompt"
	if s.changing {
		prompt = "fight.prompt_again"
	}
	speak(f, words, f.T(prompt, "name", memberName(f, s.active().Portrait)))
	fight := command{"fight.fight", "icon.fight", func(f *game.Frame) {
		if slices.Contains(s.options(), battle.Auto) {
			s.choose(f, battle.Auto)
			return
		}
		s.page = movePage
		f.ResetFocus()
		f.Focus(s.lastMove)
	}}
	team := command{"fight.team", "icon.team", func(f *game.Frame) { f.Push(s.teamPage(s.Side, false)) }}
	f.Irreversible(f.T("fight.leave"))
	if s.changing && f.Pressed(game.Back) {
		f.Sound("ui.back")
		s.changing, s.refocus = false, true
	}
	for i, c := range [...]command{fight, s.Commands[0], team, s.Commands[1]} {
		commandButton(f, game.Cell(game.Rect(175, 138, 143, 41), 2, 2, 1, i), c)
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
	f.Draw(c.Icon, r.Min.X+7, r.Min.Y+6)
	f.TextIn(game.Rect(r.Min.X+21, r.Min.Y, r.Dx()-24, r.Dy()), game.AlignLeft, ink, label)
	if state.Pressed {
		c.Do(f)
	}
}

const moveLabelMargin = 20

func moveButton(i int) image.Rectangle { return game.Cell(game.Rect(2, 138, 211, 41), 2, 2, 1, i) }

func (s *scene) moves(f *game.Frame) {
	details := game.Rect(214, 137, 105, 42)
	f.Box("panel.card", details)
	for i := len(s.active().Moves); i < battle.MaxMoves; i++ {
		pill(f, moveButton(i).Inset(1), game.Ink1)
	}
	for i, move := range s.active().Moves {
		r, label := moveButton(i), f.T("move."+move.ID)
		usable := slices.Contains(s.options(), battle.UseMove(i))
		state := f.Control(r, label, usable)
		f.Caption("badge."+move.Type, moveNote(f, move))
		ink := f.ButtonFace(r, state, usable)
		f.Draw("badge."+move.Type, r.Min.X+5, r.Min.Y+5)
		f.TextIn(game.Rect(r.Min.X+18, r.Min.Y, r.Dx()-moveLabelMargin, r.Dy()), game.AlignLeft, ink, label)
		if state.Focused {
			drawMoveDetails(f, details, move)
		}
		if state.Pressed {
			s.lastMove = label
			s.choose(f, battle.UseMove(i))
		}
	}
	if f.Pressed(game.Back) {
		f.Sound("ui.back")
		s.page = commandPage
		f.ResetFocus()
	}
}

func drawMoveDetails(f *game.Frame, r image.Rectangle, move battle.MoveSheet) {
	line := func(i int) image.Rectangle { return game.Rect(r.Min.X+6, r.Min.Y+5+i*11, r.Dx()-12, 7) }
	f.TextIn(line(0), game.AlignLeft, game.Ink0, f.T("type."+move.Type))
	f.TextIn(line(0), game.AlignRight, game.Ink1, f.T("fight.pp", "pp", fraction(f, move.PP, move.MaxPP)))
	if move.Power > 0 {
		f.TextIn(line(1), game.AlignLeft, game.Ink2, f.T("fight.power", "power", f.Digits(move.Power)))
	}
	if move.Accuracy > 0 {
		f.TextIn(line(1), game.AlignRight, game.Ink2, f.Digits(move.Accuracy)+"%")
	}
	key, colour := effectOf(move)
	f.TextIn(line(2), game.AlignLeft, colour, f.T(key))
}

// moveNote is a move's details for its large button on a phone.
func moveNote(f *game.Frame, move battle.MoveSheet) string {
	key, _ := effectOf(move)
	figures := f.T("fight.pp", "pp", fraction(f, move.PP, move.MaxPP))
	if move.Power > 0 {
		figures = f.Join(f.T("fight.power", "power", f.Digits(move.Power)), " · ", figures)
	}
	return f.Join(figures, "\n", f.T(key))
}

func effectOf(move battle.MoveSheet) (key string, colour game.Colour) {
	key, colour = "fight.effect.even", game.Ink2
	switch {
	case move.Disabled:
		key, colour = "fight.effect.disabled", game.Flame1
	case move.Effectiveness == 0:
		key, colour = "fight.effect.none", game.Flame1
	case !move.Attack:
		key = "fight.effect.support"
	case move.SetAmount:
		key = "fight.effect.set"
	case move.Effectiveness < 100:
		key, colour = "fight.effect.weak", game.Gold1
	case move.Effectiveness > 100:
		key, colour = "fight.effect.strong", game.Moss1
	}
	return key, colour
}
