package fight

import (
	"cmp"
	"image"

	"linklings/battle"
	"linklings/game"
)

const (
	logLine   = 11 // pixels
	logIndent = 15 // leaves room for a side's stripe and a move's badge
	logBar    = 6
)

// A logView scrolls through a battle's transcript by whole lines. It keeps up
// with the battle unless it has been scrolled back, and measures only what is in sight.
type logView struct {
	top     logPlace
	held    bool
	pending int // pixels that it has yet to scroll by
	lines   int // that it had room for when last drawn
}

// A logPlace is a line of an entry.
type logPlace struct{ entry, line int }

func (p logPlace) before(other logPlace) bool {
	return cmp.Or(cmp.Compare(p.entry, other.entry), cmp.Compare(p.line, other.line)) < 0
}

func (v *logView) scroll(lines int) { v.pending += lines * logLine }

// turnPage keeps one line in sight. The way is 1 for onwards and -1 for back.
func (v *logView) turnPage(way int) { v.scroll(way * max(v.lines-1, 1)) }

// A logLayout is a transcript set to a width, for one tick.
type logLayout struct {
	f       *game.Frame
	fight   *scene
	entries []entry
	width   int
}

func (l logLayout) wrap(room []string, i int) []string {
	e, width := &l.entries[i], l.width-logIndent
	if figure, _ := e.figure(l.f); figure != "" {
		width -= l.f.Width(figure) + 4
	}
	lines := l.f.AppendLines(room, e.words(l.f, l.fight), width)
	if e.Kind == battle.EventTurn {
		return lines[:min(len(lines), 1)]
	}
	return lines
}

func (l logLayout) height(i int) int {
	var room [8]string
	return len(l.wrap(room[:0], i))
}

// moved gives the place some lines on from another, or back, as far as there are any.
func (l logLayout) moved(p logPlace, lines int) logPlace {
	p.line += lines
	for p.line < 0 && p.entry > 0 {
		p.entry--
		p.line += l.height(p.entry)
	}
	for p.entry < len(l.entries) && p.line >= l.height(p.entry) {
		p.line -= l.height(p.entry)
		p.entry++
	}
	p.line = max(p.line, 0)
	return p
}

func (v *logView) draw(f *game.Frame, s *scene, r image.Rectangle) {
	v.pending += f.Scrolled(r)
	v.lines = r.Dy() / logLine
	bar, text := game.CutRight(game.Centred(r, r.Dx(), v.lines*logLine), logBar)
	l := logLayout{f, s, s.show.told(), text.Dx()}
	last := l.moved(logPlace{entry: len(l.entries)}, -v.lines)
	if !v.held || last.before(v.top) {
		v.top = last
	}
	v.top = l.moved(v.top, v.pending/logLine)
	v.pending %= logLine
	v.held = v.top.before(last)
	if !v.held {
		v.top = last
	}

	row, _ := game.CutTop(text, logLine)
	var room [8]string
	for i, skipped := v.top.entry, v.top.line; i < len(l.entries) && row.In(text); i, skipped = i+1, 0 {
		lines := l.wrap(room[:0], i)
		for n := skipped; n < len(lines) && row.In(text); n++ {
			l.drawLine(row, &l.entries[i], lines[n], n == 0, n == len(lines)-1)
			row = row.Add(image.Pt(0, logLine))
		}
	}
	if last != (logPlace{}) {
		v.drawBar(f, bar, last, len(l.entries))
	}
}

// drawBar goes by entries, as the heights of those out of sight are not known.
func (v *logView) drawBar(f *game.Frame, r image.Rectangle, last logPlace, entries int) {
	r, _ = game.CutRight(r, 2)
	length := max(r.Dy()*(entries-last.entry)/(entries+1), 8)
	above, colour := r.Dy()-length, game.Ink3
	if v.held {
		above, colour = above*v.top.entry/(last.entry+1), game.Gold3
	}
	f.Fill(r, game.Ink0.Alpha(140))
	f.Fill(game.Rect(r.Min.X, r.Min.Y+above, r.Dx(), length), colour)
}

func (l logLayout) drawLine(r image.Rectangle, e *entry, line string, first, last bool) {
	f, y := l.f, r.Min.Y+2
	if e.Kind == battle.EventTurn {
		x := f.Text(r.Min.X, y, game.Gold3, line) + 3
		f.Fill(game.Rect(x, y+3, r.Max.X-x, 1), game.Ink2)
		return
	}
	ink := game.Ink4
	switch {
	case e.Kind == battle.EventFaint:
		ink = game.Rose3
	case e.Kind == battle.EventEnter || e.Line == "battle.move":
		ink = game.Snow4
	}
	if e.Kind != battle.EventWeather {
		f.Fill(game.Rect(r.Min.X, r.Min.Y, 2, r.Dy()), l.fight.colourOf(e.Side))
	}
	f.Text(r.Min.X+logIndent, y, ink, line)
	if first {
		e.drawMark(f, r.Min.X+4, y-1)
	}
	if figure, colour := e.figure(f); last && figure != "" {
		f.TextIn(r, game.AlignRight, colour, figure)
	}
}

// drawMark draws what lets the eye find a move, an entry or a faint.
func (e *entry) drawMark(f *game.Frame, x, y int) {
	switch {
	case e.Kind == battle.EventEnter:
		f.Draw("pip", x+1, y+1)
	case e.Kind == battle.EventFaint:
		f.Text(x+2, y+1, game.Rose3, "×")
	case e.Type != "" && f.HasPicture(f.Join("badge.", e.Type)):
		f.Draw(f.Join("badge.", e.Type), x, y)
	}
}

// colourOf tells the near side's lines and team from the far side's.
func (s *scene) colourOf(side int) game.Colour {
	if side == s.Side {
		return game.Sea3
	}
	return game.Flame2
}
