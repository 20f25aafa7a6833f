package tournament

import (
	"image"

	"linklings/online/bracket"
)

const (
	boxHeight, boxPitch = 27, 31
	boxGap              = 12 // between columns, where the lines run
	leastBoxWidth       = 84
	titleHeight         = 14
)

// nowhere is neither shown nor beside any column.
var nowhere = image.Pt(-2, 0)

// treeView is a knockout bracket as laid out, and the player's place in it.
type treeView struct {
	of      *bracket.Bracket
	places  []image.Point // by match: its column and its top
	titles  []treeTitle
	columns int
	height  int

	first  int // the leftmost column on show
	cursor int // the match in focus, or 0
}

// A treeTitle heads a column of one section.
type treeTitle struct {
	place image.Point
	match bracket.Match
	last  int // the last stage of its section
}

// layOut puts each match level with those that feed it, the losers' section
// under the winners', and the finals beside the winners' last match.
func (v *treeView) layOut(b *bracket.Bracket) {
	v.of, v.places, v.titles, v.columns, v.height = b, make([]image.Point, len(b.Matches)), nil, 1, 0
	lastStage := map[bracket.Section]int{}
	for _, m := range b.Matches {
		lastStage[m.Section] = max(lastStage[m.Section], m.Stage)
	}
	top, next := -titleHeight, 0
	for i, m := range b.Matches {
		if !m.Knockout() { // a Swiss round's, before the cut
			v.places[i] = nowhere
			continue
		}
		if i > 0 && m.Section == bracket.Losers && b.Matches[i-1].Section != m.Section {
			top = next + 4
			next = top + titleHeight
		}
		place, fed := image.Pt(max(m.Stage-1, 0), 0), 0
		for _, from := range []bracket.Source{m.FromA, m.FromB} {
			if v.joined(m, from) {
				place.Y += v.places[from.Match-1].Y
				fed++
			}
		}
		if fed > 0 {
			place.Y /= fed
		} else {
			place.Y, next = next, next+boxPitch
		}
		titleTop := top
		if m.Section == bracket.Final {
			place.X, titleTop = place.X+lastStage[bracket.Winners], -titleHeight
		}
		if i == 0 || m.Section != b.Matches[i-1].Section || m.Stage != b.Matches[i-1].Stage {
			v.titles = append(v.titles, treeTitle{image.Pt(place.X, titleTop), m, lastStage[m.Section]})
		}
		v.places[i], v.columns, v.height = place, max(v.columns, place.X+1), max(v.height, place.Y+boxHeight)
	}
}

// joined reports whether a line runs to a match from one of its sources.
func (v *treeView) joined(m bracket.Match, from bracket.Source) bool {
	if from.Match == 0 || from.Loser {
		return false
	}
	section := v.of.Matches[from.Match-1].Section
	return section == m.Section || section == bracket.Winners && m.Section == bracket.Final
}

// neighbour finds the nearest match that lies a given way from the cursor, or 0.
func (v *treeView) neighbour(way image.Point) int {
	best, bestCost := 0, 0
	for i, place := range v.places {
		d := place.Sub(v.places[v.cursor-1])
		if d.X != way.X || way.Y != 0 && d.Y*way.Y <= 0 {
			continue
		}
		if cost := max(d.Y, -d.Y); best == 0 || cost < bestCost {
			best, bestCost = i+1, cost
		}
	}
	return best
}
