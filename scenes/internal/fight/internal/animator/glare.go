package animator

import "linklings/game"

const (
	dimCover = 64 // an opacity that does not make a flash of the largest creature
	glareGap = 24 // frames
)

// A glare spaces out the times that one creature is lit up. The meter would miss
// them on bright ground, since it does not know the creature's colours, and leave them to the Guard.
type glare struct {
	lit, tooSoon bool
	nextAt       int // the first frame on which it may be lit again
}

func (g *glare) limit(cover game.Colour, now int) game.Colour {
	wasLit := g.lit
	g.lit = uint8(cover) > dimCover
	if g.lit && !wasLit {
		g.tooSoon = now < g.nextAt
		if !g.tooSoon {
			g.nextAt = now + glareGap
		}
	}
	if g.tooSoon {
		return dimmed(cover)
	}
	return cover
}

func dimmed(cover game.Colour) game.Colour { return cover.Alpha(min(uint8(cover), dimCover)) }
