package overworld

import (
	"image"

	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/describe"
)

// moveRow adds a move to a list, with its class and PP.
func moveRow(f *game.Frame, c *game.Column, rules *battle.Rules, move battle.Move, pp string) game.Item {
	item := c.Item(f.T("move."+move.ID), 16)
	mark, words := game.CutRight(item.Rect, describe.MarkWidth)
	words.Max.X -= 5
	drawType(f, words, item.Ink, move.Type, f.T("move."+move.ID))
	f.TextIn(words, game.AlignRight, item.Dim, f.T("world.pp", "pp", pp))
	describe.DrawMark(f, mark, rules.ClassOf(move.ID, move.Type))
	return item
}

// moveKind words a move's type and class.
func moveKind(f *game.Frame, rules *battle.Rules, move battle.Move) string {
	return f.Join(f.T("type."+move.Type), " · ", describe.ClassName(f, rules.ClassOf(move.ID, move.Type)))
}

// moveFigures words a move's power and accuracy.
func moveFigures(f *game.Frame, move battle.Move) string {
	power, accuracy := "-", "-"
	if move.Power > 0 {
		power = f.Digits(move.Power)
	}
	if move.Accuracy != nil {
		accuracy = f.Digits(*move.Accuracy)
	}
	return f.T("world.move_figures", "power", power, "accuracy", accuracy)
}

// describeMove fills a card with what a move does for a creature.
func describeMove(f *game.Frame, r image.Rectangle, box *describe.Box, rules *battle.Rules, c battle.Creature, id string) {
	move, ok := rules.MoveFor(c, id)
	if !ok {
		return
	}
	head, rest := game.CutTop(r, line)
	figures := moveFigures(f, move)
	right, left := game.CutRight(head, f.Width(figures)+3)
	f.TextIn(left, game.AlignLeft, game.Sea1, moveKind(f, rules, move))
	f.TextIn(right, game.AlignRight, game.Ink2, figures)
	box.Draw(f, rest, game.Ink1, describe.Move(f, rules, rules.DefaultRuleset(), id))
}
