package club

import (
	"encoding/binary"

	"linklings/assets"
	"linklings/game"
	"linklings/link/lan"
	"linklings/scenes/internal/teams"
)

// codeIcons is how many creatures show a link's code: five of 30 give 24 million codes.
const codeIcons = 5

// codeSpecies gives the creatures that stand for a code. The list has one of
// each family, so that no two look alike, and is part of the LAN protocol: games
// with different lists would show different creatures.
func codeSpecies(code lan.Code) (shown [codeIcons]string) {
	species := [...]string{
		"analemna", "dingle", "flurrit", "frondle", "glimmite", "grovaram", "gustling", "hengeist", "inchoop", "kindlet",
		"latchet", "lorilume", "moonmedu", "morelet", "muffkin", "nautik", "orbitot", "ourobit", "pretzeel", "puffet",
		"quoitoad", "rollick", "snaretta", "sploop", "spoolip", "sprongle", "tambourill", "thimbat", "tuffle", "zipwit",
	}
	const count = uint64(len(species))
	number := binary.BigEndian.Uint64(code[:])
	for i := range shown {
		shown[i], number = species[number%count], number/count
	}
	return shown
}

// drawCode uses the game's own pictures, which no edition or mod changes.
func drawCode(f *game.Frame, c *game.Column, code lan.Code) {
	row := c.Row(teams.IconSize)
	row = game.Centred(row, codeIcons*(teams.IconSize+4), row.Dy())
	for i, species := range codeSpecies(code) {
		icon, _ := assets.Picture(species + ".icon")
		at := game.Centred(game.Cell(row, codeIcons, 1, 0, i), icon.Rect.Dx(), icon.Rect.Dy()).Min
		f.DrawImage(icon, at.X, at.Y, game.Look{})
	}
	c.Note(f.T("club.code"))
}
