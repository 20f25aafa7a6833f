package tiled

import (
	"cmp"
	"image"
	"slices"

	"linklings/game/world"
)

// objectsOf gives a thing's objects: its picture in each cell, or else
// rectangles. They share its name, and the first has its properties.
func (p *palette) objectsOf(thing world.PlanThing) []object {
	rest := thing.Thing // less what the picture says
	var objects []object
	inEachCell := func(b brush, centred bool) {
		for _, cell := range thing.Cells {
			objects = append(objects, p.tileObject(b, cell, centred))
		}
	}
	turned, hasLook := p.looks[thing.Look]
	picture, hasPicture := p.pictures[thing.Picture]
	tile, boxes := p.tiles[thing.Tile], boxesOf(thing.Cells)
	switch {
	case hasLook:
		inEachCell(turned[slices.Index(facings[:], cmp.Or(thing.Face, facings[0]))], true)
		rest.Look = ""
		if thing.Face != facings[0] {
			rest.Face = ""
		}
	case hasPicture && !thing.Hidden:
		inEachCell(picture, true)
		rest.Picture = ""
	case tile != nil && tile.pieces == nil:
		inEachCell(tile.whole, false)
		rest.Tile = ""
	case tile != nil && len(boxes) == 1 && boxes[0].Size() == tile.size:
		objects = append(objects, p.tileObject(tile.whole, image.Pt(boxes[0].Min.X, boxes[0].Max.Y-1), false))
		rest.Tile = ""
	default:
		for _, box := range boxes {
			corner, size := box.Min.Mul(cellSize), box.Size().Mul(cellSize)
			objects = append(objects, object{X: float64(corner.X), Y: float64(corner.Y), Width: float64(size.X), Height: float64(size.Y)})
		}
	}
	for i := range objects {
		objects[i].Name, objects[i].Type = thing.ID, classOf(thing.Thing)
	}
	objects[0].Properties = propertiesOf(rest)
	return objects
}

// tileObject stands a brush on the foot of a cell.
func (p *palette) tileObject(b brush, cell image.Point, centred bool) object {
	size, left := b.size(), cell.X*cellSize
	if centred {
		left += cellSize/2 - size.X/2
	}
	return object{GID: p.gid(b), X: float64(left), Y: float64((cell.Y + 1) * cellSize), Width: float64(size.X), Height: float64(size.Y)}
}

// boxesOf covers cells, given in reading order, with few rectangles.
func boxesOf(cells []image.Point) []image.Rectangle {
	var runs []image.Rectangle
	for _, cell := range cells {
		if last := len(runs) - 1; last >= 0 && image.Pt(runs[last].Max.X, runs[last].Min.Y) == cell {
			runs[last].Max.X++
		} else {
			runs = append(runs, cellBox(cell))
		}
	}
	var boxes []image.Rectangle
	endingIn := map[image.Rectangle]int{} // the box whose last row is a run
	for _, run := range runs {
		i, continues := endingIn[run.Sub(image.Pt(0, 1))]
		if !continues {
			i, boxes = len(boxes), append(boxes, run)
		}
		boxes[i].Max.Y, endingIn[run] = run.Max.Y, i
	}
	return boxes
}

func cellBox(cell image.Point) image.Rectangle {
	return image.Rectangle{cell, cell.Add(image.Pt(1, 1))}
}
