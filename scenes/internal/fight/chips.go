package fight

import (
	"image"

	"linklings/battle"
	"linklings/game"
)

func pill(f *game.Frame, r image.Rectangle, colour game.Colour) {
	f.Fill(game.Rect(r.Min.X+1, r.Min.Y, r.Dx()-2, r.Dy()), colour)
	f.Fill(game.Rect(r.Min.X, r.Min.Y+1, r.Dx(), r.Dy()-2), colour)
}

// A chipRow lays small labels away from a card: rightwards and down (step 1),
// or leftwards and up (step -1).
type chipRow struct {
	f           *game.Frame
	at          image.Point
	start, step int
}

func (row *chipRow) take(width int) image.Rectangle {
	const longest = 176
	if (row.at.X-row.start)*row.step+width > longest {
		row.nextLine()
	}
	r := image.Rectangle{row.at, row.at.Add(image.Pt(row.step*width, chipHeight))}.Canon()
	row.at.X += row.step * (width + 1)
	return r
}

func (row *chipRow) nextLine() { row.at = image.Pt(row.start, row.at.Y+row.step*(chipHeight+1)) }

func (row *chipRow) chip(text string, colour game.Colour) {
	row.cutChip(text, game.StageWidth, colour)
}

// cutChip adds a chip whose text is cut short at some width.
func (row *chipRow) cutChip(text string, widest int, colour game.Colour) {
	width := min(row.f.Width(text), widest)
	r := row.take(width + 6)
	pill(row.f, r, colour)
	row.f.TextIn(game.Centred(r, width, r.Dy()), game.AlignCentre, game.Snow4, text)
}

// counted adds a chip with a count after its text, unless that is 0.
func (row *chipRow) counted(text string, count int, colour game.Colour) {
	if count > 0 {
		row.chip(text+" "+row.f.Digits(count), colour)
	} else {
		row.chip(text, colour)
	}
}

// drawPips shows a trainer's team: a ring for each that stands, a dot for each that has fainted.
func (s *scene) drawPips(row *chipRow, side int) {
	team := &s.show.tableau.Sides[side]
	if wild := side != s.Side && s.Names[side] == "" && !s.Linked; wild || team.Size == 0 {
		return
	}
	r := row.take(team.Size*8 + 3)
	pill(row.f, r, game.Ink1)
	for i, who := range team.Party[:team.Size] {
		picture := "pip"
		// One in play has no HP from the moment that it is hit, while its bar still drains.
		if who.HP <= 0 && (i != team.Active || !team.InPlay) {
			picture = "pip.out"
		}
		row.f.Draw(picture, r.Min.X+2+i*8, r.Min.Y+2)
	}
}

// A statStage is how far one stat has been raised or lowered.
type statStage struct {
	stat string
	by   int
}

func statStages(st battle.Stages) [8]statStage {
	return [...]statStage{{"atk", st.Atk}, {"def", st.Def}, {"spe", st.Spe}, {"spc", st.Spc}, {"spa", st.Spa}, {"spd", st.Spd}, {"acc", st.Acc}, {"eva", st.Eva}}
}

func (s statStage) words(f *game.Frame) string {
	sign := ""
	if s.by > 0 {
		sign = "+"
	}
	return f.Join(f.T("fight.stat."+s.stat), sign, f.Digits(s.by))
}

func (s *scene) drawConditions(row *chipRow, side int) {
	f := row.f
	for _, stage := range statStages(s.show.tableau.Sides[side].Stages) {
		if stage.by > 0 {
			row.chip(stage.words(f), game.Flame1)
		} else if stage.by < 0 {
			row.chip(stage.words(f), game.Sea1)
		}
	}
	if s.shown.Sides[side].Active != s.show.tableau.Sides[side].Active {
		return
	}
	for _, condition := range s.shown.Sides[side].Conditions {
		row.counted(f.T(condition.Key), s.counter(condition.Count), game.Plum1)
	}
}

// counter hides a count of turns, except between two players, whose views hold only those that they may know.
func (s *scene) counter(turns int) int {
	if s.Linked {
		return turns
	}
	return 0
}

// drawOwnClock shows the player's time on a page that covers the field.
func (s *scene) drawOwnClock(f *game.Frame, r image.Rectangle) {
	clock := s.news.Clocks[s.Side]
	if !clock.Running || s.Watching {
		return
	}
	left, colour := clock.Step, game.Gold3
	if left <= 0 {
		left, colour = clock.Reserve, game.Flame3
	}
	f.TextIn(r.Sub(image.Pt(2, 1)), game.AlignRight, colour, minutes(f, left))
}

func (s *scene) drawBubble(f *game.Frame, side int) {
	if s.Bubble == nil {
		return
	}
	if text := s.Bubble(f, side); text != "" {
		width := min(f.Width(text)+14, 150)
		r := game.Rect(fieldArea.Max.X-width-3, 16, width, 19)
		if side == s.Side {
			r = game.Rect(3, fieldArea.Max.Y-34, width, 19)
		}
		f.Box("panel.card", r)
		f.TextIn(r.Inset(3).Sub(image.Pt(0, 1)), game.AlignCentre, game.Ink0, text)
	}
}
