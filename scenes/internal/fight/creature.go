package fight

import (
	"image"

	"linklings/assets/manner"
	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/fight/internal/sprite"
)

// A pose is how a creature is drawn on one tick.
type pose struct {
	offset image.Point
	look   game.Look
	sunk   bool // cut off at its feet
}

func (s *scene) drawCreature(f *game.Frame, side int) {
	creature := s.creature(f, side)
	p, visible := s.pose(f, side, creature)
	if !visible {
		return
	}
	stance, stretch := s.stance(f, side, creature), s.animate(side, &p)
	clip := fieldArea
	if p.sunk {
		clip.Max.Y = creature.Feet.Y
	} else if p.look.Fade == 0 {
		creature.DrawShadow(f, stance, p.offset)
	}
	f.Clip(clip, func() {
		f.Stretch(creature.Feet.Add(p.offset), stretch, func() { creature.Draw(f, stance, p.offset, p.look) })
	})
	if age, entering := s.entering(side); entering {
		const glintTicks = 24
		if !s.wild(side) {
			creature.DrawGlints(f, float64(age)/glintTicks)
		}
		if creature.Shiny {
			creature.DrawGlints(f, float64(age-sprite.CryTick)/glintTicks)
		}
	}
}

// creature is what stands on a side just now.
func (s *scene) creature(f *game.Frame, side int) sprite.Creature {
	now := &s.show.tableau.Sides[side]
	if progress, ok := s.show.during(side, battle.EventTransform, battle.EventDecoy); ok && progress < 0.5 {
		now = &s.show.before.Sides[side] // the change comes at the height of the glow
	}
	c := sprite.Creature{Species: decoy, Manner: manner.Manner{}.Whole(), Back: side == s.Side, Feet: s.spot(side).Add(image.Pt(spriteSize/2, spriteSize))}
	if !now.Decoy {
		who := now.Party[now.Active]
		c.Species, c.Shiny, c.Status, c.Weak = f.Figure(now.Guise), who.Shiny, who.Status, who.HP*5 < who.MaxHP
		c.Manner = f.Manner(now.Guise)
	}
	return c
}

const decoy = "decoy"

func (s *scene) wild(side int) bool { return s.Names[side] == "" && side != s.Side }

// entering tells how long ago a side's creature was sent in. Its entrance may
// outlast the beat's length, while the line is read, but holds nothing up.
func (s *scene) entering(side int) (age int, ok bool) {
	b := &s.show.beat
	return b.age, s.show.playing && b.Kind == battle.EventEnter && b.Side == side && b.length > 0
}

func (s *scene) stance(f *game.Frame, side int, c sprite.Creature) sprite.Stance {
	if !s.app.Options.Animations || c.Species == decoy {
		return c.Still()
	}
	const apart = 37 // ticks, so that two of a kind do not move in step
	idle := c.Idle(f, f.Ticks()+side*apart)
	if age, entering := s.entering(side); entering {
		return c.Entrance(f, idle, age, s.app.Options.ReducedFlashing)
	}
	if _, hurt := s.show.during(side, battle.EventHit, battle.EventHurt, battle.EventFaint); hurt {
		return idle.Wincing()
	}
	return idle
}

func (s *scene) pose(f *game.Frame, side int, c sprite.Creature) (p pose, visible bool) {
	sh := &s.show
	now, b, forward := &sh.tableau.Sides[side], &sh.beat, s.towardsFoe(side)
	t, moving := sh.during(side, b.Kind)
	if !moving || b.Slot != now.Active {
		return p, now.InPlay && now.Place == "" && (side == s.Side || sh.caught == "")
	}
	switch b.Kind {
	case battle.EventEnter:
		p.look.Cover, p.look.Fade = game.Gold4.Alpha(level(1.6-3.2*t)), level(1-6*t)
		if s.wild(side) {
			p.look.Cover = game.Ink1.Alpha(level(2.2 - 3.6*t))
		}
	case battle.EventLeave:
		p.look.Cover, p.look.Fade = game.Gold4.Alpha(level(3*t)), level(2*t-1)
	case battle.EventFlee:
		p.offset.X = -forward * int(140*t*t)
	case battle.EventFaint:
		p.offset.Y, p.sunk, p.look.Cover = int(float64(c.Size(f))*t*t), true, game.Ink1.Alpha(level(t))
	case battle.EventHide, battle.EventAppear:
		place := b.Place
		if b.Kind == battle.EventAppear {
			place, t = sh.before.Sides[side].Place, 1-t
		}
		p.offset.Y, p.sunk = int(float64(c.Size(f))*t), true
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
