package overworld

import (
	"image"
	"math"
	"slices"

	"linklings/assets/art"
	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
)

// In frames.
const (
	bowFrames    = world.PhraseTicks / 2 // that each creature has the stage for
	arriveFrames = 24
)

// famePage is the hall of fame. A triumph's team takes its bows one by one, and then stands with the player.
type famePage struct {
	fullScreen
	s       *Scene
	triumph int
	team    []battle.Creature
	bowing  int // into team; past its end, they stand together
	frames  int // since that changed
	age     int
	// browsing is set for a later visit, which can turn to other triumphs.
	browsing bool
}

func (s *Scene) famePage(browsing bool) *famePage {
	p := &famePage{s: s, browsing: browsing}
	p.turnTo(len(s.game.State().Fame) - 1)
	if !browsing {
		p.bowing = 0
	}
	return p
}

// turnTo leaves out any species that went with a mod.
func (p *famePage) turnTo(triumph int) {
	p.team = slices.DeleteFunc(slices.Clone(p.s.game.State().Fame[triumph].Team), func(c battle.Creature) bool {
		_, known := p.s.content.Rules.Species(c.Species)
		return !known
	})
	p.team = p.team[:min(len(p.team), battle.MaxParty)]
	p.triumph, p.bowing, p.frames = triumph, len(p.team), 0
}

func (p *famePage) Run(f *game.Frame) {
	f.Music("fame")
	p.frames++
	p.age++
	p.drawHall(f)
	if p.bowing < len(p.team) {
		p.bow(f)
	} else {
		p.standTogether(f)
	}
	head := game.Rect(0, 0, game.StageWidth, 18)
	f.Fill(head, game.Ink0)
	f.Fill(game.Rect(0, head.Max.Y, game.StageWidth, 1), game.Gold2)
	f.TextIn(head, game.AlignCentre, game.Gold3, f.T("fame.title"))
}

func (p *famePage) drawHall(f *game.Frame) {
	f.Draw("fame.hall", 0, 0)
	for _, kind := range [...]world.EmitterKind{world.EmitMotes, world.EmitPetals} {
		shower := world.Effect{Kind: kind, Screen: true, Picture: f.Join("emit.", string(kind))}
		drawParticles(f, easedEffect{shower, easeFrames, p.age}, image.Point{}, p.s.app.Options.ReducedFlashing)
	}
}

// arrival gives how far off and how faint something is that began to arrive some frames ago.
func (p *famePage) arrival(frames, distance int) (off int, fade uint8) {
	left := 1 - math.Max(0, math.Min(1, float64(frames)/arriveFrames))
	if p.s.app.Options.ReducedFlashing {
		distance = 0
	}
	return int(float64(distance) * left * left), uint8(255 * left)
}

// drawCreature draws a creature as it stands in a battle, on a foot.
func (p *famePage) drawCreature(f *game.Frame, c battle.Creature, foot image.Point, look game.Look) {
	picture := p.s.picture(c, "")
	if strip := f.Join(picture, art.Idle); f.HasPicture(strip) {
		picture = strip
	}
	size := f.Picture(picture).Rect.Size()
	side := max(size.Y, 1)
	look.From = game.Rect((p.age+foot.X)/13%max(size.X/side, 1)*side, 0, side, side)
	f.DrawWith(picture, foot.X-side/2, foot.Y-side, look)
}

func (p *famePage) bow(f *game.Frame) {
	c := p.team[p.bowing]
	if p.frames == arriveFrames {
		f.Sound("cry." + c.Species)
	}
	off, fade := p.arrival(min(p.frames, 2*(bowFrames-p.frames)), 60)
	if p.frames > bowFrames/2 {
		off = -off
	}
	foot := image.Pt(game.StageWidth/2, 122)
	pool{foot.Sub(image.Pt(0, 34)), 58}.fill(f, 10, game.Gold4.Alpha(28))
	p.drawCreature(f, c, foot.Add(image.Pt(off, 0)), game.Look{Fade: fade})
	card := game.Rect(70, 134, 180, 40)
	f.Box("panel.paper", card)
	name, kind := game.CutTop(card.Inset(7), 13)
	f.TextIn(name, game.AlignLeft, game.Ink0, creatureName(f, c))
	f.TextIn(name, game.AlignRight, game.Gold1, levelText(f, c.Level))
	if c.Nickname != "" {
		f.TextIn(kind, game.AlignRight, game.Ink2, speciesName(f, c.Species))
	}
	species, _ := p.s.content.Rules.Species(c.Species)
	for _, id := range species.Types {
		kind = drawType(f, kind, game.Ink2, id, f.T(f.Join("type.", id)))
	}
	for i, bowed := range p.team[:p.bowing] {
		f.Draw(p.s.picture(bowed, ".icon"), []int{2, 286, 35, 253, 18}[i], 144-i/4*26)
	}
	switch {
	case f.Pressed(game.Back):
		p.bowing, p.frames = len(p.team), 0
	case f.Pressed(game.Confirm) || f.Clicked() || p.frames >= bowFrames:
		p.bowing, p.frames = p.bowing+1, 0
	}
}

func (p *famePage) standTogether(f *game.Frame) {
	// From the player outwards. Those further out stand behind.
	feet := [...]image.Point{{104, 126}, {216, 126}, {42, 122}, {278, 122}, {126, 90}, {194, 90}}
	for i, c := range slices.Backward(p.team) {
		off, fade := p.arrival(p.frames-4*i, 12)
		bob := (p.age/41 + i/2) % 2
		look := game.Look{Fade: fade, Flip: feet[i].X < game.StageWidth/2}
		// Six of them would not fit at their sizes in battle.
		drawCentred(f, game.Rect(feet[i].X-32, feet[i].Y-64+off-bob, 64, 64), p.s.picture(c, ""), look)
	}
	p.drawPlayer(f, image.Pt(game.StageWidth/2, 130))
	state := p.s.game.State()
	triumph := state.Fame[p.triumph]
	card := game.Rect(8, 130, 304, 47)
	f.Box("panel.paper", card)
	words, buttons := game.CutTop(card.Inset(6), 16)
	words = words.Inset(2)
	played := PlayTime(f, &world.State{Ticks: triumph.Ticks})
	f.TextIn(words, game.AlignLeft, game.Ink0, f.T("fame.keeper", "player", state.Name))
	f.TextIn(words, game.AlignRight, game.Gold1, f.T("fame.win", "number", f.Digits(triumph.Number), "time", played))
	// A press that was meant for the last bow must not close the picture.
	if p.browsing || p.frames > 2*arriveFrames {
		p.offer(f, buttons)
	}
}

func (p *famePage) drawPlayer(f *game.Frame, foot image.Point) {
	outfit := p.s.game.Outfit()
	if !f.HasPicture(f.Join(outfit.Look, art.Front)) {
		drawWalker(f, foot, outfit, image.Point{}, 2)
		return
	}
	for _, layer := range append([]string{outfit.Look}, outfit.Wear()...) {
		if picture := f.Join(layer, art.Front); f.HasPicture(picture) {
			f.Draw(picture, foot.X-32, foot.Y-64)
		}
	}
}

func (p *famePage) offer(f *game.Frame, row image.Rectangle) {
	cell := func(i int) image.Rectangle { return game.Cell(row, 4, 1, 3, i) }
	leave := f.Button(cell(3), f.T("fame.leave"), true)
	if f.Button(cell(2), f.T("fame.again"), len(p.team) > 0) {
		p.bowing, p.frames = 0, 0
	}
	if last := len(p.s.game.State().Fame) - 1; p.browsing && last > 0 {
		if f.Button(cell(0), f.T("fame.earlier"), p.triumph > 0) {
			p.turnTo(p.triumph - 1)
		}
		if f.Button(cell(1), f.T("fame.later"), p.triumph < last) {
			p.turnTo(p.triumph + 1)
		}
	}
	if leave || f.Pressed(game.Back) {
		f.Pop()
	}
}
