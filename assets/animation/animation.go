// Package animation is the format of battle animations, which docs/animations.md
// describes. Its values are only data: the battle scene plays them.
package animation

import "slices"

// Every animation has the same timing, so none can make a turn longer.
const (
	// BlowTick is when a move's beat ends and its hit is shown.
	BlowTick = 38
	// Ticks is the length of an animation. What comes after BlowTick plays over the next beat.
	Ticks = 60
)

// An Animation is parts that play at once, each in its own ticks.
type Animation struct {
	// Like names an animation whose parts this one has as well.
	Like       string      `json:",omitempty"`
	Sounds     []Sound     `json:",omitempty"`
	Background *Background `json:",omitempty"`
	User, Foe  []Motion    `json:",omitempty"`
	Beams      []Beam      `json:",omitempty"`
	Rings      []Rings     `json:",omitempty"`
	Particles  []Particles `json:",omitempty"`
	Palette    *Palette    `json:",omitempty"`
	Flashes    []Flash     `json:",omitempty"`
	Shake      *Shake      `json:",omitempty"`
}

// A Sound is an effect that starts on a tick.
type Sound struct {
	Name string
	Tick int `json:",omitzero"`
}

// A Background fades in over the backdrop, behind the creatures.
type Background struct {
	Ticks    Span `json:",omitzero"`
	Colour   Colour
	Strength int     `json:",omitzero"` // percent
	Pattern  Pattern `json:",omitzero"`
	Light    Colour  `json:",omitzero"` // of the pattern
}

// A Palette shifts the whole field, creatures and all, towards a colour and back.
type Palette struct {
	Ticks    Span `json:",omitzero"`
	Colour   Colour
	Strength int `json:",omitzero"` // percent
}

// A Flash lights all that is behind the creatures at once, and dies away.
type Flash struct {
	Tick   int
	Colour Colour `json:",omitzero"`
}

// A Shake jolts the field, less and less.
type Shake struct {
	Ticks Span `json:",omitzero"`
	Size  int  // pixels
}

// A Motion is something that a creature's own picture does.
type Motion struct {
	Do     Action
	Ticks  Span   `json:",omitzero"`
	Size   int    `json:",omitzero"` // pixels or percent, by the action
	Count  int    `json:",omitzero"` // how many times over
	Colour Colour `json:",omitzero"`
}

// A Path sends some things from one place to another, one after the other.
type Path struct {
	Ticks    Span  `json:",omitzero"`
	Count    int   `json:",omitzero"`
	Life     int   `json:",omitzero"` // ticks that each lasts
	From, To Place `json:",omitzero"`
	// Spread and Scatter are how far, across and down, each may be from From and from To.
	Spread, Scatter [2]int `json:",omitzero"`
	Arc, Wave       int    `json:",omitzero"` // pixels
	// Radius is at the start and the end. Particles circle the path at it, and a ring has it.
	Radius [2]int `json:",omitzero"`
	Oval   [2]int `json:",omitzero"` // percent of the radius, across and down
	Ease   Ease   `json:",omitzero"`
	Behind bool   `json:",omitzero"` // the creatures
}

// Particles are pictures on a path.
type Particles struct {
	Picture string // a strip of square frames, facing right
	Path
	Angle, Spin int    `json:",omitzero"` // degrees round the path: at first, and added over a life
	Loop        int    `json:",omitzero"` // ticks a frame; 0 plays the strip once over a life
	Zoom        int    `json:",omitzero"`
	Flip, Fade  bool   `json:",omitzero"`
	Upright     bool   `json:",omitzero"` // not mirrored for a user that faces left, as for letters
	Colour      Colour `json:",omitzero"` // tints them
}

// Rings are circles on a path.
type Rings struct {
	Path
	Colour Colour
	Width  int `json:",omitzero"`
}

// A Beam is a line that shoots out from one place to another, holds, and thins.
type Beam struct {
	Ticks        Span   `json:",omitzero"`
	From, To     Place  `json:",omitzero"`
	Colour, Core Colour `json:",omitzero"`
	Width        int    `json:",omitzero"`
	Count        int    `json:",omitzero"`
	Scatter      [2]int `json:",omitzero"`
	Arc          int    `json:",omitzero"`
	Wave, Jag    int    `json:",omitzero"` // pixels that it ripples or zigzags
}

// Over gives the animation with the parts of the one that it is like beneath its own.
func (a Animation) Over(base Animation) Animation {
	base.Like = ""
	base.User, base.Foe = slices.Concat(base.User, a.User), slices.Concat(base.Foe, a.Foe)
	base.Beams, base.Rings = slices.Concat(base.Beams, a.Beams), slices.Concat(base.Rings, a.Rings)
	base.Particles = slices.Concat(base.Particles, a.Particles)
	if a.Sounds != nil {
		base.Sounds = a.Sounds
	}
	if a.Flashes != nil {
		base.Flashes = a.Flashes
	}
	if a.Background != nil {
		base.Background = a.Background
	}
	if a.Palette != nil {
		base.Palette = a.Palette
	}
	if a.Shake != nil {
		base.Shake = a.Shake
	}
	return base
}
