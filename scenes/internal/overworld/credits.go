package overworld

import (
	"image"

	"linklings/game"
	"linklings/game/world"
)

// credits rolls a text past the player's party. Confirm hurries it.
type credits struct {
	fullScreen
	s     *Scene
	roll  world.Roll
	ticks int
}

func (c *credits) Run(f *game.Frame) {
	const ticksPerPixel, lineHeight = 3, 16
	state := c.s.game.State()
	f.Fill(f.Bounds(), game.Ink0)
	if c.roll.Backdrop != "" {
		f.Draw(c.roll.Backdrop, 0, 0)
	}
	f.Music(c.roll.Music)
	if c.ticks++; f.Held(game.Confirm) {
		c.ticks += 7
	}
	y := game.StageHeight - c.ticks/ticksPerPixel
	for _, words := range f.Wrap(f.T(c.roll.Key, "player", state.Name), world.SpeechWidth) {
		if y > -lineHeight && y < game.StageHeight {
			f.TextIn(game.Rect(0, y, game.StageWidth, lineHeight), game.AlignCentre, game.Cream3, words)
		}
		y += lineHeight
	}
	turf := game.Rect(0, 138, game.StageWidth, 42)
	f.Fill(turf, game.Ink0)
	drawWindow(f, turf)
	x := (game.StageWidth - 36*len(state.Party) - 20) / 2
	drawWalker(f, image.Pt(x+8, 172), c.s.game.Outfit(), image.Pt(f.Ticks()/10%3, 2), 1)
	for i, member := range state.Party {
		f.Draw(c.s.picture(member, ".icon"), x+24+36*i, 142-(f.Ticks()/12+i)%2)
	}
	if y < 0 {
		f.Pop()
	}
}
