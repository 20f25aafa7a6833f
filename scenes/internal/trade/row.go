package trade

import (
	"strconv"

	"linklings/assets/art"
	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/teams"
)

const spriteSize = 64

// nameOf takes the words apart from the frame's, since two saves may be of two editions.
func nameOf(words game.Content, c battle.Creature) string {
	return words.Text(battle.DisplayName(c.Nickname, c.Species))
}

func pictureOf(f *game.Frame, rules *battle.Rules, c battle.Creature) string {
	if rules.Shiny(c) {
		return f.Figure(c.Species) + ".shiny"
	}
	return f.Figure(c.Species)
}

// row adds a creature to a list, and reports a press.
func row(f *game.Frame, list *game.Column, localised game.Content, label string, c battle.Creature, offered bool) bool {
	item := list.Item(label, teams.IconSize+2)
	icon, words := game.CutLeft(item.Rect, teams.IconSize+4)
	if picture, ok := localised.Picture(art.Figure(localised.Picture, c.Species) + ".icon"); ok {
		at := game.Centred(icon, teams.IconSize, teams.IconSize).Min
		f.DrawImage(picture, at.X, at.Y, game.Look{})
	}
	name, below := game.Cell(words.Inset(2), 1, 2, 0, 0), game.Cell(words.Inset(2), 1, 2, 0, 1)
	f.TextIn(name, game.AlignLeft, item.Ink, nameOf(localised, c))
	f.TextIn(below, game.AlignLeft, item.Dim, f.T("trade.level", "n", strconv.Itoa(c.Level)))
	if offered {
		tag, _ := game.CutRight(below, f.Width(f.T("trade.offered"))+8)
		f.Fill(tag, game.Rose2)
		f.TextIn(tag, game.AlignCentre, game.Snow4, f.T("trade.offered"))
	}
	return item.Pressed
}
