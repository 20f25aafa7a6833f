package fight

import (
	"cmp"
	"image"

	"linklings/battle"
	"linklings/game"
)

const iconSize = 32

// A roster draws one side's team in the wings, as far as the show has come.
type roster struct {
	f     *game.Frame
	fight *scene
	side  int
}

// drawRosters puts each team under its creature.
func drawRosters(f *game.Frame, s *scene, r image.Rectangle) {
	for i, side := range [...]int{s.Side, 1 - s.Side} {
		roster{f, s, side}.draw(game.Cell(r, 2, 1, 2*wingGap, i))
	}
}

func (ro roster) draw(r image.Rectangle) {
	const headHeight = 13
	head, body := game.CutTop(r, headHeight)
	ro.drawHead(head)
	columns, rows := battle.MaxParty, 1
	switch {
	case body.Dy() > body.Dx():
		columns, rows = 1, battle.MaxParty
	case body.Dy() >= 2*iconSize:
		columns, rows = battle.MaxParty/2, 2
	}
	for slot := range battle.MaxParty {
		tile := game.Cell(body, columns, rows, 1, slot)
		if slot < ro.fight.show.tableau.Sides[ro.side].Size {
			ro.drawMember(tile, slot)
			if !ro.f.Wings().Strip.Empty() { // a team page needs the stage under it
				ro.fight.inspectIfClicked(ro.f, tile, ro.side, slot)
			}
		} else {
			pill(ro.f, tile, game.Ink1.Alpha(70))
		}
	}
}

func (ro roster) drawHead(r image.Rectangle) {
	f, s := ro.f, ro.fight
	row := chipRow{f: f, at: image.Pt(r.Max.X, r.Min.Y), start: r.Max.X, step: -1}
	s.clockOf(ro.side).addChips(&row, "fight.reserve")
	f.Fill(game.Rect(r.Min.X, r.Min.Y+1, 2, chipHeight-2), s.colourOf(ro.side))
	f.TextIn(game.Rect(r.Min.X+5, r.Min.Y, row.at.X-r.Min.X-7, chipHeight), game.AlignLeft, game.Snow4, cmp.Or(s.Names[ro.side], s.teamTitle(f, ro.side)))
}

// member gives a creature as the show has it, and as nobody if the adventure has yet to send it in.
func (ro roster) member(slot int) battle.Portrait {
	s := ro.fight
	if !s.Linked && ro.side != s.Side && !s.show.transcript.entered[ro.side][slot] {
		return battle.Portrait{Unseen: true}
	}
	return s.show.member(ro.side, slot)
}

func (ro roster) drawMember(r image.Rectangle, slot int) {
	const namedHeight, detailedWidth = 44, 62
	f, team, who := ro.f, &ro.fight.show.tableau.Sides[ro.side], ro.member(slot)
	out := who.HP <= 0 && !who.Unseen
	switch {
	case team.InPlay && team.Active == slot:
		pill(f, r, ro.fight.colourOf(ro.side))
		pill(f, r.Inset(1), game.Ink2)
	case out:
		pill(f, r, game.Ink1.Alpha(130))
	default:
		pill(f, r, game.Ink1)
	}
	if who.Species == "" {
		f.TextIn(r, game.AlignCentre, game.Ink3, "?")
		return
	}
	ink, look := game.Snow4, game.Look{}
	if out {
		ink, look = game.Ink3, game.Look{Cover: game.Ink1.Alpha(200)}
	}
	r = r.Inset(1)
	if r.Dy() >= namedHeight && r.Dx() >= detailedWidth {
		var name image.Rectangle
		name, r = game.CutTop(r, 11)
		f.TextIn(game.Rect(name.Min.X+3, name.Min.Y+3, name.Dx()-4, 7), game.AlignLeft, ink, memberName(f, who))
	}
	place, details := r, image.Rectangle{}
	if r.Dx() >= detailedWidth {
		place, details = game.CutLeft(r, iconSize+1)
	}
	at := game.Centred(place, iconSize, iconSize).Min
	f.Clip(r, func() { f.DrawWith(pictureOf(f, who, ".icon"), at.X, at.Y, look) })
	switch {
	case out:
	case !details.Empty():
		ro.drawDetails(game.Centred(details, details.Dx()-2, 29).Sub(image.Pt(1, 0)), slot, who)
	case !who.Unseen:
		gauge, _ := game.CutBottom(r, 6)
		f.Gauge(gauge, who.HP, who.MaxHP)
		if who.Status != battle.Healthy {
			drawStatus(f, r.Min.X, r.Min.Y, who.Status)
		}
	}
}

// drawDetails has an ailment take the place of the types.
func (ro roster) drawDetails(r image.Rectangle, slot int, who battle.Portrait) {
	f := ro.f
	if who.Status != battle.Healthy {
		drawStatus(f, r.Min.X+1, r.Min.Y+1, who.Status)
	} else {
		drawBadges(f, r.Min.X+1, r.Min.Y+1, ro.fight.typesOf(ro.side, slot))
	}
	figure := game.Rect(r.Min.X+1, r.Min.Y+13, r.Dx(), 7)
	if who.Unseen {
		f.TextIn(figure, game.AlignLeft, game.Ink3, f.T("fight.level", "level", f.Digits(who.Level)))
		return
	}
	f.TextIn(figure, game.AlignLeft, game.Snow4, percentLeft(f, who))
	f.Gauge(game.Rect(r.Min.X, r.Min.Y+22, r.Dx(), 6), who.HP, who.MaxHP)
}
