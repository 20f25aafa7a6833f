package fight

import (
	"linklings/assets/art"
	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/fight/internal/entrance"
)

// A speaker leans in over the foot of the field while an opponent says a line.
type speaker struct {
	show       *show
	name, look string
	figure     figure
	tones      entrance.Tones
	still      bool
	slide      slide
	line       string // the key of the latest
	face       figure
}

func newSpeaker(sh *show, name string, e *world.Encounter, whole figure, still bool) *speaker {
	tones := entrance.Tones{Line: game.Ink0, Deep: game.Ink1, Shade: game.Ink2, Base: game.Ink3, Light: game.Ink4}
	if tint, ok := e.Boss.Tint(); ok {
		tones = entrance.TonesOf(tint)
	}
	return &speaker{show: sh, name: name, look: e.Look, figure: whole, tones: tones, still: still}
}

func (s *speaker) draw(f *game.Frame) {
	b := &s.show.beat
	speaking := s.show.playing && b.Kind == eventCue
	if speaking && b.Line != s.line {
		s.line, s.face = b.Line, s.faceFor(f, b.Line)
	}
	const width, height = 152, 52
	away, seen := s.slide.move(speaking, s.still, width+f.Width(s.name))
	if !seen {
		return
	}
	panel := game.Rect(game.StageWidth-width+away, fieldArea.Max.Y-height, width, height)
	entrance.Slant(f, game.Rect(panel.Min.X-6, panel.Min.Y-2, width+6, height+2), game.Ink0)
	entrance.Slant(f, game.Rect(panel.Min.X-4, panel.Min.Y, 4, height), s.tones.Light)
	entrance.Slant(f, panel, s.tones.Shade)
	entrance.Slant(f, game.Rect(panel.Min.X+52, panel.Min.Y, 76, height), s.tones.Base)
	s.face.draw(f, panel.Max.X-spriteSize-6, panel.Max.Y-spriteSize)
	tab := game.Rect(panel.Max.X-spriteSize-f.Width(s.name)-22, panel.Max.Y-15, f.Width(s.name)+14, 15)
	f.Box("button.on", tab)
	f.TextIn(tab, game.AlignCentre, game.Gold0, s.name)
}

// faceFor is a portrait, or else the whole figure.
func (s *speaker) faceFor(f *game.Frame, line string) figure {
	for _, mood := range moodsFor(line) {
		if name := s.look + art.Portrait + mood; f.HasPicture(name) {
			return figure{picture: name}
		}
	}
	return s.figure
}

// A slide brings something in from an edge while it is wanted, and takes it out again.
type slide struct{ ticks int }

// move goes on by a frame, and tells how far of a distance the thing is from its place.
func (s *slide) move(wanted, atOnce bool, distance int) (away int, seen bool) {
	const length = 10
	step := 1
	if atOnce {
		step = length
	}
	if !wanted {
		step = -step
	}
	s.ticks = max(0, min(s.ticks+step, length))
	return entrance.Eased(distance, s.ticks, 0, length), s.ticks > 0
}
