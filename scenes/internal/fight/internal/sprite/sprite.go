// Package sprite draws a creature on a battle's field: its frames, its idle and its entrance.
package sprite

import (
	"image"
	"math"

	"linklings/assets/art"
	"linklings/assets/manner"
	"linklings/battle"
	"linklings/game"
)

// plainSize is the side of a creature's ordinary picture.
const plainSize = 64

// A Creature is one side's, as it is on one tick.
type Creature struct {
	Species     string
	Manner      manner.Manner
	Back, Shiny bool
	Status      battle.Status
	Weak        bool        // its HP is low
	Feet        image.Point // the middle of the bottom edge of its picture
}

// A Stance is what its body is doing. The zero Stance is its first frame, at rest.
type Stance struct {
	offset image.Point // x is towards the foe
	phase  float64     // 0 to 1, through its frames
	shut   bool        // its eyes
	flip   bool
	sunk   bool    // in the ground, which hides what is below its feet
	waver  float64 // pixels, by which its rows slide to either side
	fade   uint8
	marks  [3]mark
}

// Wincing shuts its eyes.
func (s Stance) Wincing() Stance {
	s.shut = true
	return s
}

// A mark is a small picture that goes with a stance: a strip of square frames, played once.
type mark struct {
	picture string
	at      image.Point // from the feet; x is towards the foe
	phase   float64
	flip    bool
}

// picture finds one of the creature's, or returns nil.
func (c Creature) picture(f *game.Frame, strip string) *image.RGBA {
	name := c.name(f, strip)
	if !f.HasPicture(name) {
		return nil
	}
	return f.Picture(name)
}

func (c Creature) name(f *game.Frame, strip string) string {
	view, coat := "", ""
	if c.Back {
		view = ".back"
	}
	if c.Shiny {
		coat = ".shiny"
	}
	return f.Join(c.Species, view, coat, strip)
}

// Size is about how tall and wide it stands.
func (c Creature) Size(f *game.Frame) int {
	if strip := c.picture(f, art.Idle); strip != nil {
		return strip.Rect.Dy() - 2*art.IdleMargin
	}
	return plainSize
}

func (c Creature) forward() int {
	if c.Back {
		return 1
	}
	return -1
}

func (c Creature) turned(offset image.Point) image.Point {
	return image.Pt(offset.X*c.forward(), offset.Y)
}

// frameOf cuts a frame from a strip of square ones.
func frameOf(strip *image.RGBA, phase float64) image.Rectangle {
	side := strip.Rect.Dy()
	count := max(1, strip.Rect.Dx()/side)
	return game.Rect(min(int(phase*float64(count)), count-1)*side, 0, side, side)
}

// DrawShadow draws the shadow of a creature that has been moved by some pixels. It narrows as it leaves the ground.
func (c Creature) DrawShadow(f *game.Frame, s Stance, moved image.Point) {
	if c.Back || s.sunk || s.fade > 0 {
		return
	}
	at := c.turned(s.offset).Add(moved)
	radius := float64(c.Size(f))*0.4 + float64(min(at.Y, 0))/2
	rows := int(radius / 6)
	for y := -rows; y <= rows && radius > 0; y++ {
		out := float64(y) / (float64(rows) + 0.5)
		half := int(radius * math.Sqrt(1-out*out))
		f.Fill(game.Rect(c.Feet.X+at.X-half, c.Feet.Y-4+y, 2*half, 1), game.Ink0.Alpha(40))
	}
}

// Draw draws the creature in a stance, moved by some pixels, and then the stance's marks.
func (c Creature) Draw(f *game.Frame, s Stance, moved image.Point, look game.Look) {
	feet := c.Feet.Add(c.turned(s.offset)).Add(moved)
	look.Flip, look.Fade = look.Flip != s.flip, max(look.Fade, s.fade)
	if c.Status == battle.Frozen && uint8(look.Cover) < iceCover {
		look.Cover = game.Sea3.Alpha(iceCover)
	}
	clip := f.Bounds()
	if s.sunk {
		clip.Max.Y = c.Feet.Y - 2
	}
	f.Clip(clip, func() { c.drawBody(f, s, feet, look) })
	for _, m := range s.marks {
		if m.picture == "" || look.Fade > 0 {
			continue
		}
		strip := f.Picture(m.picture)
		at, half := c.Feet.Add(moved).Add(c.turned(m.at)), strip.Rect.Dy()/2
		f.DrawImage(strip, at.X-half, at.Y-half, game.Look{From: frameOf(strip, m.phase), Flip: m.flip != c.Back})
	}
}

const iceCover = 120

func (c Creature) drawBody(f *game.Frame, s Stance, feet image.Point, look game.Look) {
	picture := c.picture(f, art.Idle)
	if picture == nil {
		picture = f.Picture(c.name(f, ""))
		look.From = picture.Rect
		breathing := s.phase >= 0.35 && s.phase < 0.85
		drawRows(f, picture, feet.Sub(image.Pt(plainSize/2, plainSize)), look, s, breathing)
		return
	}
	if lids := c.picture(f, art.Asleep); s.shut && lids != nil {
		picture = lids
	}
	look.From = frameOf(picture, s.phase)
	side := look.From.Dy()
	drawRows(f, picture, feet.Sub(image.Pt(side/2, side)), look, s, false)
}

// drawRows draws look.From, sliding its rows if the stance wavers. To breathe
// out, all above the legs sinks by a pixel.
func drawRows(f *game.Frame, picture *image.RGBA, at image.Point, look game.Look, s Stance, breathing bool) {
	whole := look.From
	rows := func(top, bottom int, shift image.Point) {
		look.From = image.Rect(whole.Min.X, top, whole.Max.X, bottom)
		if bottom > top {
			f.DrawImage(picture, at.X+shift.X, at.Y+top+shift.Y, look)
		}
	}
	switch height := whole.Dy(); {
	case s.waver >= 1:
		for y := 0; y < height; y += 2 {
			rows(y, y+2, image.Pt(round(s.waver*math.Sin(float64(y)/5+s.waver*1.5)), 0))
		}
	case breathing:
		waist := height * 3 / 4
		rows(0, waist-1, image.Pt(0, 1))
		rows(waist, height, image.Point{})
	default:
		rows(0, height, image.Point{})
	}
}

func round(x float64) int { return int(math.Round(x)) }
