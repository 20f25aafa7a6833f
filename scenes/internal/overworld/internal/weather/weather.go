// Package weather draws what is in the air over a map. Nothing is stored of a
// drop or a cloud: each is worked out from its number and the time.
package weather

import (
	"image"

	"linklings/game"
	"linklings/game/world"
)

// easeFrames is how long a kind takes to come or go. Real frames, so that no script can make it flash.
const easeFrames = 90

// Sky eases towards the weather of the map in view.
type Sky struct {
	levels [world.WeatherKinds]int // up to easeFrames
	frames int
	calm   bool
	inView string
	room   image.Rectangle // on the screen, if there is nothing beyond the map
	shift  image.Point     // of the map, on the last frame
	scroll image.Point     // all that the map has moved; shift itself jumps at a join
}

// Follow moves on by a frame. For a calm player the weather stands still.
func (s *Sky) Follow(now world.Weather, stage *world.Stage, shift image.Point, calm bool) {
	const hiddenFade = 50
	arrived := s.inView != stage.InView
	unseen := arrived && (s.inView == "" || stage.Fade >= hiddenFade)
	if !arrived {
		s.scroll = s.scroll.Add(shift.Sub(s.shift))
	}
	s.inView, s.shift, s.calm = stage.InView, shift, calm
	s.room = stage.Room.Add(shift)
	if !calm {
		s.frames++
	}
	step := 1
	if unseen {
		step = easeFrames
	}
	for kind, on := range now {
		if on {
			s.levels[kind] = min(s.levels[kind]+step, easeFrames)
		} else {
			s.levels[kind] = max(s.levels[kind]-step, 0)
		}
	}
}

// DrawAir draws the weather that night darkens.
func (s *Sky) DrawAir(f *game.Frame) {
	if s.room.Empty() {
		s.drawAir(f)
	} else {
		f.Clip(s.room.Intersect(f.Bounds()), func() { s.drawAir(f) })
	}
}

func (s *Sky) drawAir(f *game.Frame) {
	for kind, draw := range [...]func(layer){
		world.Fog: layer.fog, world.Gusts: layer.gusts, world.Showers: layer.showers, world.Rain: layer.rain,
		world.Storm: layer.storm, world.Sleet: layer.sleet, world.Drips: layer.drips, world.Gleam: layer.gleam,
	} {
		if s.levels[kind] > 0 {
			draw(s.layer(f, world.WeatherKind(kind)))
		}
	}
}

// DrawLights draws the weather that shines through the night.
func (s *Sky) DrawLights(f *game.Frame) {
	if s.levels[world.Aurora] > 0 {
		s.layer(f, world.Aurora).aurora()
	}
	if s.levels[world.Storm] > 0 && !s.calm {
		s.layer(f, world.Storm).lightning()
	}
}

// A layer is one kind of weather on one frame.
type layer struct {
	f        *game.Frame
	frames   int
	scroll   image.Point
	strength float64 // 0 to 1
}

func (s *Sky) layer(f *game.Frame, kind world.WeatherKind) layer {
	return layer{f, s.frames, s.scroll, float64(s.levels[kind]) / easeFrames}
}

func (l layer) weaker(share float64) layer {
	l.strength *= max(0, min(share, 1))
	return l
}

func (l layer) fill(r image.Rectangle, colour game.Colour, alpha float64) {
	l.f.Fill(r, colour.Alpha(uint8(alpha*l.strength)))
}

// draw draws one of the square frames of a strip, about its middle.
func (l layer) draw(strip string, frame int, at image.Point, alpha float64) {
	picture := l.f.Picture(strip)
	side := picture.Rect.Dy()
	from := game.Rect(frame*side, 0, side, side).Add(picture.Rect.Min)
	l.f.DrawImage(picture, at.X-side/2, at.Y-side/2, game.Look{From: from, Fade: 255 - uint8(alpha*l.strength)})
}

// A speck is one life of a particle, which is then born again somewhere else.
type speck struct {
	seed uint32
	age  int // frames
}

func (l layer) speck(number, life int) speck {
	frames := l.frames + number*7919%life
	return speck{uint32(number*4099 + frames/life*31 + life), frames % life}
}

// chance is the nth of a speck's own numbers from 0 to 1.
func (p speck) chance(n uint32) float64 {
	x := (p.seed*8 + n + 1) * 0x9e3779b1
	x = (x ^ x>>15) * 0x85ebca6b
	x = (x ^ x>>13) * 0xc2b2ae35
	return float64(x>>16) / (1 << 16)
}

// fade is from 0 at both ends of a life to 1 in its middle.
func (p speck) fade(life int) float64 { return min(1, 4*float64(min(p.age, life-p.age))/float64(life)) }

// place is where a speck is once it has moved so far. It keeps its place on the map,
// and comes round again on the other side once it is a margin out of sight.
func (l layer) place(p speck, moved image.Point, margin int) image.Point {
	field := game.Rect(0, 0, game.StageWidth, game.StageHeight).Inset(-margin)
	home := image.Pt(int(p.chance(0)*float64(field.Dx())), int(p.chance(1)*float64(field.Dy())))
	return home.Add(moved).Add(l.scroll).Mod(field)
}
