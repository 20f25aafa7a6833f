package overworld

import (
	"image"
	"math"

	"linklings/game"
	"linklings/game/world"
)

// hatching shows an egg that rocks three times, cracks further at each, and opens.
type hatching struct {
	fullScreen
	s      *Scene
	prompt *world.Prompt
	ticks  int
	speech *speech // once it has opened
}

const (
	ticksPerRock = 56
	eggOpens     = 3*ticksPerRock + 20
	nestY        = 100
)

func (h *hatching) Run(f *game.Frame) {
	f.Music("")
	if !f.Covered() {
		h.advance(f)
	}
	h.drawGround(f)
	if h.speech == nil {
		h.drawEgg(f)
		f.Box("panel.paper", game.Rect(8, 134, 304, 42))
		f.Paragraph(19, 143, world.SpeechWidth, game.Ink1, f.T("nursery.stirs"))
		return
	}
	h.drawYoung(f)
	if _, done := h.speech.run(f, h.s.app.Options.TextSpeed); done {
		f.Pop()
		h.s.game.Answer(0)
	}
}

func (h *hatching) advance(f *game.Frame) {
	h.ticks++
	young := *h.prompt.Creature
	switch {
	case h.speech != nil:
		if h.ticks == eggOpens+40 {
			f.Sound("cry." + young.Species)
		}
	case h.ticks >= eggOpens || f.Pressed(game.Confirm) || !h.s.app.Options.Animations:
		h.ticks = eggOpens
		f.Sound("evolve")
		h.speech = new(newSpeech(f, &world.Prompt{}, f.T("nursery.hatched", "name", creatureName(f, young)), ""))
	case h.ticks%ticksPerRock == ticksPerRock/2:
		f.Sound("shake")
	}
}

// drawGround is a nest in a pool of lamplight.
func (h *hatching) drawGround(f *game.Frame) {
	f.Fill(f.Bounds(), game.Plum0)
	for _, radius := range [...]float64{104, 82, 60} {
		for y := -int(radius); y < int(radius); y += 2 {
			half := int(math.Sqrt(radius*radius - float64(y*y)))
			f.Fill(game.Rect(game.StageWidth/2-half, 76+y, 2*half, 2), game.Gold3.Alpha(26))
		}
	}
	standOn(f, "egg.nest", 0, nestY+18, game.Look{})
}

func (h *hatching) drawEgg(f *game.Frame) {
	rock, phase := min(h.ticks/ticksPerRock, 3), h.ticks%ticksPerRock
	lean := 0
	if phase >= ticksPerRock/2 || rock == 3 {
		lean = int(math.Round(math.Sin(float64(phase)*0.7) * float64(1+rock)))
	}
	standOn(f, [...]string{"egg", "egg.cracked", "egg.split", "egg.bursting"}[rock], lean, nestY+6, game.Look{})
	standOn(f, "egg.nest.rim", 0, nestY+18, game.Look{})
}

func (h *hatching) drawYoung(f *game.Frame) {
	age := h.ticks - eggOpens
	if !h.s.app.Options.Animations {
		age = math.MaxInt8
	}
	hop := max(0, age*(32-age)/20)
	standOn(f, "egg.nest.rim", 0, nestY+18, game.Look{})
	standOn(f, h.s.picture(*h.prompt.Creature, ""), 0, nestY+6-hop, game.Look{Cover: game.Gold4.Alpha(uint8(max(0, 255-age*10)))})
	// The halves fly apart, and lie beside the nest.
	flight := min(age, 24)
	standOn(f, "egg.top", -flight*5/2, nestY-16+flight*(flight-13)/8, game.Look{})
	standOn(f, "egg.bottom", flight*5/2, nestY+6+flight*(flight-20)/8, game.Look{})
	const sparks, sparkLife = 12, 40
	if age >= sparkLife {
		return
	}
	for i := range sparks {
		sin, cos := math.Sincos(float64(i) * 2 * math.Pi / sparks)
		radius, ink := 20+12*math.Sqrt(float64(age)), game.Gold4.Alpha(uint8(255-age*255/sparkLife))
		x, y := game.StageWidth/2+int(cos*radius), 76+int(sin*radius*0.7)
		f.Fill(game.Rect(x-2, y, 5, 1), ink)
		f.Fill(game.Rect(x, y-2, 1, 5), ink)
	}
}

// standOn draws a picture with its foot at y, right of the stage's middle by so much.
func standOn(f *game.Frame, picture string, right, y int, look game.Look) {
	size := f.Picture(picture).Rect.Size()
	f.DrawWith(picture, (game.StageWidth-size.X)/2+right, y-size.Y, look)
}

// drawEggs puts the eggs that the player carries in a page's heading. One that is soon to hatch hops.
func (s *Scene) drawEggs(f *game.Frame) {
	eggs := s.game.State().Nursery.Eggs
	for i := range eggs {
		at := image.Pt(226-14*i, 3)
		if eggs[i].Stirring() && s.app.Options.Animations {
			at.Y -= f.Ticks() / 10 % 2
		}
		f.Draw("egg.small", at.X, at.Y)
	}
}
