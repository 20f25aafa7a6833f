// Package animator draws battle animations. Whatever the field shows and however
// fast it is played, it lets no part of it flash more than three times a second.
package animator

import (
	"image"
	"math"

	"linklings/assets/animation"
	"linklings/game"
)

// A Run is an animation that is being played. The zero Run shows nothing.
type Run struct {
	Animation *animation.Animation
	User      int // a side
	Age       int
}

// Playing reports whether there is more of it to come.
func (r *Run) Playing() bool { return r.Animation != nil && r.Age < animation.Ticks }

// Tick plays the sounds that are due, and moves on.
func (r *Run) Tick(f *game.Frame) {
	if !r.Playing() {
		return
	}
	for _, sound := range r.Animation.Sounds {
		if sound.Tick == r.Age {
			f.Sound(sound.Name)
		}
	}
	r.Age++
}

// A Field is where animations are drawn.
type Field struct {
	Area     image.Rectangle
	Backdrop *image.RGBA
	Hearts   [2]image.Point // of each side's creature
	Glows    [2]game.Colour // over each creature, as it enters, leaves or faints
	Calm     bool           // the player wants no flashes or shaking
}

// An Animator turns runs into what is drawn on one frame.
type Animator struct {
	canvas
	meter  meter
	glares [2]glare
	poses  [2]Pose
	shake  image.Point

	restUntil int     // the frame until which it is calm, having come near the limit
	resting   bool    // which lasts to the end of a move, so that no background starts halfway
	faintness float64 // from 0 to 1: what it takes for calm frames not to flash
	lastAge   int
	calm      bool
}

// Prepare works out this frame, for a move and for the event that may have followed it.
func (a *Animator) Prepare(f *game.Frame, field Field, move, event *Run) {
	now := f.Ticks()
	if now >= a.restUntil && (!move.Playing() || move.Age < a.lastAge) {
		a.resting = false
	}
	a.lastAge = move.Age
	a.meter.use(field.Area, field.Backdrop)
	if !field.Calm && !a.resting {
		a.compose(f, field, move, event)
		light := a.meter.measure(&a.canvas, 1)
		if a.meter.allows(&light, now) {
			a.faintness = 0
			a.meter.record(&light, now, false)
			return
		}
		a.resting, a.restUntil = true, now+second
	}
	field.Calm = true
	a.compose(f, field, move, event)
	a.faintness = max(0, a.faintness-0.02)
	light := a.meter.measure(&a.canvas, a.strength())
	for !a.meter.quiet(&light) {
		a.faintness = min(1, a.faintness+0.15*a.strength()+0.01)
		light = a.meter.measure(&a.canvas, a.strength())
	}
	a.meter.record(&light, now, true)
}

func (a *Animator) strength() float64 { return 1 - a.faintness }

func (a *Animator) compose(f *game.Frame, field Field, move, event *Run) {
	a.clear()
	a.poses, a.shake, a.calm = [2]Pose{}, image.Point{}, field.Calm
	for side, glow := range field.Glows {
		if field.Calm {
			glow = dimmed(glow)
		}
		a.poses[side].Cover = glow
	}
	for _, run := range [...]*Run{move, event} {
		if run.Playing() {
			a.add(f, field, run)
		}
	}
	a.layer = bodies
	for side := range a.poses {
		pose := &a.poses[side]
		pose.Cover = a.glares[side].limit(pose.Cover, f.Ticks())
		body := centred(field.Hearts[side], bodySize, bodySize)
		a.fill(body, pose.Cover)
		a.fill(body, game.Snow4.Alpha(pose.Fade/2)) // creatures are darker than most ground
	}
}

func (a *Animator) add(f *game.Frame, field Field, run *Run) {
	parts, s := run.Animation, newSketch(&a.canvas, field, run)
	for i := range parts.User {
		s.move(&a.poses[run.User], &parts.User[i], s.foe.sub(s.user))
	}
	for i := range parts.Foe {
		s.move(&a.poses[1-run.User], &parts.Foe[i], s.user.sub(s.foe))
	}
	for i := range parts.Beams {
		s.beam(&parts.Beams[i])
	}
	for i := range parts.Rings {
		s.rings(&parts.Rings[i])
	}
	for i := range parts.Particles {
		s.particles(f, &parts.Particles[i])
	}
	if field.Calm {
		return
	}
	if parts.Background != nil {
		s.background(parts.Background)
	}
	if parts.Palette != nil {
		s.palette(parts.Palette)
	}
	for _, flash := range parts.Flashes {
		s.flash(flash)
	}
	if parts.Shake == nil {
		return
	}
	if t, playing := s.progress(parts.Shake.Ticks.Or(animation.BlowTick)); playing {
		size, age := float64(parts.Shake.Size)*(1-0.7*t), float64(run.Age)
		a.shake = vec{size * math.Sin(age*1.3), size * 0.6 * math.Cos(age*0.9)}.point()
	}
}

// DrawBehind draws what lies between the backdrop and the creatures.
func (a *Animator) DrawBehind(f *game.Frame) {
	a.draw(f, background, a.strength())
	a.draw(f, behind, a.strength())
}

// DrawInFront draws what lies over the creatures.
func (a *Animator) DrawInFront(f *game.Frame) {
	a.draw(f, inFront, a.strength())
	a.draw(f, overAll, a.strength())
}

// Calm reports that this frame must not flash: the player wants none, or there have been enough.
func (a *Animator) Calm() bool { return a.calm }

// Shake is how far the ground has moved.
func (a *Animator) Shake() image.Point { return a.shake }

// Pose is what the animations do to a side's creature. Its cover includes the field's glow.
func (a *Animator) Pose(side int) Pose {
	pose := a.poses[side]
	pose.Offset = pose.Offset.Add(a.shake)
	pose.Cover = pose.Cover.Alpha(uint8(float64(uint8(pose.Cover)) * a.strength()))
	pose.Fade = uint8(float64(pose.Fade) * a.strength())
	return pose
}
