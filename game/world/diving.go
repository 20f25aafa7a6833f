package world

import "image"

const (
	hoistHeight = 112 // pixels above the sea bed, where a vessel is out of sight
	hoistTicks  = 40
)

// vessel is the picture that the player goes about in on a map under water. On any other it is empty.
func (r *Region) vessel(a *area) string { return r.data.Tilesets[a.Tileset].Vessel }

func (r *Region) undersea(a *area) bool { return r.vessel(a) != "" }

// passDoor takes the player to a door's far end, and winds them down or up if only one end is under water.
func (g *Adventure) passDoor(far mapCell) {
	to := Place{far.area.id, far.cell.X, far.cell.Y, g.player.facing}
	switch below, belowNext := g.undersea(g.area), g.undersea(far.area); {
	case below == belowNext:
		g.sound("door")
		g.jump(to)
	case belowNext:
		g.sound("move.dive")
		g.then(func() { g.stage.hoisted = hoistTicks })
		g.jump(to)
		g.sound("move.bubble")
		g.hoist(-1, 0)
	default:
		g.sound("move.ratchet")
		g.hoist(1, hoistTicks)
		g.jump(to)
		g.then(func() { g.stage.hoisted = 0 })
		g.sound("move.splash")
	}
}

func (g *Adventure) hoist(step, end int) {
	g.until(func() bool {
		g.stage.hoisted += step
		return g.stage.hoisted == end
	})
}

// vesselSprites adds the player inside their vessel.
func (g *Adventure) vesselSprites(all []Sprite, player Sprite) []Sprite {
	if p := g.player; p.swinging() {
		all, player = p.swing.sprites(all, player, p.done)
	}
	player.Foot = g.vesselFoot()
	vessel := Sprite{Picture: g.vessel(g.area), Foot: player.Foot, Depth: player.Depth}
	return append(g.dress(all, player), vessel)
}

// vesselFoot slows as it nears the sea bed.
func (g *Adventure) vesselFoot() image.Point {
	if p := g.player; p.swinging() {
		return p.swing.feet(p.done)
	}
	up := g.stage.hoisted
	return g.player.sprite().Foot.Sub(image.Pt(0, hoistHeight*up*up/(hoistTicks*hoistTicks)))
}

// Diver tells where the player's vessel stands and what it looks like, if it is in view.
func (g *Adventure) Diver() (vessel string, foot image.Point, seen bool) {
	return g.vessel(g.area), g.vesselFoot(), g.undersea(g.area) && !g.visiting()
}
