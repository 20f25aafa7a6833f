// Package manner is how a species carries itself on a battle's field.
package manner

import (
	"cmp"
	"fmt"
	"slices"
)

// An Idle is what a creature's whole body does while it waits.
type Idle string

// The idles.
const (
	Stand Idle = "stand" // its feet stay planted
	Hover Idle = "hover"
	Drift Idle = "drift"
	Bob   Idle = "bob" // as on water
	Skip  Idle = "skip"
	Sidle Idle = "sidle"
)

// An Entrance is how a creature comes on to the field.
type Entrance string

// The entrances.
const (
	Hop    Entrance = "hop"
	Pounce Entrance = "pounce"
	Stomp  Entrance = "stomp"
	Dash   Entrance = "dash"
	Spring Entrance = "spring"
	Twirl  Entrance = "twirl"
	Swoop  Entrance = "swoop"
	Rise   Entrance = "rise"
	Waver  Entrance = "waver"
)

// The bounds of a pace. The least keeps a loop to three a second, even at a pant.
const (
	minPace = 30
	maxPace = 240
)

// A Manner is a record of kind "manners", under a species' id.
type Manner struct {
	Idle     Idle     `toml:"idle"`
	Entrance Entrance `toml:"entrance"`
	Pace     int      `toml:"pace"` // ticks that one loop of its frames takes
}

// Whole fills in what was left out. The zero Manner is a species' that has none.
func (m Manner) Whole() Manner {
	return Manner{cmp.Or(m.Idle, Stand), cmp.Or(m.Entrance, Hop), cmp.Or(m.Pace, 78)}
}

// Check names a field that is wrong, if any is, and says why.
func (m Manner) Check() (field, reason string) {
	idles := []Idle{Stand, Hover, Drift, Bob, Skip, Sidle}
	entrances := []Entrance{Hop, Pounce, Stomp, Dash, Spring, Twirl, Swoop, Rise, Waver}
	m = m.Whole()
	switch {
	case !slices.Contains(idles, m.Idle):
		return "idle", fmt.Sprintf("must be one of %q", idles)
	case !slices.Contains(entrances, m.Entrance):
		return "entrance", fmt.Sprintf("must be one of %q", entrances)
	case m.Pace < minPace || m.Pace > maxPace:
		return "pace", fmt.Sprintf("must be from %d to %d", minPace, maxPace)
	}
	return "", ""
}
