package fight

import (
	"image"

	"linklings/assets/art"
	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
)

// A figure is a person as a battle shows them. The zero figure is nobody.
type figure struct {
	picture  string
	isWalker bool     // the picture is a sheet, whose first frame stands in
	wear     []string // pictures that are drawn over it
}

// wearing adds the things that have a picture for a view, which is the ending of its name.
func (who figure) wearing(f *game.Frame, things []string, view string) figure {
	for _, thing := range things {
		if f.HasPicture(thing + view) {
			who.wear = append(who.wear, thing+view)
		}
	}
	return who
}

var walkerFrame = game.Rect(0, 0, 16, 24)

func opponentFigure(f *game.Frame, e *world.Encounter) figure {
	switch front := e.Look + art.Front; {
	case e.Look == "":
		return figure{}
	case !f.HasPicture(front):
		return figure{picture: e.Look + ".sheet", isWalker: true}.wearing(f, e.Wear, ".sheet")
	case f.HasPicture(front + "." + e.Trainer):
		return figure{picture: front + "." + e.Trainer}
	default:
		return figure{picture: front}.wearing(f, e.Wear, art.Front)
	}
}

// draw takes the top left of a sprite.
func (who figure) draw(f *game.Frame, x, y int) {
	if who.picture == "" {
		return
	}
	var look game.Look
	if who.isWalker {
		x, y, look = x+16, y+14, game.Look{From: walkerFrame, Zoom: 2}
	}
	f.DrawWith(who.picture, x, y, look)
	for _, thing := range who.wear {
		f.DrawWith(thing, x, y, look)
	}
}

// trainers stand on an adventure's field, each until their first creature enters.
// The opponent steps back in to change creatures, or to use an item.
type trainers struct {
	show             *show
	encounter        *world.Encounter
	player, opponent figure
	still            bool
	aside            slide
}

// asideSpot is where the opponent stands beside their creature.
var asideSpot = image.Pt(256, 16)

func newTrainers(f *game.Frame, sh *show, e *world.Encounter, still bool) *trainers {
	t := &trainers{show: sh, encounter: e, opponent: opponentFigure(f, e), still: still}
	if behind := e.PlayerLook + art.Behind; f.HasPicture(behind) {
		t.player = figure{picture: behind}.wearing(f, e.PlayerWear, art.Behind)
	}
	return t
}

func (t *trainers) draw(f *game.Frame) {
	if gone, there := t.leaving(playerSide); there {
		t.player.draw(f, nearSpot.X-gone, nearSpot.Y)
	}
	if gone, there := t.leaving(opponentSide); there {
		t.opponent.draw(f, farSpot.X+gone, farSpot.Y)
	}
	if away, seen := t.aside.move(t.isActing(), t.still, spriteSize); seen {
		t.opponent.draw(f, asideSpot.X+away, asideSpot.Y)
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

// isActing tells whether the beat is the opponent's doing, and not their creature's.
func (t *trainers) isActing() bool {
	b := &t.show.beat
	sendsAnother := b.Kind == battle.EventEnter && t.show.before.Sides[opponentSide].Guise != ""
	return t.show.playing && b.Side == opponentSide && (isFromBag(&b.Event) || isRecall(&b.Event) || sendsAnother)
}

// drawItem has an item fly from the opponent's hand to their creature.
func (t *trainers) drawItem(f *game.Frame) {
	progress, flying := t.show.during(opponentSide, battle.EventItem)
	if !flying || !isFromBag(&t.show.beat.Event) {
		return
	}
	if icon := t.encounter.Icon(t.show.beat.Item); f.HasPicture(icon) {
		at := arc(asideSpot.Add(image.Pt(8, 20)), farSpot.Add(image.Pt(20, 22)), 30, progress)
		f.DrawWith(icon, at.X, at.Y, game.Look{Zoom: 2})
	}
}
