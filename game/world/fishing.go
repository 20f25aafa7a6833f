package world

import (
	"image"
	"maps"
	"slices"
)

const (
	// A rod is cast at any tile that has the wild list waterList, and fishes from the map's rodList.
	waterList, rodList = "water", "rod"

	nibbleTicks = 10
	biteTicks   = 60 // in which to strike
)

// A cast is a float on the water.
type cast struct {
	at      image.Point
	nibbles []int // the ticks at which something only tries the bait
	bite    int
	ticks   int
	struck  bool
}

func (c *cast) biting() bool { return c.ticks >= c.bite }

// Fishing tells whether a float is on the water. The bite is then a test of the player's own speed.
func (g *Adventure) Fishing() bool { return g.cast != nil }

func (g *Adventure) hasRod() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(g.state.Bag)), func(item string) bool { return g.uses[item].fish })
}

func (g *Adventure) facesWater() bool {
	front := g.here().beside(g.player.facing)
	return front.area != nil && g.tileAt(front).Wild == waterList && !g.crowded(front)
}

// fish casts a rod at the water ahead.
func (g *Adventure) fish() {
	met, found := g.pickWild(g.here().beside(g.player.facing).area.wild[rodList])
	if !found || !g.canFight() {
		g.tell("world.fishing.nothing")
		return
	}
	c := &cast{at: g.player.cell.Add(g.player.facing.offset())}
	for range g.random.IntN(4) {
		c.bite += 40 + g.random.IntN(50)
		c.nibbles = append(c.nibbles, c.bite)
	}
	c.bite += 50 + g.random.IntN(70)
	g.sound("throw")
	g.then(func() { g.cast = c })
	g.until(func() bool { return g.watchFloat(c) })
	g.then(func() {
		g.cast, g.player.emote = nil, ""
		switch {
		case c.struck && c.biting():
			g.meetWild(met)
		case c.struck:
			g.tell("world.fishing.early")
		case c.biting():
			g.tell("world.fishing.late")
		}
	})
}

// watchFloat plays a tick of a cast, and tells whether it is over.
func (g *Adventure) watchFloat(c *cast) bool {
	c.ticks++
	switch {
	case c.ticks == c.bite:
		g.player.emote = "alert"
		g.soundNow("move.splash")
	case slices.Contains(c.nibbles, c.ticks):
		g.soundNow("move.drip")
	}
	c.struck = g.input.Use
	turnedAway := g.input.Walk != "" && g.input.Walk != g.player.facing
	return c.struck || turnedAway || c.ticks > c.bite+biteTicks
}

// AppendTackle adds the rod and the float, if they are out.
func (g *Adventure) AppendTackle(all []Sprite) []Sprite {
	const wide, high, below = 40, 50, 10 // a frame of the rod, and how much of it is below the angler's feet
	c := g.cast
	if c == nil {
		return all
	}
	frame := c.ticks / 30 % 2
	switch {
	case c.biting():
		frame = 3
	case slices.ContainsFunc(c.nibbles, func(start int) bool { return c.ticks >= start && c.ticks < start+nibbleTicks }):
		frame = 2
	}
	ways := directions()
	foot, way := g.player.foot(), slices.Index(ways[:], g.player.facing)
	rod := Sprite{Picture: "fishing.rod", Frame: image.Rect(way*wide, 0, way*wide+wide, high), Foot: foot.Add(image.Pt(0, below)), Depth: foot.Y + 1}
	at := footOf(c.at)
	if g.player.facing == Up {
		rod.Depth, at.Y = foot.Y-1, at.Y-8 // the float is clear of the angler's head
	}
	return append(all, rod, Sprite{Picture: "fishing.float", Frame: image.Rect(frame*CellSize, 0, (frame+1)*CellSize, CellSize), Foot: at, Depth: at.Y - CellSize})
}
