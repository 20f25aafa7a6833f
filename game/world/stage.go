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
	CutScene
	Map      string // the player's
	InView   string // the map that is drawn: another, while a script's camera is away
	Indoors  bool
	Undersea bool
	Room     image.Rectangle // the map, in pixels, if there is nothing beyond it
	Music    string
	Camera   image.Point // the feet of whoever it follows, in the map's pixels
	Aim      image.Point // where its glide will end
	Fade     int         // 0 to 100, which is black
	Darkness int         // 0 to 100, of night or a cave
	Shake    int         // ticks left of an earthquake
	Picture  string      // shown in a frame
	Sprites  []Sprite    // all that moves, in no order; good until the next Stage

	hoisted int // ticks of winding between the vessel and the sea bed
}

func (g *Adventure) animate() {
	g.stage.Fade += max(-fadeStep, min(g.fadeTo-g.stage.Fade, fadeStep))
	g.stage.Shake = max(0, g.stage.Shake-1)
	g.scene.camera.done = min(g.scene.camera.done+1, g.scene.camera.total)
	g.scene.musicAge++
	g.scene.crowd.advance()
}

// KeepsTime tells whether a cut scene that is timed to its music is playing.
func (g *Adventure) KeepsTime() bool {
	return g.prompt == nil && (g.scene.Caption != "" || g.scene.Chorus || g.visiting())
}

// Cutting tells whether the camera is on its way between maps, behind a fade.
func (g *Adventure) Cutting() bool { return g.scene.camera.cutting }

// Stage describes what to draw over the Scenery.
func (g *Adventure) Stage() Stage {
	s := g.stage
	s.Sprites = s.Sprites[:0]
	own := g.playersArea()
	s.CutScene, s.Map, s.InView, s.Indoors = g.scene.current(), own.id, g.area.id, g.area.indoors
	s.Camera, s.Aim = g.aim()
	s.Undersea = g.undersea(g.area)
	if g.area.border == nil && g.area.joins == nil {
		s.Room.Max = g.area.bounds.Max.Mul(CellSize)
	}
	s.Music = cmp.Or(s.Music, own.Music)
	if s.Music == "" && own.charted != nil {
		s.Music = own.charted.Music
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
	s.Sprites = g.scene.crowd.sprites(s.Sprites, g.area, g.scene.musicAge)
	if !g.visiting() {
		s.Sprites = g.playerSprites(s.Sprites)
	}
	g.stage.Sprites = s.Sprites
	return s
}

func (g *Adventure) playerSprites(all []Sprite) []Sprite {
	player := g.player.sprite()
	player.Glow = 56
	if g.undersea(g.area) {
		return g.overlays(g.vesselSprites(all, player), g.player)
	}
	if p := g.player; p.swinging() {
		all, player = p.swing.sprites(all, player, p.done)
	}
	if ride := g.ride(g.tileAt(g.here())); ride != "" {
		all = append(all, Sprite{Picture: ride, Foot: player.Foot.Add(image.Pt(0, 3)), Depth: player.Depth - 1})
		player.Frame = player.Frame.Sub(image.Pt(player.Frame.Min.X, 0))
		player.Foot.Y -= 3
	}
	return g.overlays(g.dress(all, player), g.player)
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
