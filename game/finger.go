package game

import (
	"image"
	"math"
)

// A Touch is the first finger on the screen.
type Touch struct {
	Down bool
	At   image.Point // in window pixels
	Lost bool        // the system took the finger over, so its lifting is no tap
}

type gesture uint8

const (
	noGesture gesture = iota
	tapping
	holding // which only looks at a control
	scrolling
	sliding
)

const (
	dragFrom  = 7  // pixels
	holdTicks = 36 // after which lifting presses nothing
	tapReach  = 8  // pixels by which a finger may miss a control
)

// A finger turns touches into gestures. Its places are in the scene's pixels.
type finger struct {
	gesture   gesture
	from, at  image.Point
	ticks     int
	speed     float64 // of scrolling, in pixels a tick, which lasts a while after lifting
	scroll    int     // on this tick, positive downwards
	landed    bool    // on this tick
	tapped    bool    // on this tick
	onFocused bool    // it landed on the control that had the focus already
}

func (g *finger) follow(touch Touch, v view) {
	const friction, gliding = 0.95, 2
	at := v.fromWindow(nearestIn(v.reach(), touch.At))
	g.scroll, g.landed, g.tapped = 0, false, false
	g.ticks++
	switch {
	case !touch.Down:
		g.tapped = g.gesture == tapping && !touch.Lost
		g.gesture = noGesture
		g.speed *= friction
		g.scroll = int(math.Round(g.speed))
		return
	case g.gesture == noGesture && math.Abs(g.speed) >= gliding: // it only stops the list
		*g = finger{gesture: scrolling, from: at, at: at}
	case g.gesture == noGesture:
		*g = finger{gesture: tapping, from: at, at: at, landed: true}
	case g.gesture == tapping || g.gesture == holding:
		g.recognise(at.Sub(g.from))
	}
	if g.gesture == scrolling {
		g.scroll = g.at.Y - at.Y
		g.speed = (g.speed + float64(g.scroll)) / 2
	}
	g.at = at
}

func (g *finger) recognise(way image.Point) {
	across, down := max(way.X, -way.X), max(way.Y, -way.Y)
	switch {
	case down >= dragFrom && down >= across:
		g.gesture = scrolling
	case across >= dragFrom:
		g.gesture = sliding
	case g.ticks > holdTicks:
		g.gesture = holding
	}
}

// nearestIn gives the point of r that is closest to p.
func nearestIn(r image.Rectangle, p image.Point) image.Point {
	return image.Pt(max(r.Min.X, min(p.X, r.Max.X-1)), max(r.Min.Y, min(p.Y, r.Max.Y-1)))
}

// reach moves a point that just misses a control on to the nearest.
func (fc *focus) reach(p image.Point) image.Point {
	best, bestDistance := p, tapReach*tapReach+1
	for _, c := range fc.controls {
		on := nearestIn(c.seen, p)
		way := on.Sub(p)
		if distance := way.X*way.X + way.Y*way.Y; distance < bestDistance && !c.seen.Empty() {
			best, bestDistance = on, distance
		}
	}
	return best
}

// ByTouch reports that the player is using a finger, and not keys or a pad.
func (f *Frame) ByTouch() bool { return f.shell.input.Handheld && !f.shell.input.onButtons }

// FirstTap reports that this tick's press is a tap on a control that did not
// have the focus. A list whose rows are mostly tapped to be read can wait for a second.
func (f *Frame) FirstTap() bool {
	return f.shell.input.finger.tapped && !f.shell.input.finger.onFocused
}
