package game

import (
	"image"
	"math"
	"slices"
)

// A Placement is where the window is. The zero value is nowhere yet.
type Placement struct {
	// Several monitors may have one name, and their numbers shift as they are plugged in.
	Monitor       string
	MonitorNumber int
	// These are in points from the monitor's corner, and for when the window is not maximised.
	X, Y, Width, Height int
	Maximised           bool
}

type monitor struct {
	name  string
	size  image.Point // in points
	scale float64     // device pixels to a point
}

// place chooses where the window opens: as it last was, so far as the monitors
// now allow, or else on the usual one.
func place(last Placement, monitors []monitor, usual int) Placement {
	number := last.MonitorNumber
	if number < 0 || number >= len(monitors) || monitors[number].name != last.Monitor {
		number = slices.IndexFunc(monitors, func(m monitor) bool { return m.name == last.Monitor })
	}
	known := last.Width > 0 && last.Height > 0
	sameMonitor := known && number >= 0
	if !sameMonitor {
		number = usual
	}
	m := monitors[number]
	at, size := image.Pt(last.X, last.Y), image.Pt(last.Width, last.Height)
	fits := known && size.X <= m.size.X && size.Y <= m.size.Y
	if !fits {
		size = m.usualWindow()
	}
	smallest := smallestWindow(m.scale)
	size = image.Pt(max(size.X, smallest.X), max(size.Y, smallest.Y))
	spare, middleInSight := m.size.Sub(size), at.Add(size.Div(2)).In(image.Rectangle{Max: m.size})
	if !sameMonitor || !fits || !middleInSight {
		at = spare.Div(2)
	}
	at = image.Pt(max(0, min(at.X, spare.X)), max(0, min(at.Y, spare.Y)))
	return Placement{m.name, number, at.X, at.Y, size.X, size.Y, last.Maximised}
}

// usualWindow is up to 1280 by 720 points. It is a whole multiple of the stage
// in pixels, and leaves room for a title bar above and a task bar below.
func (m monitor) usualWindow() image.Point {
	const mostStages, room = 4, 0.85
	stages := min(mostStages, room*float64(m.size.X)/StageWidth, room*float64(m.size.Y)/StageHeight)
	return toPoints(image.Pt(StageWidth, StageHeight).Mul(int(stages*m.scale)), m.scale)
}

func smallestWindow(scale float64) image.Point {
	return toPoints(image.Pt(minWindowWidth, minWindowHeight), scale)
}

// toPoints rounds up, since one pixel too few would cost a whole step of scale.
func toPoints(pixels image.Point, scale float64) image.Point {
	return image.Pt(int(math.Ceil(float64(pixels.X)/scale)), int(math.Ceil(float64(pixels.Y)/scale)))
}
