package world

import "image"

// Direction is a way to face or walk. The empty one is none.
type Direction string

// The four directions.
const (
	Down  Direction = "down"
	Up    Direction = "up"
	Left  Direction = "left"
	Right Direction = "right"
)

func directions() [4]Direction { return [4]Direction{Down, Up, Left, Right} }

// offset leads to the next cell that way.
func (d Direction) offset() image.Point {
	switch d {
	case Down:
		return image.Pt(0, 1)
	case Up:
		return image.Pt(0, -1)
	case Left:
		return image.Pt(-1, 0)
	case Right:
		return image.Pt(1, 0)
	}
	return image.Point{}
}

func (d Direction) valid() bool { return d.offset() != image.Point{} }

func (d Direction) opposite() Direction { return toward(d.offset(), image.Point{}) }

// toward is the direction that best leads from one cell to another.
func toward(from, to image.Point) Direction {
	d := to.Sub(from)
	switch across := d.X*d.X > d.Y*d.Y; {
	case across && d.X > 0:
		return Right
	case across:
		return Left
	case d.Y < 0:
		return Up
	}
	return Down
}
