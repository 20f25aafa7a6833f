package animation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Span is a first tick, and the tick after the last.
type Span [2]int

// Or gives the span, or from 0 to end if it was left out.
func (s Span) Or(end int) Span {
	if s == (Span{}) {
		return Span{0, end}
	}
	return s
}

// Length counts its ticks.
func (s Span) Length() int { return s[1] - s[0] }

// A Colour is 0xRRGGBBff, or 0 for none.
type Colour uint32

// UnmarshalText reads a colour like "#3074cc".
func (c *Colour) UnmarshalText(text []byte) error {
	digits, marked := strings.CutPrefix(string(text), "#")
	rgb, err := strconv.ParseUint(digits, 16, 24)
	if !marked || len(digits) != 6 || err != nil {
		return fmt.Errorf(`%.40q is not a colour like "#3074cc"`, text)
	}
	*c = Colour(rgb<<8 | 0xff)
	return nil
}

// MarshalText writes what UnmarshalText reads.
func (c Colour) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "#%06x", uint32(c>>8)), nil }

// A Place is some way from an anchor. X grows the way that the user faces, and Y downwards.
type Place struct {
	Anchor Anchor
	X, Y   int
}

// UnmarshalText reads a place like "foe" or "foe -20,10".
func (p *Place) UnmarshalText(text []byte) error {
	anchor, offset, hasOffset := strings.Cut(string(text), " ")
	*p = Place{Anchor: Anchor(anchor)}
	if err := oneOf(p.Anchor, User, Foe, Middle); err != nil || !hasOffset {
		return err
	}
	across, down, _ := strings.Cut(offset, ",")
	x, badX := strconv.Atoi(strings.TrimSpace(across))
	y, badY := strconv.Atoi(strings.TrimSpace(down))
	if badX != nil || badY != nil || min(x, y) < -maxDistance || max(x, y) > maxDistance {
		return fmt.Errorf(`%.40q is not a place like "foe -20,10", within %d pixels`, text, maxDistance)
	}
	p.X, p.Y = x, y
	return nil
}

// MarshalText writes what UnmarshalText reads.
func (p Place) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%s %d,%d", p.Anchor, p.X, p.Y), nil
}

// An Anchor is what a place is measured from.
type Anchor string

// The anchors.
const (
	User   Anchor = "user"
	Foe    Anchor = "foe"
	Middle Anchor = "middle" // of the field
)

// An Ease is how a thing's speed changes along its path. The zero Ease is steady.
type Ease string

// The eases.
const (
	In   Ease = "in"   // gathers speed
	Out  Ease = "out"  // slows
	Snap Ease = "snap" // arrives early and stays
	Back Ease = "back" // goes and returns
)

// UnmarshalText accepts only eases that exist.
func (e *Ease) UnmarshalText(text []byte) error {
	*e = Ease(text)
	return oneOf(*e, In, Out, Snap, Back)
}

// A Pattern moves over a background. The zero Pattern is none.
type Pattern string

// The patterns.
const (
	Streaks Pattern = "streaks"
	Falling Pattern = "falling"
	Rising  Pattern = "rising"
	Stars   Pattern = "stars"
	Waves   Pattern = "waves"
	Rays    Pattern = "rays"
	Swirl   Pattern = "swirl"
)

// UnmarshalText accepts only patterns that exist.
func (p *Pattern) UnmarshalText(text []byte) error {
	*p = Pattern(text)
	return oneOf(*p, Streaks, Falling, Rising, Stars, Waves, Rays, Swirl)
}

// An Action is a kind of motion.
type Action string

// The actions.
const (
	Lunge  Action = "lunge"
	Recoil Action = "recoil"
	Hop    Action = "hop"
	Sink   Action = "sink"
	Sway   Action = "sway"
	Shiver Action = "shiver"
	Spin   Action = "spin"
	Grow   Action = "grow"
	Shrink Action = "shrink"
	Squash Action = "squash"
	Tint   Action = "tint"
	Blink  Action = "blink"
	Vanish Action = "vanish"
)

// UnmarshalText accepts only actions that exist.
func (a *Action) UnmarshalText(text []byte) error {
	*a = Action(text)
	return oneOf(*a, Lunge, Recoil, Hop, Sink, Sway, Shiver, Spin, Grow, Shrink, Squash, Tint, Blink, Vanish)
}

func oneOf[Word ~string](word Word, known ...Word) error {
	if slices.Contains(known, word) {
		return nil
	}
	return fmt.Errorf("%.40q is not one of %q", word, known)
}
