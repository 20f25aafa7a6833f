package tournament

import (
	"image"
	"strconv"

	"linklings/game"
	"linklings/online/bracket"
)

// drawTree draws a knockout bracket. Up and down scroll it; left and right slide its columns.
func (ms *matches) drawTree(f *game.Frame, pane image.Rectangle) {
	v, b := &ms.tree, ms.conn.State.Tour.Bracket
	opened := v.of == nil
	if v.of != b {
		v.layOut(b)
	}
	across := min(v.columns, max(1, (pane.Dx()-6+boxGap)/(leastBoxWidth+boxGap)))
	wanted := ms.nextFocus(f)
	if wanted > 0 {
		column := v.places[wanted-1].X
		v.first = min(max(v.first, column-across+1), column)
	} else if opened {
		v.first = b.Round - b.SwissRounds() - across + 1
	}
	if across < v.columns {
		var slider image.Rectangle
		slider, pane = game.CutBottom(pane, 14)
		v.slide(f, slider, across)
	}
	v.first, v.cursor = max(0, min(v.first, v.columns-across)), 0
	heads, pane := game.CutTop(pane, titleHeight)
	var sheet image.Rectangle
	pitch := 0
	f.Column("tree", pane, func(c *game.Column) {
		// A small bracket spreads out to use the room.
		tenths := max(10, min(16, 10*(pane.Dy()-boxHeight)/max(1, v.height-boxHeight)))
		if b.Format == bracket.Double {
			tenths = 10 // its second section has titles to stay close to
		}
		sheet = c.Row((v.height-boxHeight)*tenths/10 + boxHeight)
		pitch = min((sheet.Dx()+boxGap)/across, 150)
		box := func(place image.Point) image.Rectangle {
			return game.Rect(sheet.Min.X+(place.X-v.first)*pitch, sheet.Min.Y+place.Y*tenths/10, pitch-boxGap, boxHeight)
		}
		shown := func(place image.Point) bool { return place.X >= v.first && place.X < v.first+across }
		for _, title := range v.titles {
			if shown(title.place) {
				line, _ := game.CutTop(box(title.place), titleHeight-1)
				f.TextIn(line, game.AlignCentre, game.Gold1, title.text(f, b.Format))
			}
		}
		for i, m := range b.Matches {
			r := box(v.places[i])
			for _, from := range []bracket.Source{m.FromA, m.FromB} {
				if v.joined(m, from) && (shown(v.places[i]) || shown(v.places[from.Match-1])) {
					ms.drawJoin(f, box(v.places[from.Match-1]), r, b.Matches[from.Match-1])
				}
			}
			// Only boxes near the view are controls, as a full bracket has five hundred.
			if shown(v.places[i]) && (m.ID == wanted || r.Overlaps(pane.Inset(-4*boxPitch))) {
				ms.matchBox(f, r, m, m.ID == wanted)
			}
		}
	})
	// Each column's title stays above it: the last that has scrolled out of the top.
	for column := range across {
		text := ""
		for _, title := range v.titles {
			if title.place.X == v.first+column && sheet.Min.Y+title.place.Y < pane.Min.Y && (title.place.Y >= 0 || text == "") {
				text = title.text(f, b.Format)
			}
		}
		f.TextIn(game.Rect(sheet.Min.X+column*pitch, heads.Min.Y, pitch-boxGap, titleHeight-2), game.AlignCentre, game.Gold1, text)
	}
}

// nextFocus gives the match that the focus must go to on this tick, or 0. It
// leaves a direction that leads off the bracket to the shell.
func (ms *matches) nextFocus(f *game.Frame) int {
	v, wanted := &ms.tree, ms.wanted
	ms.wanted = 0
	if v.cursor > 0 && v.cursor <= len(v.places) {
		for a, way := range [...]image.Point{game.Up: {0, -1}, game.Down: {0, 1}, game.Left: {-1, 0}, game.Right: {1, 0}} {
			if next := v.neighbour(way); next > 0 && f.Repeated(game.Action(a)) {
				f.Sound("ui.move")
				return next
			}
		}
	}
	return min(wanted, len(v.places))
}

// slide draws which columns are on show, with buttons for the mouse.
func (v *treeView) slide(f *game.Frame, r image.Rectangle, across int) {
	r.Min.Y++
	left, r := game.CutLeft(r, 24)
	right, r := game.CutRight(r, 24)
	if f.Button(left, "←", v.first > 0) {
		v.first--
	}
	if f.Button(right, "→", v.first+across < v.columns) {
		v.first++
	}
	track := game.Centred(r, r.Dx()-8, 3)
	f.Fill(track, game.Ink3.Alpha(90))
	f.Fill(game.Rect(track.Min.X+track.Dx()*v.first/v.columns, track.Min.Y, track.Dx()*across/v.columns, 3), game.Ink3)
}

func (title treeTitle) text(f *game.Frame, format bracket.Format) string {
	m := title.match
	switch toGo := title.last - m.Stage; {
	case m.Section == bracket.Final && m.Stage == 1:
		return f.T("online.tree.grand_final")
	case m.Section == bracket.Final:
		return f.T("online.tree.decider")
	case m.Section == bracket.Losers:
		return f.T("online.tree.losers", "n", strconv.Itoa(m.Stage))
	case format == bracket.Double:
		return f.T("online.tree.winners", "n", strconv.Itoa(m.Stage))
	case toGo == 0:
		return f.T("online.tree.final")
	case toGo == 1:
		return f.T("online.tree.semi_finals")
	}
	return f.T("online.tree.round", "n", strconv.Itoa(m.Round))
}

// drawJoin draws the line that a winner follows, in blue for the player's own way.
func (ms *matches) drawJoin(f *game.Frame, from, to image.Rectangle, feeder bracket.Match) {
	colour := game.Cream2
	if feeder.Winner != "" {
		colour = game.Cream1
	}
	if feeder.Winner == ms.conn.State.You.ID {
		colour = game.Sea2
	}
	y0, y1, bend := from.Min.Y+boxHeight/2, to.Min.Y+boxHeight/2, from.Max.X+boxGap/2
	f.Fill(image.Rect(from.Max.X, y0, bend, y0+1), colour)
	f.Fill(image.Rect(bend, min(y0, y1), bend+1, max(y0, y1)+1), colour)
	f.Fill(image.Rect(bend, y1, to.Min.X, y1+1), colour)
}

func (ms *matches) matchBox(f *game.Frame, r image.Rectangle, m bracket.Match, wanted bool) {
	label := ms.label(f, m)
	item := f.Item(r, label, true)
	if wanted {
		f.Focus(label)
	}
	if item.Focused {
		ms.tree.cursor = m.ID
	}
	drawMatchMark(f, game.Rect(r.Min.X+1, r.Min.Y+3, 2, r.Dy()-6), m)
	f.Fill(game.Rect(item.Rect.Min.X, r.Min.Y+boxHeight/2, item.Rect.Dx(), 1), item.Dim.Alpha(50))
	for side, id := range [2]string{m.A, m.B} {
		line := game.Rect(item.Rect.Min.X, r.Min.Y+1+12*side, item.Rect.Dx(), 12)
		points, name := game.CutRight(line, 8)
		ink := ms.seatInk(m, id, item.Ink)
		f.TextIn(name, game.AlignLeft, ink, ms.seatName(f, m, side))
		f.TextIn(points, game.AlignRight, ink, score(m, id))
	}
	if item.Pressed {
		ms.show(f, m.ID)
	}
}
