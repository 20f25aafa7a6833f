package assets

import (
	"slices"
	"strings"
)

// A browser fetches its sheets in three packs, so that the wait for the lobby does
// not grow with the art. The page fetches the last two once the lobby shows.
const (
	firstPack     = "first"
	creaturesPack = "creatures"
	battlePack    = "battle"
)

func packOf(sheet string) string {
	shownInLobby := []string{"backdrops-meadow", "creatures-frondle", "creatures-kindlet", "creatures-sploop", "creatures-zipwit"}
	switch {
	case slices.Contains(shownInLobby, sheet):
		return firstPack
	case strings.HasSuffix(sheet, ".idle"), strings.HasPrefix(sheet, "backdrops-"), strings.HasPrefix(sheet, "ui-particles"):
		return battlePack
	case strings.HasPrefix(sheet, "ui-"):
		return firstPack
	}
	return creaturesPack
}
