package fight

import (
	"linklings/battle"
	"linklings/game"
)

// moveRanges are the damage ranges of the moves on offer. The adventure has none.
type moveRanges struct {
	of    [battle.MaxMoves]battle.DamageRange
	step  int
	asked bool
}

// refresh reckons them once a step, off the frame.
func (m *moveRanges) refresh(f *game.Frame, s *scene) {
	if !s.Linked || m.asked && m.step == s.news.Step {
		return
	}
	*m = moveRanges{step: s.news.Step, asked: true}
	rules, view, side, step := s.rules, new(s.view), s.Side, m.step
	f.Tasks().Go(func() func(*game.Frame) {
		ranges := rules.DamageRanges(view, side, view.Sides[side].Active)
		return func(*game.Frame) {
			if m.step == step {
				m.of = ranges
			}
		}
	})
}

// damageFigure words a range as percentages of the foe's full HP, or gives "".
func damageFigure(f *game.Frame, d battle.DamageRange) string {
	switch {
	case !d.Known:
		return ""
	case d.Low == d.High:
		return f.T("fight.move.deals", "figure", f.T("fight.percent", "part", f.Digits(d.High)))
	}
	return f.T("fight.move.deals", "figure", f.T("fight.move.range", "low", f.Digits(d.Low), "high", f.Digits(d.High)))
}

// damageWords is damageFigure with what that may do to the foe.
func damageWords(f *game.Frame, d battle.DamageRange) (string, game.Colour) {
	switch {
	case !d.Known:
		return "", 0
	case d.KnocksOut:
		return f.T("fight.move.knocks_out", "deals", damageFigure(f, d)), game.Moss1
	case d.MayKnockOut:
		return f.T("fight.move.may_knock_out", "deals", damageFigure(f, d)), game.Gold1
	}
	return damageFigure(f, d), game.Sea1
}
