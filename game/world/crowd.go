package world

import (
	"image"
	"slices"
)

const (
	crowdReach  = 4  // cells from what it has gathered round
	appearTicks = 20 // that an extra takes to come or go
	hopTicks    = 41 // a beat of the stones' song
)

// A crowd is the extras of a cut scene. They are only seen: nobody bumps into them.
type crowd struct {
	extras  []*walker
	area    *area
	shown   int // up to appearTicks
	leaving bool
}

// gather stands people in a loose ring round someone, as far as there is room. They replace any before them.
func (g *Adventure) gather(round *walker, looks []string) {
	middle := round.middle()
	var free []image.Point
	for p := range cellsIn(image.Rectangle{round.cell, round.cell.Add(image.Pt(2, 1))}.Inset(-crowdReach)) {
		if g.showsExtra(p) {
			free = append(free, p)
		}
	}
	c := crowd{area: g.area}
	// The ring is wider than it is high, as the screen is.
	awkwardness := func(p image.Point) int {
		const radius = 46 // pixels
		away := footOf(p).Sub(middle)
		off := away.X*away.X + 2*away.Y*away.Y - radius*radius
		total := max(off, -off)
		for _, other := range c.extras {
			gap := other.cell.Sub(p)
			total += 4000 / (gap.X*gap.X + gap.Y*gap.Y)
		}
		return total
	}
	for _, look := range looks[:min(len(looks), MaxEffects, len(free))] {
		cell := slices.MinFunc(free, func(p, q image.Point) int { return awkwardness(p) - awkwardness(q) })
		free = slices.DeleteFunc(free, func(p image.Point) bool { return p == cell })
		c.extras = append(c.extras, &walker{sheet: look + ".sheet", cell: cell, from: cell, facing: toward(cell, round.cell)})
	}
	g.scene.crowd = c
}

// showsExtra tells whether a cell is free to stand in, with nothing tall in front of it.
func (g *Adventure) showsExtra(p image.Point) bool {
	f, below := mapCell{g.area, p}, mapCell{g.area, p.Add(image.Pt(0, 1))}
	if !p.In(g.area.bounds) || below.cell.In(g.area.bounds) && g.tileAt(below).size.Y > 1 {
		return false
	}
	return g.tileAt(f).plain() && g.open(f) && !g.crowded(f) && g.warpAt(f) == nil && (g.visiting() || f != g.here())
}

func (c *crowd) advance() {
	if c.leaving {
		c.shown = max(0, c.shown-1)
	} else {
		c.shown = min(appearTicks, c.shown+1)
	}
}

// sprites adds the extras, who take turns to hop on the beat.
func (c *crowd) sprites(all []Sprite, inView *area, musicAge int) []Sprite {
	if c.shown == 0 || c.area != inView {
		return all
	}
	const airTicks = 16
	for i, w := range c.extras {
		s := w.sprite()
		s.Fade = uint8(255 - 255*c.shown/appearTicks)
		if t := (musicAge + i%2*hopTicks/2) % hopTicks; t < airTicks {
			s.Foot.Y -= 16 * t * (airTicks - t) / (airTicks * airTicks)
			s.Frame = s.Frame.Add(image.Pt(s.Frame.Dx()*(1+(musicAge/hopTicks+i)%2), 0))
		}
		all = append(all, s)
	}
	return all
}
