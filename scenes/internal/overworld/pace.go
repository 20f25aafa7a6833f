package overworld

import (
	"linklings/game"
	"linklings/game/world"
	"linklings/saves"
)

// pace keeps a cut scene in time with its music at any game speed, unless the player hurries it.
type pace struct {
	heldFor int  // frames; a tap that was meant for the last page of speech does not hurry
	clicked bool // a mouse cannot be seen to be held, so a click hurries until the next speech
}

// ticks gives how many of the adventure's ticks this frame is worth.
func (p *pace) ticks(f *game.Frame, g *world.Adventure, speed int, options saves.Options) int {
	const holdFrames, hurried = 15, 8
	if !g.KeepsTime() {
		*p = pace{}
	} else {
		p.heldFor++
		if !f.Held(game.Confirm) && !f.Held(game.Back) {
			p.heldFor = 0
		}
		p.clicked = p.clicked != f.Clicked()
	}
	switch {
	case g.Cutting(): // or a run of cuts would flash
		return 1
	case p.clicked || p.heldFor >= holdFrames:
		return hurried
	case g.KeepsTime() && options.Animations:
		return 1
	}
	return speed
}
