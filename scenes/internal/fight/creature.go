package fight

import (
	"image"
	"math"

	"linklings/battle"
	"linklings/game"
)

// A pose is how a creature is drawn on one tick.
type pose struct {
	offset image.Point
	look   game.Look
	sunk   bool // cut off at its feet
}

func (s *scene) drawCreature(f *game.Frame, side int) {
	now := &s.show.tableau.Sides[side]
	p, visible := s.pose(f, side)
	if !visible {
		return
	}
	if progress, ok := s.show.during(side, battle.EventTransform, battle.EventDecoy); ok && progress < 0.5 {
		now = &s.show.before.Sides[side] // the change comes at the height of the glow
	}
	spot, name := s.spot(side), now.Guise
	if now.Decoy {
		name = "decoy"
	}
	view, coat := "", ""
	if side == s.Side {
		view = ".back"
	} else if !p.sunk && p.look.Fade == 0 {
		f.DrawWith("meadow.shadow", spot.X+5+p.offset.X, spot.Y+55, game.Look{Cover: game.Ink0, Fade: 215})
	}
	if now.Party[now.Active].Shiny && !now.Decoy {
		coat = ".shiny"
	}
	stretch := s.animate(side, &p)
	clip := fieldArea
	if p.sunk {
		clip.Max.Y = spot.Y + spriteSize
	}
	at := spot.Add(p.offset)
	feet := at.Add(image.Pt(spriteSize/2, spriteSize))
	f.Clip(clip, func() { f.Stretch(feet, stretch, func() { f.DrawWith(name+view+coat, at.X, at.Y, p.look) }) })
}

func (s *scene) pose(f *game.Frame, side int) (p pose, visible bool) {
	sh := &s.show
	now, b, forward := &sh.tableau.Sides[side], &sh.beat, s.towardsFoe(side)
	t, moving := sh.during(side, b.Kind)
	if !moving || b.Slot != now.Active {
		if s.app.Options.Animations && now.Party[now.Active].Status == battle.Healthy {
			p.offset.Y = (f.Ticks()/28 + side) % 2 // breathing
		}
		return p, now.InPlay && now.Place == "" && (side == s.Side || sh.caught == "")
	}
	switch b.Kind {
	case battle.EventEnter:
		if s.Names[side] == "" && side != s.Side {
			p.offset.X, p.look.Cover = int(120*(1-t)*(1-t)*(1-t)), game.Ink1.Alpha(level(2-2*t))
		} else {
			p.offset.Y, p.sunk = -int(10*math.Sin(max(0, t*2-1)*math.Pi)), true
			p.look.Cover, p.look.Fade = game.Gold4.Alpha(level(2.2-2.4*t)), level(1.6-4*t)
		}
	case battle.EventLeave:
		p.look.Cover, p.look.Fade = game.Gold4.Alpha(level(3*t)), level(2*t-1)
	case battle.EventFlee:
		p.offset.X = -forward * int(140*t*t)
	case battle.EventFaint:
		p.offset.Y, p.sunk, p.look.Cover = int(spriteSize*t*t), true, game.Ink1.Alpha(level(t))
	case battle.EventHide, battle.EventAppear:
		place := b.Place
		if b.Kind == battle.EventAppear {
			place, t = sh.before.Sides[side].Place, 1-t
		}
		p.offset.Y, p.sunk = int(spriteSize*t), true
		if place == "air" {
			p.offset.Y = -int(140 * t * t)
		}
	case battle.EventThrow:
		return s.heldPose()
	case battle.EventCaught:
		return p, false
	}
	if side == s.Side && b.Kind != battle.EventHide && b.Kind != battle.EventAppear {
		p.offset.Y = max(p.offset.Y, 0) // a back is cropped at the bar, and must not lift off it
	}
	return p, true
}

// level turns 0 to 1, clamped, into an opacity.
func level(x float64) uint8 { return uint8(255 * max(0, min(x, 1))) }
