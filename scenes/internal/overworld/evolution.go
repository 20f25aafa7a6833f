package overworld

import (
	"math"

	"linklings/game"
	"linklings/game/world"
)

// evolution shows a creature changing inside a ring of sparks. Back asks whether to stop it.
type evolution struct {
	fullScreen
	s      *Scene
	prompt *world.Prompt
	ticks  int
	speech *speech // once it has changed
}

const (
	glowStarts = 50
	glowEnds   = 260
)

func (e *evolution) Run(f *game.Frame) {
	s, before := e.s, *e.prompt.Creature
	after := before
	after.Species = e.prompt.Subject
	f.Fill(f.Bounds(), game.Plum0)
	f.Music("")
	if e.ticks == 0 && !f.Covered() {
		f.Sound("cry." + before.Species)
	}
	if !f.Covered() {
		e.ticks++
	}
	e.drawSparks(f)
	stage := game.Rect(0, 0, game.StageWidth, 132)
	if e.speech != nil {
		glow := uint8(max(0, 255-(e.ticks-glowEnds)*8))
		drawCentred(f, stage, s.picture(after, ""), game.Look{Cover: game.Snow4.Alpha(glow)})
		if _, done := e.speech.run(f, s.app.Options.TextSpeed); done {
			f.Pop()
			s.game.Answer(0)
		}
		return
	}
	glow := game.Snow4.Alpha(uint8(max(0, min(255, (e.ticks-glowStarts)*6))))
	through := max(0, e.ticks-glowStarts-40) * 255 / (glowEnds - glowStarts - 40)
	if options := s.app.Options; options.Animations && !options.ReducedFlashing {
		through = through * through / 9000 % 2 * 255 // quickens to under three times a second
	}
	through = min(through, 255)
	drawCentred(f, stage, s.picture(before, ""), game.Look{Cover: glow, Fade: uint8(through)})
	drawCentred(f, stage, s.picture(after, ""), game.Look{Cover: glow, Fade: uint8(255 - through)})
	f.Box("panel.paper", game.Rect(8, 134, 304, 42))
	f.Paragraph(19, 143, world.SpeechWidth, game.Ink1, f.T("world.evolve.begins", "name", creatureName(f, before)))
	f.Hint(game.Rect(6, 4, 120, 14), game.Back, f.T("world.evolve.stop"))
	if f.Pressed(game.Back) {
		f.Push(game.Ask(f.T("world.evolve.really_stop", "name", creatureName(f, before)), f.T("world.evolve.stay"), (*game.Frame).Pop))
	} else if e.ticks >= glowEnds {
		f.Sound("evolve")
		words := newSpeech(f, &world.Prompt{}, f.T("world.evolve.done", "name", creatureName(f, before), "id", after.Species), "")
		e.speech = &words
	}
}

func (e *evolution) drawSparks(f *game.Frame) {
	const sparks = 16
	if !e.s.app.Options.Animations {
		return
	}
	radius := 44 + float64(max(glowEnds-e.ticks, (e.ticks-glowEnds)*16))/5
	for i := range sparks {
		sin, cos := math.Sincos(float64(i)*2*math.Pi/sparks + float64(e.ticks*e.ticks)/9000)
		x, y := game.StageWidth/2+int(cos*radius), 66+int(sin*radius*0.8)
		f.Fill(game.Rect(x-2, y, 5, 1), game.Gold3)
		f.Fill(game.Rect(x, y-2, 1, 5), game.Gold3)
		f.Fill(game.Rect(x-1, y-1, 3, 3), game.Gold4)
	}
}
