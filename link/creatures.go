package link

import (
	"fmt"
	"slices"

	"linklings/battle"
	"linklings/link/wire"
)

// CheckBounds holds received creatures to the wire's sizes. It belongs in the
// Check method of any message that carries some.
func CheckBounds(creatures []battle.Creature) error {
	for i, c := range creatures {
		longestID := max(len(c.ID), len(c.Species), len(c.Item), len(c.Status))
		for _, move := range c.Moves {
			longestID = max(longestID, len(move.ID))
		}
		if longestID > maxWireID || len(c.Moves) > maxWireMoves || max(len(c.Nickname), len(c.Trainer)) > maxWireText {
			return fmt.Errorf("creature %d is too large", i+1)
		}
	}
	return nil
}

// drawable leaves control codes out of the text that creatures carry. Every
// reader does the same, so it cannot split a battle. It copies only a list that it changes.
func drawable(creatures []battle.Creature) []battle.Creature {
	for i, c := range creatures {
		nickname, trainer := wire.Printable(c.Nickname, maxWireText), wire.Printable(c.Trainer, maxWireText)
		if nickname != c.Nickname || trainer != c.Trainer {
			creatures = slices.Clone(creatures)
			creatures[i].Nickname, creatures[i].Trainer = nickname, trainer
		}
	}
	return creatures
}
