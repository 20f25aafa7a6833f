package overworld

import (
	"cmp"
	"image"
	"slices"

	"linklings/game"
	"linklings/game/world"
	"linklings/saves"
	"linklings/scenes/internal/overworld/internal/weather"
)

const (
	noticeTicks = 150 // that a map's name, or word of an autosave, stays up
	rippleTicks = 24  // between the two pictures of a tile that has a NAME.alt

	// A map that is reached in the dark stays hidden for two frames, so that its scenery,
	// its ground's pictures and its sprites' are each made ready in a frame of their own.
	unreadyFrames = 2
	allButDark    = 90 // percent
)

// view draws the map.
type view struct {
	stamp         int
	scenery       []world.Sprite
	unready       int // frames left of unreadyFrames
	ground        ground
	place         string
	banner, saved int // ticks left
	sprites       []world.Sprite
	pools         []pool
	cutScene      cutScene
	pace          pace
	sky           weather.Sky
}

func (v *view) draw(f *game.Frame, g *world.Adventure, stage world.Stage, options saves.Options) {
	if v.stamp != g.Stamp() {
		v.stamp, v.scenery = g.Stamp(), g.Scenery()
		if stage.Fade >= allButDark {
			v.unready = unreadyFrames
		}
	}
	v.cutScene.follow(f, &stage, options.ReducedFlashing)
	shift := frame(stage)
	if options.Animations && !options.ReducedFlashing && stage.Shake > 0 {
		shift.X += stage.Shake/2%2*4 - 2
	}
	if v.unready < unreadyFrames {
		v.ground.draw(f, g, shift, options.Animations && f.Ticks()/rippleTicks%2 == 1)
	}
	if v.unready > 0 {
		v.unready--
		f.Fill(f.Bounds(), game.Ink0)
		v.cutScene.drawCaption(f, g)
		return
	}
	if room := stage.Room.Add(shift); !room.Empty() {
		drawRim(f, room, 3, game.Ink2)
		drawRim(f, room, 1, game.Ink1)
	}
	v.drawSprites(f, stage, shift)
	drawUndersea(f, g, stage, shift, options.Animations && !options.ReducedFlashing)
	v.sky.Follow(g.Weather(), &stage, shift, options.ReducedFlashing || !options.Animations)
	v.sky.DrawAir(f)
	v.drawDark(f, stage, shift)
	v.sky.DrawLights(f)
	v.cutScene.drawEffects(f, g, stage, shift)
	if stage.Fade > 0 {
		f.Fill(f.Bounds(), game.Ink0.Alpha(uint8(stage.Fade*255/100)))
	}
	v.cutScene.drawCaption(f, g)
	if stage.Picture != "" {
		size := f.Picture(stage.Picture).Rect.Size()
		card := game.Centred(game.Rect(0, 0, game.StageWidth, 124), size.X+20, size.Y+20)
		f.Box("panel.paper", card)
		drawCentred(f, card, stage.Picture, game.Look{})
	}
	v.drawNotices(f, stage)
}

// frame gives the offset from the map to the screen. The player is in the
// middle, except that a room is kept in view, clear of the dialogue box.
func frame(stage world.Stage) image.Point {
	shift := image.Pt(game.StageWidth/2, game.StageHeight/2+4).Sub(stage.Camera)
	if stage.Room.Empty() {
		return shift
	}
	keep := func(shift, size, screen, before, after int) int {
		if spare := screen - size - before - after; spare >= 0 {
			return before + spare/2
		}
		return max(screen-size-after, min(shift, before))
	}
	return image.Pt(keep(shift.X, stage.Room.Dx(), game.StageWidth, 8, 8), keep(shift.Y, stage.Room.Dy(), game.StageHeight, 12, 36))
}

func (v *view) drawSprites(f *game.Frame, stage world.Stage, shift image.Point) {
	v.sprites = v.sprites[:0]
	near := f.Bounds().Inset(-8 * world.CellSize).Sub(shift)
	for _, list := range [...][]world.Sprite{v.scenery, stage.Sprites} {
		for _, s := range list {
			if s.Foot.In(near) {
				v.sprites = append(v.sprites, s)
			}
		}
	}
	slices.SortStableFunc(v.sprites, func(a, b world.Sprite) int { return cmp.Compare(a.Depth, b.Depth) })
	for _, s := range v.sprites {
		if s.Picture == "" {
			continue
		}
		size := s.Frame.Size()
		if s.Frame.Empty() {
			size = f.Picture(s.Picture).Rect.Size()
		}
		at := s.Foot.Add(shift).Sub(image.Pt(size.X/2, size.Y))
		if (image.Rectangle{at, at.Add(size)}).Overlaps(f.Bounds()) {
			f.DrawWith(s.Picture, at.X, at.Y, game.Look{From: s.Frame, Flip: s.Flip, Fade: s.Fade})
		}
	}
}

// drawRim draws a band round the outside of r.
func drawRim(f *game.Frame, r image.Rectangle, width int, colour game.Colour) {
	out := r.Inset(-width)
	f.Fill(game.Rect(out.Min.X, out.Min.Y, out.Dx(), width), colour)
	f.Fill(game.Rect(out.Min.X, r.Max.Y, out.Dx(), width), colour)
	f.Fill(game.Rect(out.Min.X, r.Min.Y, width, r.Dy()), colour)
	f.Fill(game.Rect(r.Max.X, r.Min.Y, width, r.Dy()), colour)
}

func (v *view) drawNotices(f *game.Frame, stage world.Stage) {
	if v.place != stage.Map {
		v.place, v.banner = stage.Map, noticeTicks
	}
	if stage.Caption != "" || stage.InView != stage.Map {
		v.banner = 0
	}
	slide := func(left int) int { return min(left, noticeTicks-left, 12)*2 - 20 }
	if v.banner > 0 {
		name := f.T("map." + stage.Map)
		card := game.Rect(4, slide(v.banner), f.Width(name)+20, 20)
		f.Box("panel.paper", card)
		f.TextIn(card, game.AlignCentre, game.Ink1, name)
		v.banner--
	}
	if v.saved > 0 {
		words := f.T("world.saved")
		card := game.Rect(game.StageWidth-f.Width(words)-20, slide(v.saved), f.Width(words)+16, 17)
		f.Box("panel.night", card)
		f.TextIn(card, game.AlignCentre, game.Snow3, words)
		v.saved--
	}
}

// drawCurtain closes a gold-rimmed ring on the player, and tells whether it has shut.
func drawCurtain(f *game.Frame, ticks int) bool {
	radius := 200 - ticks*5
	for _, ring := range [...]struct {
		colour game.Colour
		extra  int
	}{{game.Gold3, 0}, {game.Gold1, 5}, {game.Ink0, 8}} {
		for y := range game.StageHeight {
			half := halfChord(max(0, radius+ring.extra), y-game.StageHeight/2+6)
			if side := game.StageWidth/2 - half; side > 0 {
				f.Fill(game.Rect(0, y, side, 1), ring.colour)
				f.Fill(game.Rect(game.StageWidth-side, y, side, 1), ring.colour)
			}
		}
	}
	return radius < -20
}
