package arena

import "linklings/game"

// drawVersus slides the two names in on slanted bands.
func (b *Arena) drawVersus(f *game.Frame) {
	const bandHeight, slideTicks = 44, 14
	f.Fill(f.Bounds(), game.Ink0)
	left := max(0, slideTicks-b.age)
	slide := left * left * game.StageWidth / (slideTicks * slideTicks)
	for side, name := range [2]string{b.game.Start.HostName, b.game.Start.GuestName} {
		way, top := 2*side-1, 26+side*84
		ground, edge := [2]game.Colour{game.Flame1, game.Sea1}[side], [2]game.Colour{game.Flame3, game.Sea3}[side]
		for y := range bandHeight {
			colour := ground
			if y < 2 || y >= bandHeight-2 {
				colour = edge
			}
			f.Fill(game.Rect(way*(slide+44)-(y-bandHeight/2)/2, top+y, game.StageWidth, 1), colour)
		}
		x := (game.StageWidth-2*f.Width(name))/2 + way*(slide+28)
		f.BigText(x+1, top+16, 2, game.Ink0, name)
		f.BigText(x, top+15, 2, game.Snow4, name)
	}
	versus := f.T("online.versus")
	f.BigText((game.StageWidth-3*f.Width(versus))/2, 80, 3, game.Gold3, versus)
}
