package trade

import (
	"image"
	"math"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
)

// The acts of a journey, in order. The last two are for a creature that evolves.
const (
	farewell = iota
	crossing
	arrival
	changing
	evolved
)

const (
	actTicks  = 150
	fadeTicks = 40
	groundY   = 112
)

// journey shows a trade that is already done and stored.
type journey struct {
	rules     *battle.Rules
	swap      link.Swap
	peer      string
	act, tick int
}

func newJourney(rules *battle.Rules, swap link.Swap, peer string) *journey {
	return &journey{rules: rules, swap: swap, peer: peer}
}

func (*journey) Surface() game.Surface { return game.Stage }

func (j *journey) Run(f *game.Frame) {
	drawNight(f)
	words, waits := "", false
	switch j.act {
	case farewell:
		words = f.T("trade.farewell", "name", called(f, j.swap.Gave))
		j.drawCreature(f, j.swap.Gave, "cry."+j.swap.Gave.Species, j.tick-(actTicks-fadeTicks))
	case crossing:
		j.drawCrossing(f)
	case arrival:
		words, waits = f.T("trade.arrives", "peer", j.peer, "name", called(f, j.swap.Got)), true
		j.drawCreature(f, j.swap.Got, "cry."+j.swap.Got.Species, fadeTicks-j.tick)
	case changing:
		words = f.T("trade.evolving", "name", called(f, j.swap.Got))
		// The two shapes take turns, ever faster, but never fast enough to flash.
		j.drawCreature(f, []battle.Creature{j.swap.Got, j.swap.Kept}[(j.tick*j.tick/2800)%2], "evolve", j.tick*2)
	case evolved:
		words, waits = f.T("trade.evolved", "name", called(f, j.swap.Got), "id", j.swap.Kept.Species), true
		j.drawCreature(f, j.swap.Kept, "cry."+j.swap.Kept.Species, fadeTicks-j.tick)
	}
	if words != "" {
		f.Box("panel.paper", game.Rect(8, 134, 304, 42))
		f.Paragraph(19, 145, 280, game.Ink1, words)
	}
	if waits {
		f.Draw("cursor.more", 295, 163+j.tick/20%2)
	}
	j.tick++
	if f.Pressed(game.Confirm) || f.Pressed(game.Back) || f.Clicked() || !waits && j.tick >= actTicks {
		j.act, j.tick = j.act+1, 0
	}
	if j.act > evolved || j.act == changing && j.swap.Kept.Species == j.swap.Got.Species {
		f.Pop()
	}
}

func called(f *game.Frame, c battle.Creature) string {
	return f.T(battle.DisplayName(c.Nickname, c.Species))
}

func drawNight(f *game.Frame) {
	for i, band := range []game.Colour{game.Ink0, game.Plum0, game.Sea0} {
		f.Fill(game.Rect(0, i*46, game.StageWidth, game.StageHeight), band)
	}
	for i := range 48 {
		star := game.Snow1
		if (f.Ticks()/12+i*5)%16 == 0 {
			star = game.Snow4
		}
		f.Fill(game.Rect((i*i*37+i*91)%game.StageWidth, (i*i*13+i*53)%130, 1, 1), star)
	}
}

// drawRing draws beads circling a point, on an ellipse.
func drawRing(f *game.Frame, centre image.Point, width, height float64, colour game.Colour) {
	const beads = 28
	for i := range beads {
		sin, cos := math.Sincos(2*math.Pi*float64(i)/beads + float64(f.Ticks())/60)
		f.Fill(game.Rect(centre.X+int(math.Round(width*cos))-1, centre.Y+int(math.Round(height*sin))-1, 2, 2), colour)
	}
}

// drawCreature stands a creature in the ring, whitened by glow out of fadeTicks.
func (j *journey) drawCreature(f *game.Frame, c battle.Creature, sound string, glow int) {
	if j.tick == 0 {
		f.Sound(sound)
	}
	feet := image.Pt(game.StageWidth/2, groundY)
	drawRing(f, feet, 58, 14, game.Foam1)
	drawRing(f, feet, 44, 10, game.Gold3)
	white := game.Gold4.Alpha(uint8(255 * min(max(glow, 0), fadeTicks) / fadeTicks))
	f.DrawWith(pictureOf(f, j.rules, c), feet.X-spriteSize/2, feet.Y-spriteSize+4, game.Look{Cover: white})
}

// drawCrossing has the two pass each other between the trainers' rings.
func (j *journey) drawCrossing(f *game.Frame) {
	const left, right, middle, arc = 44, game.StageWidth - 44, 90, 44
	if j.tick == 0 {
		f.Sound("trade")
	}
	along := func(t, lane float64) image.Point {
		return image.Pt(left+int((right-left)*t), middle+int(lane*arc*math.Sin(math.Pi*t)))
	}
	for i := range 41 {
		for _, lane := range []float64{-1, 1} {
			at := along(float64(i)/40, lane)
			f.Fill(game.Rect(at.X, at.Y, 2, 2), game.Sea1)
		}
	}
	drawRing(f, image.Pt(left, middle), 24, 24, game.Gold3)
	drawRing(f, image.Pt(right, middle), 24, 24, game.Foam3)
	t := (1 - math.Cos(math.Pi*float64(j.tick)/actTicks)) / 2
	going, coming := along(t, -1), along(1-t, 1)
	f.DrawWith(f.Figure(j.swap.Gave.Species)+".icon", going.X-16, going.Y-16, game.Look{Flip: true})
	f.Draw(f.Figure(j.swap.Got.Species)+".icon", coming.X-16, coming.Y-16)
}
