package fight

import (
	"image"

	"linklings/battle"
	"linklings/game"
)

// DrawGrowth shows what a new level has added to each stat, on a card at the top right of the stage.
func DrawGrowth(f *game.Frame, growth *battle.Growth) {
	const rowHeight = 11
	from, to := growth.From, growth.To
	stats := [...]struct {
		label    string
		from, to int
	}{
		{"fight.hp", from.HP, to.HP}, {"fight.stat.atk", from.Atk, to.Atk}, {"fight.stat.def", from.Def, to.Def},
		{"fight.stat.spc", from.Spc, to.Spc}, {"fight.stat.spa", from.Spa, to.Spa}, {"fight.stat.spd", from.Spd, to.Spd},
		{"fight.stat.spe", from.Spe, to.Spe},
	}
	rows := 0
	for _, stat := range stats {
		if stat.to > 0 { // an edition has Spc, or else SpA and SpD
			rows++
		}
	}
	card := game.Rect(184, 5, 130, rows*rowHeight+11)
	f.Box("panel.paper", card)
	f.Draw("cursor.more", card.Min.X+card.Dx()/2-3, card.Max.Y-3+f.Ticks()/20%2)
	row := game.Rect(card.Min.X+9, card.Min.Y+7, card.Dx()-18, 7)
	for _, stat := range stats {
		if stat.to == 0 {
			continue
		}
		gain, rest := game.CutRight(row, 24)
		figure, label := game.CutRight(rest, 58)
		figure.Max.X -= 4
		f.TextIn(label, game.AlignLeft, game.Gold1, f.T(stat.label))
		f.TextIn(figure, game.AlignRight, game.Ink1, f.T("fight.grown", "from", f.Digits(stat.from), "to", f.Digits(stat.to)))
		if stat.to > stat.from {
			pill(f, game.Rect(gain.Min.X, gain.Min.Y-1, gain.Dx(), 9), game.Moss1)
			f.TextIn(gain, game.AlignCentre, game.Snow4, f.Join("+", f.Digits(stat.to-stat.from)))
		}
		row = row.Add(image.Pt(0, rowHeight))
	}
}
