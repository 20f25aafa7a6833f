package library

import (
	"image"

	"linklings/assets/art"
	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/scenes/internal/teams"
)

// DrawTeamRow fills an item with two lines and a team.
func DrawTeamRow(f *game.Frame, item game.Item, title, detail string, content *loader.Content, team []battle.Creature) {
	icons, words := game.CutRight(item.Rect, min(len(team)*teams.IconSize, item.Rect.Dx()-84))
	first, second := game.CutTop(game.Centred(words, words.Dx(), 26), 13)
	f.TextIn(first, game.AlignLeft, item.Ink, title)
	f.TextIn(second, game.AlignLeft, item.Dim, detail)
	DrawTeam(f, icons, content, team)
}

// DrawTeam draws icons from an arena's art, which the launcher's may lack.
func DrawTeam(f *game.Frame, r image.Rectangle, content *loader.Content, team []battle.Creature) {
	step := min(teams.IconSize, (r.Dx()-teams.IconSize)/max(1, len(team)-1))
	x := r.Min.X + (r.Dx()-teams.IconSize-step*(len(team)-1))/2
	for i, c := range team {
		DrawIcon(f, content, c.Species, x+i*step, r.Min.Y+(r.Dy()-teams.IconSize)/2, game.Look{})
	}
}

// DrawHiddenTeam draws a question mark for each creature.
func DrawHiddenTeam(f *game.Frame, r image.Rectangle, size int) {
	row := game.Centred(r, min(r.Dx()-8, size*22), 16)
	for i := range size {
		f.Draw("missing", game.Centred(game.Cell(row, size, 1, 0, i), 16, 16).Min.X, row.Min.Y)
	}
}

// DrawLineup draws a team, with its leader at full size if there is room.
func DrawLineup(f *game.Frame, r image.Rectangle, content *loader.Content, team []battle.Creature) {
	if leader, ok := content.Picture(art.Figure(content.Picture, team[0].Species)); ok && r.Dy() >= leader.Rect.Dy()+teams.IconSize {
		place := r
		team = team[1:]
		if len(team) > 0 {
			r, place = game.CutBottom(r, teams.IconSize+4)
		}
		place = game.Centred(place, leader.Rect.Dx(), leader.Rect.Dy())
		f.DrawImage(leader, place.Min.X, place.Min.Y, game.Look{})
	}
	DrawTeam(f, r, content, team)
}

// DrawIcon draws a species from an arena's art.
func DrawIcon(f *game.Frame, content *loader.Content, species string, x, y int, look game.Look) {
	if icon, ok := content.Picture(art.Figure(content.Picture, species) + ".icon"); ok {
		f.DrawImage(icon, x, y, look)
	}
}
