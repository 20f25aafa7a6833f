package review

import (
	"image"
	"slices"

	"linklings/battle"
	"linklings/game"
)

// A graph plots one side's chance of winning: certain at the top, and none at the bottom.
type graph struct {
	plot  image.Rectangle
	turns int // in the battle, of which some may be yet to be reviewed
	side  int
}

// edge is the x at which a turn starts.
func (g graph) edge(turn int) int { return g.plot.Min.X + (turn-1)*g.plot.Dx()/max(g.turns, 1) }

func (g graph) turnAt(x int) int {
	return max(1, min(((x-g.plot.Min.X+1)*g.turns-1)/g.plot.Dx()+1, g.turns))
}

func (g graph) y(chance int) int { return g.plot.Min.Y + (100-chance)*(g.plot.Dy()-1)/100 }

// band is the strip that a turn takes.
func (g graph) band(turn int) image.Rectangle {
	return image.Rect(g.edge(turn), g.plot.Min.Y, max(g.edge(turn+1), g.edge(turn)+1), g.plot.Max.Y)
}

// runGraph draws the graph, along which the player picks a turn.
func (s *scene) runGraph(f *game.Frame, r image.Rectangle) {
	const axisHeight = 10
	state := f.Control(r, f.T("review.graph"), s.done)
	f.ButtonFace(r, game.Control{Focused: state.Focused && s.done}, true)
	f.Fill(r.Inset(2), game.Ink0)
	axis, plot := game.CutBottom(r.Inset(4), axisHeight)
	g := graph{plot: plot, turns: len(s.facts), side: s.side}
	if s.done {
		s.pickTurn(f, g, r, state)
	}
	g.drawGrid(f)
	g.drawCurve(f, s.review)
	if s.reviewer == nil {
		return
	}
	g.drawAxis(f, axis, s.review.Deciding)
	if s.done {
		g.drawCursor(f, s.turn, s.review.Turns[s.turn-1])
	}
	g.drawNames(f, s.replay.Names)
}

func (s *scene) pickTurn(f *game.Frame, g graph, r image.Rectangle, state game.Control) {
	before := s.turn
	x, scrubbed := f.Scrubbed(r)
	switch {
	case scrubbed:
		s.turn = g.turnAt(x)
	case f.Repeated(game.PreviousTab) || state.Focused && f.Repeated(game.Left):
		s.turn = max(s.turn-1, 1)
	case f.Repeated(game.NextTab) || state.Focused && f.Repeated(game.Right):
		s.turn = min(s.turn+1, g.turns)
	}
	if s.turn != before && !scrubbed {
		f.Sound("ui.move")
	}
	if state.Pressed && !f.ByTouch() { // a finger's tap only picks the turn
		s.watch(f, s.turn)
	}
}

func (g graph) drawGrid(f *game.Frame) {
	for _, chance := range [...]int{0, 25, 75, 100} {
		f.Fill(game.Rect(g.plot.Min.X, g.y(chance), g.plot.Dx(), 1), game.Ink1)
	}
	f.Fill(game.Rect(g.plot.Min.X, g.y(50), g.plot.Dx(), 1), game.Ink3)
}

// drawCurve shades the lead in the colour of the side that has it, and gilds the deciding turns.
func (g graph) drawCurve(f *game.Frame, review battle.Review) {
	even := g.y(50)
	for i, turn := range review.Turns {
		band, from, to := g.band(i+1), g.y(turn.Before[g.side]), g.y(turn.After[g.side])
		deciding := slices.Contains(review.Deciding, i+1)
		for dx := range band.Dx() {
			x, y, next := band.Min.X+dx, from+(to-from)*dx/band.Dx(), from+(to-from)*(dx+1)/band.Dx()
			shade, line := game.Sea2, game.Foam3
			if y > even {
				shade, line = game.Flame1, game.Flame3
			}
			f.Fill(image.Rect(x, even, x+1, y), shade.Alpha(190))
			stroke := image.Rect(x, min(y, next), x+1, max(y, next)+1)
			if deciding {
				stroke.Min.Y, stroke.Max.Y, line = stroke.Min.Y-1, stroke.Max.Y+1, game.Gold3
			}
			f.Fill(stroke, line)
		}
	}
}

func (g graph) drawNames(f *game.Frame, names [2]string) {
	label := func(y int, ink game.Colour, name string) {
		text := f.T("review.ahead", "name", name)
		r := game.Rect(g.plot.Min.X+4, y, min(f.Width(text), g.plot.Dx()/2)+4, 11)
		f.Fill(r, game.Ink0.Alpha(150))
		f.TextIn(r.Inset(2), game.AlignLeft, ink, text)
	}
	label(g.plot.Min.Y+2, game.Foam3, names[g.side])
	label(g.plot.Max.Y-13, game.Flame3, names[1-g.side])
}

// drawAxis numbers as many turns as fit, and stars those that decided the battle.
func (g graph) drawAxis(f *game.Frame, axis image.Rectangle, deciding []int) {
	const labelWidth = 22
	label := func(turn, width int) image.Rectangle {
		return game.Centred(image.Rect(g.edge(turn), axis.Min.Y+2, g.edge(turn+1), axis.Max.Y+1), width, 7)
	}
	every := 1
	for _, every = range [...]int{1, 2, 5, 10, 20, 50, 100, 200} {
		if every*axis.Dx() >= labelWidth*g.turns {
			break
		}
	}
	for turn := every; turn <= g.turns; turn += every {
		place := label(turn, f.Width(f.Digits(turn))+2)
		starred := slices.ContainsFunc(deciding, func(turn int) bool { return label(turn, 8).Overlaps(place) })
		if !starred && place.Max.X <= axis.Max.X+2 {
			f.TextIn(place, game.AlignCentre, game.Ink3, f.Digits(turn))
		}
	}
	for _, turn := range deciding {
		foot, _ := game.CutBottom(g.band(turn).Add(image.Pt(0, 1)), 2)
		f.Fill(foot, game.Gold3)
		f.TextIn(label(turn, 12), game.AlignCentre, game.Gold3, "★")
	}
}

func (g graph) drawCursor(f *game.Frame, number int, turn battle.TurnReview) {
	band := g.band(number)
	f.Fill(band, game.Snow4.Alpha(35))
	for _, end := range [...]image.Point{{band.Min.X, g.y(turn.Before[g.side])}, {band.Max.X - 1, g.y(turn.After[g.side])}} {
		f.Fill(game.Rect(end.X, band.Min.Y, 1, band.Dy()), game.Snow4.Alpha(110))
		f.Fill(game.Rect(end.X-1, end.Y-2, 3, 5), game.Snow4)
		f.Fill(game.Rect(end.X-2, end.Y-1, 5, 3), game.Snow4)
	}
}
