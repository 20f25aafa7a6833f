package fight

import (
	"image"

	"linklings/assets/art"
	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
)

// trainers stand on an adventure's field, each until their first creature enters.
type trainers struct {
	show *show
	// These name pictures, and are empty if there is none.
	player, opponent string
	walker           string // stands in for the opponent
}

func newTrainers(f *game.Frame, sh *show, e *world.Encounter) *trainers {
	t := &trainers{show: sh}
	if behind := e.PlayerLook + art.Behind; f.HasPicture(behind) {
		t.player = behind
	}
	switch front := e.Look + art.Front; {
	case e.Trainer == "":
	case !f.HasPicture(front):
		t.walker = e.Look + ".sheet"
	case f.HasPicture(front + "." + e.Trainer):
		t.opponent = front + "." + e.Trainer
	default:
		t.opponent = front
	}
	return t
}

func (t *trainers) draw(f *game.Frame) {
	if gone, there := t.leaving(0); there && t.player != "" {
		f.Draw(t.player, nearSpot.X-gone, nearSpot.Y)
	}
	gone, there := t.leaving(1)
	switch at := farSpot.Add(image.Pt(gone, 0)); {
	case there && t.opponent != "":
		f.Draw(t.opponent, at.X, at.Y)
	case there && t.walker != "":
		f.DrawWith(t.walker, at.X+16, at.Y+14, game.Look{From: game.Rect(0, 0, 16, 24), Zoom: 2})
	}
}

// leaving tells how many pixels a side's trainer has gone towards the edge.
func (t *trainers) leaving(side int) (gone int, there bool) {
	if t.show.tableau.Sides[side].Guise == "" {
		return 0, true
	}
	progress, entering := t.show.during(side, battle.EventEnter)
	return int(progress * progress * 700), entering && t.show.before.Sides[side].Guise == ""
}
