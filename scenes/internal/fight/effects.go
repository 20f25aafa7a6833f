package fight

import (
	"image"

	"linklings/assets/animation"
	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/fight/internal/animator"
)

// strikeAgain is the tick that a move goes back to for each hit after its first.
const strikeAgain = animation.BlowTick - 6

// effects are the animations that a show is playing. A move's goes on through the beat after its own.
type effects struct {
	move, event animator.Run
	hits        int // that the move has landed
}

func (e *effects) tick(f *game.Frame) {
	e.move.Tick(f)
	e.event.Tick(f)
}

// start plays what goes with a beat.
func (e *effects) start(f *game.Frame, b *beat) {
	if found := b.moveAnimation(f); found != nil {
		*e = effects{move: animator.Run{Animation: found, User: b.Side}}
		if b.Line == delayedLands { // which is told of the one that it strikes
			e.move.User = 1 - b.Side
		}
		return
	}
	switch b.Kind {
	case battle.EventMove, battle.EventEnter, battle.EventLeave:
		*e = effects{}
	case battle.EventTurn:
		e.move = animator.Run{}
	case battle.EventHit:
		e.hits++
		e.move.Age = max(e.move.Age, animation.BlowTick) // in case its beat was cut short
		if e.hits > 1 && b.Side != e.move.User {
			e.move.Age = strikeAgain
		}
	}
	if found := f.Animation(b.eventAnimation(f)); found != nil {
		e.event = animator.Run{Animation: found, User: b.Side}
	}
}

const delayedLands = "battle.delayed.lands"

// moveAnimation finds what a move shows as it is used, as it charges, or as it lands turns later.
func (b *beat) moveAnimation(f *game.Frame) *animation.Animation {
	switch {
	case b.Line == delayedLands:
		return firstAnimation(f, f.Join(b.Move, ".lands"), b.Move)
	case b.Kind == battle.EventNote && b.Line == "battle.move":
		return firstAnimation(f, f.Join(b.Move, ".charge"), "event.charge")
	case b.Kind != battle.EventMove:
		return nil
	case b.aim == misses:
		return f.Animation("event.miss")
	case b.aim == strikes:
		return firstAnimation(f, b.Move, f.Join("type.", b.Type), "type.plain")
	case b.aim == atFoe:
		return firstAnimation(f, b.Move, "event.at_foe")
	}
	return firstAnimation(f, b.Move, "event.at_self")
}

func firstAnimation(f *game.Frame, ids ...string) *animation.Animation {
	for _, id := range ids {
		if found := f.Animation(id); found != nil {
			return found
		}
	}
	return nil
}

// eventAnimation names what is shown on the creature that a beat concerns, if anything.
func (b *beat) eventAnimation(f *game.Frame) string {
	switch b.Kind {
	case battle.EventHit:
		if b.Effectiveness > 100 || b.Critical {
			return "event.hard_hit"
		}
		return "event.hit"
	case battle.EventHurt, battle.EventStop, battle.EventStatus:
		if b.Status != battle.Healthy {
			return f.Join("event.", string(b.Status))
		}
		if b.Kind == battle.EventStatus {
			return "event.heal"
		}
		return "event.hurt"
	case battle.EventHeal:
		return "event.heal"
	case battle.EventStage:
		if b.Amount < 0 {
			return "event.fall"
		}
		if b.Amount > 0 {
			return "event.rise"
		}
	case battle.EventTransform, battle.EventDecoy:
		return "event.change"
	case battle.EventLevel:
		return "event.level"
	case battle.EventItem, battle.EventCaught:
		return "event.sparkle"
	}
	return ""
}

// drawBackdrop works out this frame's animations, and draws all that is behind the creatures.
func (s *scene) drawBackdrop(f *game.Frame) {
	field := animator.Field{Area: fieldArea, Backdrop: f.Picture(s.Backdrop), Calm: s.app.Options.ReducedFlashing}
	for side := range field.Hearts {
		field.Hearts[side] = s.heart(side)
		p, visible := s.pose(f, side, s.creature(f, side))
		if visible {
			field.Glows[side] = p.look.Cover
		}
	}
	s.animator.Prepare(f, field, &s.show.effects.move, &s.show.effects.event)
	f.Draw(s.Backdrop, 0, 0) // which fills the edge that a shake uncovers
	if shake := s.animator.Shake(); shake != (image.Point{}) {
		f.Draw(s.Backdrop, shake.X, shake.Y)
	}
	s.drawSky(f)
	s.animator.DrawBehind(f)
}

// animate adds what the animations do to a creature's pose, and gives the percent by which it is stretched.
func (s *scene) animate(side int, p *pose) (stretch image.Point) {
	change := s.animator.Pose(side)
	if side == s.Side && change.Offset.Y < 0 { // a back is cropped at the bar, so it reaches up and does not lift off
		change.Stretch.Y += min(-change.Offset.Y*3/2, 20)
		change.Offset.Y = 0
	}
	p.offset, p.sunk = p.offset.Add(change.Offset), p.sunk || change.Sunk
	p.look.Flip, p.look.Fade = p.look.Flip != change.Flip, max(p.look.Fade, change.Fade)
	p.look.Cover = change.Cover
	return change.Stretch
}
