package fight

import (
	"image"
	"slices"

	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/describe"
)

// A moveMenu is the bar's page of moves.
type moveMenu struct {
	last   string // the label of the move last chosen, which the focus returns to
	ranges moveRanges
	box    describe.Box
}

const moveLabelMargin = 20

func moveButton(i int) image.Rectangle { return game.Cell(game.Rect(2, 138, 211, 41), 2, 2, 1, i) }

func (m *moveMenu) run(f *game.Frame, s *scene) {
	m.card(f, s).drawOnField(f)
	details := game.Rect(214, 137, 105, 42)
	f.Box("panel.card", details)
	for i := len(s.active().Moves); i < battle.MaxMoves; i++ {
		pill(f, moveButton(i).Inset(1), game.Ink1)
	}
	for i, move := range s.active().Moves {
		r, label := moveButton(i), f.T("move."+move.ID)
		usable := slices.Contains(s.options(), battle.UseMove(i))
		state := f.Control(r, label, usable)
		f.Caption("badge."+move.Type, moveNote(f, move, m.ranges.of[i]))
		ink := f.ButtonFace(r, state, usable)
		f.Draw("badge."+move.Type, r.Min.X+5, r.Min.Y+5)
		f.TextIn(game.Rect(r.Min.X+18, r.Min.Y, r.Dx()-moveLabelMargin, r.Dy()), game.AlignLeft, ink, label)
		if state.Focused {
			drawMoveDetails(f, details, move)
		}
		if state.Pressed {
			m.last = label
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
func moveNote(f *game.Frame, move battle.MoveSheet, damage battle.DamageRange) string {
	key, _ := effectOf(move)
	figures := f.T("fight.pp", "pp", fraction(f, move.PP, move.MaxPP))
	if move.Power > 0 {
		figures = f.Join(f.T("fight.power", "power", f.Digits(move.Power)), " · ", figures)
	}
	return f.Join(figures, "\n", f.T(key), "\n", damageFigure(f, damage))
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
