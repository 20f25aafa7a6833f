package practice

import (
	"image"

	"linklings/battle"
	"linklings/game"
	"linklings/online/protocol"
	"linklings/scenes/internal/teams"
)

const (
	posterWidth   = 220
	teamRowHeight = teams.IconSize + 4
)

func drawTeam(f *game.Frame, r image.Rectangle, ink game.Colour, name string, team []battle.Creature) {
	const leastName = 96
	icons, words := game.CutRight(r, min(len(team)*teams.IconSize, r.Dx()-leastName))
	f.TextIn(words, game.AlignLeft, ink, name)
	teams.Icons(f, icons, team)
}

// drawPoster introduces the bot of a strength.
func drawPoster(f *game.Frame, r image.Rectangle, strength protocol.Strength) {
	const sceneHeight, portraitSize = 136, 64
	mascot := map[protocol.Strength]string{protocol.Novice: "kindlet", protocol.Skilled: "cindercoil", protocol.Master: "pyrondo"}[strength]
	f.Box("panel.night", r)
	scene, words := game.CutTop(r.Inset(4), sceneHeight)
	middle := scene.Min.X + scene.Dx()/2
	f.Clip(scene, func() {
		f.Draw("meadow", middle-game.StageWidth/2, scene.Min.Y)
		if f.HasPicture(mascot) { // a cart may have removed it
			f.Draw(mascot, middle-portraitSize/2, scene.Min.Y+56)
		}
	})
	words = words.Inset(6)
	f.Clip(words, func() {
		y := words.Min.Y + 3
		y += f.Paragraph(words.Min.X, y, words.Dx(), game.Gold3, f.T("practice.bot", "id", string(strength))) + 3
		f.Paragraph(words.Min.X, y, words.Dx(), game.Snow3, f.T("practice.about_bot", "id", string(strength)))
	})
}
