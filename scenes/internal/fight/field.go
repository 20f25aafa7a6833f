package fight

import (
	"image"

	"linklings/game"
)

const spriteSize = 64

var (
	fieldArea  = game.Rect(0, 0, game.StageWidth, 136)
	commandBar = game.Rect(0, 136, game.StageWidth, 44)
	mainBar    = game.Rect(0, 136, 298, 44) // what the tools leave of it
	nearSpot   = image.Pt(46, 72)           // top left of a sprite
	farSpot    = image.Pt(204, 20)
)

func (s *scene) spot(side int) image.Point {
	if side == s.Side {
		return nearSpot
	}
	return farSpot
}

// heart is where effects meet a side's creature.
func (s *scene) heart(side int) image.Point { return s.spot(side).Add(image.Pt(spriteSize/2, 38)) }

// towardsFoe is 1 for the near side, which faces right, and -1 for the far one.
func (s *scene) towardsFoe(side int) int {
	if side == s.Side {
		return 1
	}
	return -1
}

func (s *scene) drawField(f *game.Frame) {
	s.wings.draw(f, s, s.moveMenu.card(f, s))
	s.guard.Draw(f, fieldArea, func() {
		s.drawBackdrop(f)
		if s.Under != nil {
			s.Under(f)
		}
		s.drawCreature(f, 1-s.Side)
		s.drawCreature(f, s.Side)
		s.drawThrow(f)
		s.animator.DrawInFront(f)
		s.drawWeather(f)
		s.drawCards(f)
		if s.Over != nil {
			s.Over(f)
		}
		s.drawCurtain(f)
	})
}

// drawCurtain opens on the field in bands that slide apart.
func (s *scene) drawCurtain(f *game.Frame) {
	const band = 17
	if s.show.opened >= curtainTicks {
		return
	}
	for i := range fieldArea.Dy() / band {
		gone := max(0, s.show.opened-i) * game.StageWidth / (curtainTicks - 8)
		f.Fill(game.Rect(gone*(i%2*2-1), i*band, game.StageWidth, band), game.Ink0)
	}
}
