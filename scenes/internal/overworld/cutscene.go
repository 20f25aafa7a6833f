package overworld

import (
	"image"
	"math"
	"slices"

	"linklings/game"
	"linklings/game/world"
)

const (
	// easeFrames is how long a light, a glow or an emitter takes to come or go. It is counted in
	// frames and not the adventure's ticks, so that no script or game speed can make a strobe.
	easeFrames = 40
	barFrames  = 16 // for the letterbox to close
	glowRadius = 44
)

// cutScene eases the screen towards what a script has asked for.
type cutScene struct {
	calm            bool // the player wants no flashes or shaking
	inView          string
	light           tint
	glows, emitters []easedEffect
	pools           []pool
	still           image.Point // where a calm camera rests
	stillFor        int         // frames
	caption         string
	captionAge      int
	bars            int // up to barFrames
	chorus          chorusRing
}

type easedEffect struct {
	world.Effect
	level int // up to easeFrames
	age   int // frames
}

// follow moves on by a frame. For a calm player it stills the stage's camera.
func (c *cutScene) follow(f *game.Frame, stage *world.Stage, calm bool) {
	if c.inView != stage.InView {
		c.inView, c.glows, c.emitters, c.stillFor = stage.InView, c.glows[:0], c.emitters[:0], easeFrames
	}
	c.calm = calm
	c.light.follow(stage.Light)
	c.glows, c.emitters = followEffects(c.glows, stage.Glows), followEffects(c.emitters, stage.Emitters)
	c.chorus.level = eased(c.chorus.level, stage.Chorus, easeFrames)
	c.bars = eased(c.bars, stage.Caption != "" && !f.Covered(), barFrames)
	c.captionAge++
	if c.caption != stage.Caption {
		c.caption, c.captionAge = stage.Caption, 0
	}
	c.stillFor++
	if stage.Camera == stage.Aim || c.stillFor >= easeFrames && c.still != stage.Aim {
		c.still, c.stillFor = stage.Aim, 0
	}
	if calm {
		stage.Camera = c.still
	}
}

func eased(level int, on bool, most int) int {
	if on {
		return min(level+1, most)
	}
	return max(level-1, 0)
}

func followEffects(shown []easedEffect, wanted []world.Effect) []easedEffect {
	for _, e := range wanted {
		isNew := !slices.ContainsFunc(shown, func(old easedEffect) bool { return old.ID == e.ID })
		if isNew && len(shown) < 2*world.MaxEffects {
			shown = append(shown, easedEffect{Effect: e})
		}
	}
	for i := range shown {
		e := &shown[i]
		now := slices.IndexFunc(wanted, func(w world.Effect) bool { return w.ID == e.ID })
		if now >= 0 {
			e.At = wanted[now].At
		}
		e.level, e.age = eased(e.level, now >= 0, easeFrames), e.age+1
	}
	return slices.DeleteFunc(shown, func(e easedEffect) bool { return e.level == 0 })
}

// A tint passes from one light to the next, and takes no other until it has arrived.
type tint struct {
	from, to world.Light
	left     int // frames
}

func (t *tint) follow(wanted world.Light) {
	t.left = max(0, t.left-1)
	if t.left == 0 && wanted != t.to {
		t.from, t.to, t.left = t.to, wanted, easeFrames
	}
}

// now gives the tint's colour, and its strength from 0 to 1.
func (t *tint) now() (colour uint32, strength float64) {
	before, after := t.from.Percent*t.left, t.to.Percent*(easeFrames-t.left)
	if before+after == 0 {
		return 0, 0
	}
	for shift := 0; shift < 24; shift += 8 {
		channel := (int(t.from.Colour>>shift&0xff)*before + int(t.to.Colour>>shift&0xff)*after) / (before + after)
		colour |= uint32(channel) << shift
	}
	return colour, float64(before+after) / (100 * easeFrames)
}

func (c *cutScene) appendPools(all []pool, shift image.Point) []pool {
	for _, glow := range c.glows {
		all = append(all, c.poolOf(glow, shift))
	}
	return all
}

func (c *cutScene) poolOf(glow easedEffect, shift image.Point) pool {
	radius := float64(glowRadius)
	if !c.calm {
		radius += 2 * math.Sin(float64(glow.age)/26)
	}
	grown := math.Sin(float64(glow.level) / easeFrames * math.Pi / 2)
	return poolAt(glow.At.Add(shift), int(radius*grown))
}

func (c *cutScene) drawEffects(f *game.Frame, g *world.Adventure, stage world.Stage, shift image.Point) {
	c.pools = c.appendPools(c.pools[:0], shift)
	if colour, strength := c.light.now(); strength > 0 {
		layer := 1 - math.Cbrt(1-strength) // as it is laid three times
		shadeRound(f, c.pools, game.Colour(colour<<8).Alpha(uint8(255*layer)))
	}
	for i, glow := range c.glows {
		for _, tenths := range [...]int{5, 8, 10} {
			c.pools[i].fill(f, tenths, game.Colour(glow.Colour<<8).Alpha(uint8(22*glow.level/easeFrames)))
		}
	}
	for _, e := range c.emitters {
		drawParticles(f, e, shift, c.calm)
	}
	c.chorus.draw(f, g, stage.Camera.Add(shift), c.calm)
}

// drawCaption draws the letterbox, and the words on its lower bar.
func (c *cutScene) drawCaption(f *game.Frame, g *world.Adventure) {
	if c.bars == 0 {
		return
	}
	const upper, lower = 12, 32
	foot := game.Rect(0, game.StageHeight-lower*c.bars/barFrames, game.StageWidth, lower)
	f.Fill(game.Rect(0, 0, game.StageWidth, upper*c.bars/barFrames), game.Ink0)
	f.Fill(foot, game.Ink0)
	if c.caption == "" {
		return
	}
	lines := f.Wrap(f.T(c.caption, "player", g.State().Name, "stones", f.Digits(g.StonesAwake())), world.NoteWidth)
	lines = lines[:min(len(lines), 2)]
	row := game.Rect(0, foot.Min.Y+(lower-len(lines)*game.LineHeight)/2, game.StageWidth, game.LineHeight)
	for _, words := range lines {
		f.TextIn(row, game.AlignCentre, game.Cream3.Alpha(uint8(min(255, c.captionAge*12))), words)
		row = row.Add(image.Pt(0, game.LineHeight))
	}
}
