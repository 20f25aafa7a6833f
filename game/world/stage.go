package world

import (
	"cmp"
	"image"
)

const (
	fullFade = 100
	fadeStep = 10 // a tick
)

// Stage is how the present moment looks and sounds.
type Stage struct {
	Map      string
	Indoors  bool
	Room     image.Rectangle // the map, in pixels, if there is nothing beyond it
	Music    string
	Camera   image.Point // the player's feet, in the map's pixels
	Fade     int         // 0 to 100, which is black
	Darkness int         // 0 to 100, of night or a cave
	Shake    int         // ticks left of an earthquake
	Picture  string      // shown in a frame
	Sprites  []Sprite    // all that moves, in no order; good until the next Stage
}

func (g *Adventure) animate() {
	g.stage.Fade += max(-fadeStep, min(g.fadeTo-g.stage.Fade, fadeStep))
	g.stage.Shake = max(0, g.stage.Shake-1)
}

// Stage describes what to draw over the Scenery.
func (g *Adventure) Stage() Stage {
	s := g.stage
	s.Sprites = s.Sprites[:0]
	s.Map, s.Indoors, s.Camera = g.area.id, g.area.indoors, g.player.foot()
	if g.area.border == nil && g.area.joins == nil {
		s.Room.Max = g.area.bounds.Max.Mul(CellSize)
	}
	s.Music = cmp.Or(s.Music, g.area.Music)
	if s.Music == "" && g.area.charted != nil {
		s.Music = g.area.charted.Music
	}
	if g.area.Dark {
		s.Darkness = 100
	} else if !g.area.indoors {
		s.Darkness = g.Darkness(g.state)
	}
	for _, w := range g.people {
		if g.present(w.thing) {
			s.Sprites = g.overlays(w.thing.sprites(s.Sprites, w, image.Point{}), w)
		}
	}
	for _, j := range g.area.joins {
		for _, t := range j.area.things {
			if g.present(t) {
				s.Sprites = t.sprites(s.Sprites, newWalker(t), j.origin)
			}
		}
	}
	player := g.player.sprite()
	player.Glow = 56
	if ride := g.ride(g.tileAt(g.here())); ride != "" {
		s.Sprites = append(s.Sprites, Sprite{Picture: ride, Foot: player.Foot.Add(image.Pt(0, 3)), Depth: player.Depth - 1})
		player.Frame = player.Frame.Sub(image.Pt(player.Frame.Min.X, 0))
		player.Foot.Y -= 3
	}
	s.Sprites = g.overlays(append(s.Sprites, player), g.player)
	g.stage.Sprites = s.Sprites
	return s
}

// overlays adds the grass over a walker's feet and the bubble over their head.
func (g *Adventure) overlays(all []Sprite, w *walker) []Sprite {
	foot := w.foot()
	for _, cell := range [...]image.Point{w.from, w.cell} {
		if w.sheet == "" || !cell.In(g.area.bounds) {
			continue
		}
		// A rider is above the water that covers a swimmer.
		if kind := g.tileAt(mapCell{g.area, cell}); kind.Cover != "" && (w != g.player || g.ride(kind) == "") {
			all = append(all, Sprite{Picture: kind.Cover, Foot: footOf(cell), Depth: footOf(cell).Y + 1})
		}
	}
	if w.emote != "" {
		all = append(all, Sprite{Picture: "emote." + w.emote, Foot: foot.Sub(image.Pt(0, 24)), Depth: foot.Y + 10*CellSize})
	}
	return all
}
