package overworld

import (
	"image"

	"linklings/game"
	"linklings/game/world"
)

// songPage shows which stones are awake, and plays the song as far as they have it.
type songPage struct {
	fullScreen
	s       *Scene
	stones  []world.Stone
	singing int // into stones; -1 before the first, and while all sleep
	frames  int // into its phrase
}

func (s *Scene) songPage() *songPage {
	return &songPage{s: s, stones: s.game.AppendStones(nil), singing: -1, frames: world.PhraseTicks}
}

func (p *songPage) Run(f *game.Frame) {
	p.frames++
	if p.frames >= world.PhraseTicks {
		p.singFrom(f, p.singing+1)
	}
	page(f, f.T("song.title"), "", func(r image.Rectangle) {
		middle := image.Pt(game.StageWidth/2, 99)
		drawCentred(f, image.Rectangle{middle, middle}, "song.vale", game.Look{})
		count := fraction(f, p.s.game.StonesAwake(), len(p.stones))
		f.TextIn(game.Rect(middle.X-40, middle.Y-13, 80, 13), game.AlignCentre, game.Gold4, count)
		f.TextIn(game.Rect(middle.X-40, middle.Y, 80, 13), game.AlignCentre, game.Snow3, f.T("song.awake"))
		for i := range p.stones {
			p.stone(f, i, middle)
		}
	})
}

// singFrom starts the first stone from there on that is awake.
func (p *songPage) singFrom(f *game.Frame, first int) {
	for i := range p.stones {
		if next := (first + i) % len(p.stones); p.stones[next].Awake {
			p.singing, p.frames = next, 0
			f.Music(p.stones[next].Phrase())
			f.RestartMusic()
			return
		}
	}
}

func (p *songPage) stone(f *game.Frame, i int, middle image.Point) {
	stone, off := p.stones[i], onRing(i, len(p.stones), 60, 56)
	at, name := middle.Add(off), f.T(f.Join("map.", stone.Map))
	r := game.Rect(at.X-8, at.Y-8, 17, 17)
	control := f.Control(r, name, stone.Awake)
	if control.Pressed {
		p.singFrom(f, i)
	}
	ink := game.Ink3
	if stone.Awake {
		ink = game.Cream3
	}
	if i == p.singing {
		ink = game.Foam3
		pool{at, 20}.fill(f, 10, game.Gold4.Alpha(50))
		notes := world.Effect{Kind: world.EmitNotes, Picture: "emit.notes", At: at.Add(image.Pt(0, 12))}
		level := min(easeFrames, world.PhraseTicks-p.frames)
		drawParticles(f, easedEffect{notes, level, p.frames}, image.Point{}, p.s.app.Options.ReducedFlashing)
	}
	drawStone(f, at, stone.Awake, 0)
	if control.Focused {
		drawCentred(f, r, "song.cursor", game.Look{})
	}
	y := at.Y - 6 + off.Y/12
	switch {
	case off.X < 0:
		f.TextIn(image.Rect(2, y, at.X-14, y+13), game.AlignRight, ink, name)
	case off.X > 0:
		f.TextIn(image.Rect(at.X+15, y, game.StageWidth-2, y+13), game.AlignLeft, ink, name)
	default:
		f.TextIn(game.Rect(0, at.Y-6+off.Y*17/56, game.StageWidth, 13), game.AlignCentre, ink, name)
	}
}

// chartStones marks the stones on the region map, and offers the song's page.
func (s *Scene) chartStones(f *game.Frame, marks []world.Landmark, stones []world.Stone) (focused bool) {
	if len(stones) == 0 {
		return false
	}
	for _, mark := range marks {
		at := mark.Spot.Add(image.Pt(3, 3))
		for _, stone := range stones {
			if stone.Landmark != mark.Map || mark.Chart != "" {
				continue
			}
			picture := "chart.dozing"
			if stone.Awake {
				picture = "chart.awake"
			}
			f.Draw(picture, at.X, at.Y)
			at.X += 6
		}
	}
	r, title := game.Rect(4, 20, 58, 15), f.T("song.title")
	control := f.Control(r, title, true)
	ink := f.ButtonFace(r, control, true)
	f.Draw("chart.awake", r.Min.X+6, r.Min.Y+4)
	f.TextIn(game.Rect(r.Min.X+14, r.Min.Y, r.Dx()-17, r.Dy()), game.AlignCentre, ink, fraction(f, s.game.StonesAwake(), len(stones)))
	if control.Pressed {
		f.Push(s.songPage())
	}
	return control.Focused
}
