package fight

import (
	"image"

	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/describe"
)

const (
	cardPadding = 6
	cardEdges   = 9   // above and below its lines
	wideCard    = 280 // from which the damage shares the name's line
)

// A moveCard tells all about the move in focus. The zero card is not shown.
type moveCard struct {
	move   battle.MoveSheet
	class  battle.Class
	about  string
	damage battle.DamageRange
	box    *describe.Box
}

func (m *moveMenu) card(f *game.Frame, s *scene) moveCard {
	if s.page != movePage || len(s.options()) == 0 {
		return moveCard{}
	}
	for i, move := range s.active().Moves {
		if f.T("move."+move.ID) == f.Focused() {
			return moveCard{move, s.rules.ClassOf(move.ID, move.Type), describe.Move(f, s.rules, s.view.Ruleset, move.ID), m.ranges.of[i], &m.box}
		}
	}
	return moveCard{}
}

func (c moveCard) shown() bool { return c.move.ID != "" }

// drawOnField is for a stage with no wings. It covers the player's creature, and leaves the cards and the clocks in sight.
func (c moveCard) drawOnField(f *game.Frame) {
	if c.shown() && f.Wings().Strip.Empty() {
		room := image.Rect(1, farCard.Max.Y, nearCard.Min.X-1, fieldArea.Max.Y-chipHeight-3)
		place, _ := game.CutBottom(room, c.height(f, room.Dx()))
		c.draw(f, place)
	}
}

// footnote is for a finger, whose tap would choose a move before it was read.
func footnote(f *game.Frame) string {
	if f.ByTouch() {
		return f.T("fight.move.hold")
	}
	return ""
}

func (c moveCard) height(f *game.Frame, width int) int {
	inside := width - 2*cardPadding
	height := f.Height(c.about, inside) + f.Height(footnote(f), inside)
	if width < wideCard {
		damage, _ := damageWords(f, c.damage)
		height += f.Height(damage, inside)
	}
	return (1+height/game.LineHeight)*describe.TightLine + cardEdges
}

func (c moveCard) draw(f *game.Frame, r image.Rectangle) {
	f.Box("panel.card", r)
	head, rest := game.CutTop(game.Rect(r.Min.X+cardPadding, r.Min.Y+4, r.Dx()-2*cardPadding, r.Dy()-cardEdges), describe.TightLine)
	class, head := game.CutRight(head, describe.MarkWidth+3+f.Width(describe.ClassName(f, c.class)))
	class.Max.X += cardPadding
	describe.DrawClass(f, class, game.Ink2, c.class)
	f.Draw("badge."+c.move.Type, head.Min.X, head.Min.Y+1)
	head.Min.X, head.Max.X = head.Min.X+12, head.Max.X-3
	name := f.T("move." + c.move.ID)
	f.TextIn(head, game.AlignLeft, game.Ink0, name)

	damage, ink := damageWords(f, c.damage)
	if r.Dx() >= wideCard {
		_, head = game.CutLeft(head, f.Width(name)+8)
		f.TextIn(head, game.AlignLeft, ink, damage)
	} else {
		var room [4]string
		for _, line := range f.AppendLines(room[:0], damage, rest.Dx()) {
			head, rest = game.CutTop(rest, describe.TightLine)
			f.TextIn(head, game.AlignLeft, ink, line)
		}
	}
	if note := footnote(f); note != "" && r.Dy() >= c.height(f, r.Dx()) {
		var foot image.Rectangle
		foot, rest = game.CutBottom(rest, describe.TightLine)
		f.TextIn(foot, game.AlignLeft, game.Ink3, note)
	}
	c.box.Draw(f, rest, game.Ink1, c.about)
}
