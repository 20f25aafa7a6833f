package fight

import (
	"image"
	"math"

	"linklings/battle"
	"linklings/game"
)

const (
	moveTicks  = 38
	goldenTurn = 0.382 // spreads any number of motes evenly round a circle
)

// A motion places mote i, t (0 to 1) of the way through its own flight.
type motion func(from, to image.Point, i int, t float64) image.Point

// A family is how the attacks of a type look and sound. Its motes are the
// picture fx.TYPE, a strip of square frames.
type family struct {
	motion motion
	motes  int
	lunges bool
	sound  string
}

func familyOf(moveType string) family {
	switch moveType {
	case "fire", "glow":
		return family{stream, 18, false, "move.stream"}
	case "water", "venom":
		return family{lob, 16, false, "move.splash"}
	case "plant", "wind":
		return family{spiral, 16, false, "move.gust"}
	case "spark":
		return family{fall, 10, false, "move.zap"}
	case "frost", "stone":
		return family{fall, 12, false, "move.crash"}
	case "spirit", "shade":
		return family{closeIn, 12, false, "move.eerie"}
	}
	return family{burst, 8, true, "move.swing"}
}

// scatter is a steady, uneven number from -1 to 1 for each i.
func scatter(i int) float64 {
	x := uint32(i+1) * 2654435761
	x = (x ^ x>>15) * 2246822519 // without this, scatter(i) and scatter(i+n) lie on a line
	return float64(x>>16%201)/100 - 1
}

func arc(from, to image.Point, height, t float64) image.Point {
	d := to.Sub(from)
	return from.Add(image.Pt(int(float64(d.X)*t), int(float64(d.Y)*t-height*4*t*(1-t))))
}

func around(centre image.Point, turns, radius float64) image.Point {
	sin, cos := math.Sincos(turns * 2 * math.Pi)
	return centre.Add(image.Pt(int(cos*radius), int(sin*radius*0.8)))
}

func stream(from, to image.Point, i int, t float64) image.Point {
	return arc(from, to.Add(image.Pt(int(scatter(i)*10), int(scatter(i+40)*16))), 0, t)
}

func lob(from, to image.Point, i int, t float64) image.Point {
	return arc(from, to.Add(image.Pt(int(scatter(i)*16), 4)), 30+scatter(i+40)*10, t)
}

func spiral(from, to image.Point, i int, t float64) image.Point {
	return around(arc(from, to, 0, min(1, t*1.4)), float64(i)*goldenTurn+t*1.5, 8+14*t)
}

func fall(_, to image.Point, i int, t float64) image.Point {
	to = to.Add(image.Pt(int(scatter(i)*24), int(scatter(i+40)*10)))
	return arc(to.Sub(image.Pt(10, 70)), to, 0, min(1, t*t*1.5))
}

func closeIn(_, to image.Point, i int, t float64) image.Point {
	return around(to, float64(i)*goldenTurn+t*0.6, 46*(1-t)+4)
}

func burst(_, to image.Point, i int, t float64) image.Point {
	return around(to, scatter(i), 12+18*t+6*scatter(i+40))
}

func rise(_, to image.Point, i int, t float64) image.Point {
	return to.Add(image.Pt(int(scatter(i)*26), int(16+scatter(i+40)*8-t*42)))
}

func sink(from, to image.Point, i int, t float64) image.Point { return rise(from, to, i, 1-t) }

func halo(_, to image.Point, i int, t float64) image.Point {
	return around(to, float64(i)*goldenTurn+t*0.3, 10+26*math.Sqrt(t))
}

// drawEffects draws the motes of the current beat.
func (s *scene) drawEffects(f *game.Frame) {
	b := &s.show.beat
	t, playing := s.show.during(b.Side, b.Kind)
	if !playing {
		return
	}
	self, foe := s.heart(b.Side), s.heart(1-b.Side)
	onSelf := func(picture string, m motion, n int) { drawMotes(f, picture, m, n, self, self, t) }
	switch b.Kind {
	case battle.EventMove:
		picture := "fx." + b.Type
		if !f.HasPicture(picture) {
			picture = "fx.plain"
		}
		switch kind := familyOf(b.Type); {
		case b.aim == strikes && kind.lunges:
			drawMotes(f, picture, kind.motion, kind.motes, self, foe, t*1.5-0.5)
		case b.aim == strikes:
			drawMotes(f, picture, kind.motion, kind.motes, self, foe, t)
		case b.aim == atFoe:
			drawMotes(f, "fx.wave", stream, 4, self, foe, t)
		case b.aim == atSelf:
			onSelf("fx.glint", closeIn, 6)
		}
	case battle.EventHit:
		if t < 0.4 {
			drawFrame(f, "fx.impact", self, t/0.4)
		}
	case battle.EventEnter:
		if b.Who != nil && b.Who.Shiny || s.Names[b.Side] != "" || b.Side == s.Side {
			onSelf("fx.glint", halo, 10)
		}
	case battle.EventHeal, battle.EventLevel, battle.EventItem, battle.EventCaught:
		onSelf("fx.glint", rise, 9)
	case battle.EventStage:
		if b.Amount < 0 {
			onSelf("fx.down", sink, 7)
		} else if b.Amount > 0 {
			onSelf("fx.up", rise, 7)
		}
	case battle.EventStatus, battle.EventStop, battle.EventHurt:
		if picture := statusMote(b.Status); picture != "" {
			onSelf(picture, rise, 5)
		}
	}
}

func statusMote(status battle.Status) string {
	switch status {
	case battle.Asleep:
		return "fx.sleep"
	case battle.Poisoned:
		return "fx.venom"
	case battle.Burned:
		return "fx.fire"
	case battle.Frozen:
		return "fx.frost"
	case battle.Paralysed:
		return "fx.spark"
	}
	return ""
}

// drawMotes starts n motes one after another, each flying for a part of the beat.
func drawMotes(f *game.Frame, picture string, m motion, n int, from, to image.Point, t float64) {
	const flight = 0.55
	for i := range n {
		if own := (t - float64(i)/float64(n)*(1-flight)) / flight; own >= 0 && own < 1 {
			drawFrame(f, picture, m(from, to, i, own), own)
		}
	}
}

func drawFrame(f *game.Frame, strip string, centre image.Point, t float64) {
	size := f.Picture(strip).Rect.Size()
	frame := int(t * float64(size.X/size.Y))
	drawCentred(f, strip, centre, game.Look{From: game.Rect(frame*size.Y, 0, size.Y, size.Y)})
}

func drawCentred(f *game.Frame, name string, centre image.Point, look game.Look) {
	half := f.Picture(name).Rect.Dy() / 2
	f.DrawWith(name, centre.X-half, centre.Y-half, look)
}
