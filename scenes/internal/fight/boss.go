package fight

import (
	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/fight/internal/entrance"
)

// newEntrance is nil for an opponent who has none.
func newEntrance(f *game.Frame, e *world.Encounter, name string, who figure, calm bool) *entrance.Card {
	tint, isBoss := e.Boss.Tint()
	if !isBoss {
		return nil
	}
	card := &entrance.Card{
		Name: name, Tones: entrance.TonesOf(tint), Emblem: e.Boss.Emblem, Team: len(e.Known().Sides[opponentSide].Party), Calm: calm,
		Figure: who.picture, From: game.Rect(0, 0, spriteSize, spriteSize), Zoom: 2,
	}
	if who.isWalker {
		card.From, card.Zoom = walkerFrame, 4
	}
	if key := e.Boss.TitleKey(); f.HasText(key) {
		card.Title = f.T(key, "player", e.PlayerName())
	}
	return card
}
