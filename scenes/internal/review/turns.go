package review

import (
	"image"

	"linklings/battle"
	"linklings/game"
)

const (
	iconSize       = 32
	adviceHeight   = 28
	factsHeight    = 2*game.LineHeight + 1
	decidingHeight = 3*game.LineHeight + 4
)

func turnLabel(f *game.Frame, turn int) string {
	return f.T("review.deciding_turn", "turn", f.Digits(turn))
}

// details tells of the turn that is picked on the graph.
func (s *scene) details(f *game.Frame, c *game.Column) {
	switch c.Buttons(f.T("review.watch", "turn", f.Digits(s.turn)), f.T("review.play_on")) {
	case 0:
		s.watch(f, s.turn)
	case 1:
		s.offerPlayOn(f, s.turn, s.side)
	}
	s.drawAdvice(f, c.Row(adviceHeight), s.side, game.Sea1, game.Sea3)
	s.drawAdvice(f, c.Row(adviceHeight), 1-s.side, game.Flame1, game.Flame2)
}

// tellFacts takes the same room for every turn, so that nothing under it jumps.
func (s *scene) tellFacts(f *game.Frame, c *game.Column) {
	r := c.Row(factsHeight)
	f.Clip(r, func() { f.Paragraph(r.Min.X+1, r.Min.Y+3, r.Dx()-2, game.Ink2, wordFacts(f, s.facts[s.turn-1])) })
}

func (s *scene) drawAdvice(f *game.Frame, r image.Rectangle, side int, colour, tint game.Colour) {
	turn := s.review.Turns[s.turn-1]
	advice := turn.Advice[side]
	f.Fill(r, tint.Alpha(45))
	stripe, r := game.CutLeft(r, 2)
	f.Fill(stripe, colour)
	icon, r := game.CutLeft(r, iconSize+2)
	f.Clip(icon, func() { drawIcon(f, icon.Sub(image.Pt(0, 1)), advice.Played.Who, game.Look{}) })
	top, bottom := game.CutTop(r.Inset(2), game.LineHeight)
	change := f.T("review.change", "before", f.Digits(turn.Before[side]), "after", f.Digits(turn.After[side]))
	figures, top := game.CutRight(top, f.Width(change)+4)
	f.TextIn(figures, game.AlignCentre, colour, change)
	f.TextIn(top, game.AlignLeft, game.Ink0, s.wordChoice(f, side, advice))
	verdict, ink := wordVerdict(f, advice)
	f.TextIn(bottom, game.AlignLeft, ink, verdict)
}

func drawIcon(f *game.Frame, r image.Rectangle, who battle.Portrait, look game.Look) {
	picture := f.Join(f.Figure(who.Species), ".icon")
	if who.Shiny {
		picture = f.Join(picture, ".shiny")
	}
	at := game.Centred(r, iconSize, iconSize).Min
	f.DrawWith(picture, at.X, at.Y, look)
}

// decidingList tells each deciding turn from the side that lost ground in it.
func (s *scene) decidingList(f *game.Frame, c *game.Column) {
	c.Heading(f.T("review.deciding"))
	if len(s.review.Deciding) == 0 {
		c.Note(f.T("review.nothing_decided"))
	}
	for _, number := range s.review.Deciding {
		turn, side := s.review.Turns[number-1], 0
		if turn.Gain(0) > 0 {
			side = 1
		}
		item := c.Item(turnLabel(f, number), decidingHeight)
		line := func(i int) image.Rectangle { return game.Cell(item.Rect, 1, 3, 0, i) }
		label, rest := game.CutLeft(line(0), f.Width(turnLabel(f, number))+8)
		f.TextIn(label, game.AlignLeft, game.Gold1, turnLabel(f, number))
		f.TextIn(rest, game.AlignRight, item.Dim, f.T("review.gain", "points", f.Digits(turn.Gain(1-side)), "name", s.replay.Names[1-side]))
		f.TextIn(line(1), game.AlignLeft, item.Ink, s.wordChoice(f, side, turn.Advice[side]))
		verdict, ink := wordVerdict(f, turn.Advice[side])
		f.TextIn(line(2), game.AlignLeft, ink, verdict)
		s.obey(f, number, item.Control)
	}
}

// decidingButtons stand in for the list where there is no room for it.
func (s *scene) decidingButtons(f *game.Frame, c *game.Column) {
	row := c.Row(f.RowHeight())
	for i, number := range s.review.Deciding {
		r := game.Cell(row, len(s.review.Deciding), 1, 2, i)
		state := f.Control(r, turnLabel(f, number), true)
		f.TextIn(r, game.AlignCentre, f.ButtonFace(r, state, true), turnLabel(f, number))
		s.obey(f, number, state)
	}
}

// obey picks a deciding turn as the focus arrives on it, and shows it on a press.
func (s *scene) obey(f *game.Frame, turn int, state game.Control) {
	switch {
	case state.Focused && s.focused != turn:
		s.turn, s.focused = turn, turn
	case !state.Focused && s.focused == turn:
		s.focused = 0
	}
	if state.Pressed {
		s.turn = turn
		s.watch(f, turn)
	}
}
