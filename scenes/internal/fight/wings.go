package fight

import (
	"image"

	"linklings/game"
)

const wingGap = 3

// wings fill the room around the stage. A wide window has the log at the side
// and both teams underneath; any other has what fits in its strip.
type wings struct {
	log   logView
	keyed bool // the tab buttons scroll the log, which they do not in a strip or a replay
}

// readKeys has the tab buttons scroll the log at any time, or open it where it is out of sight.
func (w *wings) readKeys(f *game.Frame, s *scene) {
	w.keyed = !f.Wings().Side.Empty()
	if !w.keyed {
		if f.Pressed(game.PreviousTab) {
			s.openLog(f)
		}
		return
	}
	if f.Repeated(game.PreviousTab) {
		w.log.turnPage(-1)
	}
	if f.Repeated(game.NextTab) {
		w.log.turnPage(1)
	}
}

// draw puts a card, if there is one, where it is nearest to the moves.
func (w *wings) draw(f *game.Frame, s *scene, card moveCard) {
	const teamsHeight, leastLogHeight = 90, 60
	room := f.Wings()
	if room.Strip.Empty() {
		return
	}
	f.InWings(func() {
		f.Fill(room.Strip, game.Ink0)
		log, teams := room.Side, room.Strip
		if log.Empty() {
			teams, log = game.CutTop(room.Strip, 0)
			if log.Dy() >= teamsHeight+leastLogHeight {
				teams, log = game.CutBottom(log, teamsHeight)
			}
		}
		log = log.Inset(wingGap)
		if room.Side.Empty() && room.Strip.Min.Y > 0 {
			log.Min.Y -= wingGap // the bar has an edge of its own, and the smallest window needs the line
		}
		if !teams.Empty() {
			drawRosters(f, s, teams.Inset(wingGap))
		}
		if card.shown() {
			var place image.Rectangle
			place, log = game.CutBottom(log, card.height(f, log.Dx()))
			log.Max.Y -= wingGap
			if log.Dy() < 2*logLine {
				place, log = place.Union(log), image.Rectangle{}
			}
			card.draw(f, place)
		}
		if !log.Empty() {
			w.drawLog(f, s, log)
		}
	})
}

func (w *wings) drawLog(f *game.Frame, s *scene, r image.Rectangle) {
	const titledHeight = 100
	pill(f, r, game.Ink1)
	r = game.Centred(r, r.Dx()-8, r.Dy()-2)
	if r.Dy() >= titledHeight {
		var head image.Rectangle
		head, r = game.CutTop(r, 16)
		f.Draw("icon.log", head.Min.X, head.Min.Y+3)
		f.TextIn(head.Add(image.Pt(13, 0)), game.AlignLeft, game.Snow4, f.T("fight.log.title"))
		if w.keyed && !f.ByTouch() {
			keys, _ := game.CutRight(head, f.Width(f.ButtonFor(game.PreviousTab))+f.Width(f.ButtonFor(game.NextTab))+2*(21+f.Width("↑"))-8)
			keys.Max.X += 8 // the gap after the last hint
			f.Hint(f.Hint(keys, game.PreviousTab, "↑"), game.NextTab, "↓")
		}
	}
	w.log.draw(f, s, r)
}
