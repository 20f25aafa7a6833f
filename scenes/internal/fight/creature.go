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
	clip := fieldArea
	if p.sunk {
		clip.Max.Y = spot.Y + spriteSize
	}
	at := spot.Add(p.offset)
	f.Clip(clip, func() { f.DrawWith(name+view+coat, at.X, at.Y, p.look) })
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
	swell := math.Sin(t * math.Pi)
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
	case battle.EventMove:
		reach := 5.0
		if b.aim == misses || b.aim == strikes && familyOf(b.Type).lunges {
			reach = 26
		} else if b.aim == atSelf {
			reach, p.offset.Y = 0, -int(4*math.Abs(math.Sin(t*2*math.Pi)))
		}
		thrust := math.Sin(min(1, t*1.7)*math.Pi) * reach
		p.offset = p.offset.Add(image.Pt(int(thrust), -int(thrust/3)).Mul(forward))
	case battle.EventHit, battle.EventHurt, battle.EventStop:
		p.offset.X = int(float64(b.age/2%2*2-1) * 3 * max(0, 1-2*t))
		if b.Kind == battle.EventHit && t < 0.5 && b.age/4%2 == 0 && !s.app.Options.ReducedFlashing {
			p.look.Cover = game.Snow4
		}
	case battle.EventHide, battle.EventAppear:
		place := b.Place
		if b.Kind == battle.EventAppear {
			place, t = sh.before.Sides[side].Place, 1-t
		}
		p.offset.Y, p.sunk = int(spriteSize*t), true
		if place == "air" {
			p.offset.Y = -int(140 * t * t)
		}
	case battle.EventTransform, battle.EventDecoy, battle.EventLevel:
		if s.app.Options.ReducedFlashing {
			swell /= 3
		}
		p.look.Cover = game.Snow4.Alpha(level(swell))
	case battle.EventStatus, battle.EventHeal, battle.EventStage:
		p.look.Cover = b.tint().Alpha(level(swell * 0.55))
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

func (b *beat) tint() game.Colour {
	switch {
	case b.Kind == battle.EventStage && b.Amount < 0:
		return game.Sea2
	case b.Kind == battle.EventStage:
		return game.Flame3
	case b.Status != battle.Healthy:
		return statusColour(b.Status)
	}
	return game.Moss4
}
