package world

import (
	"image"
	"slices"
	"strconv"
)

// terrain is the region as it stands for one player: gates open, brambles
// cleared, parcels taken.
type terrain struct {
	*Region
	state *State
}

// mapCell is a cell of some map.
type mapCell struct {
	area *area
	cell image.Point
}

func (t terrain) present(th *thing) bool {
	return t.state.Flags[th.gone] == 0 && t.holds(t.state, th.when)
}

// thingAt finds a thing that exists in a cell and passes a test.
func (t terrain) thingAt(f mapCell, test func(*thing) bool) *thing {
	for _, th := range f.area.thingsAt(f.cell) {
		if test(th) && t.present(th) {
			return th
		}
	}
	return nil
}

// clearedFlag is "cleared:MAP:X,Y". It is built in a buffer because every frame asks.
func clearedFlag(buffer []byte, f mapCell) []byte {
	buffer = append(append(append(buffer, "cleared:"...), f.area.id...), ':')
	buffer = append(strconv.AppendInt(buffer, int64(f.cell.X), 10), ',')
	return strconv.AppendInt(buffer, int64(f.cell.Y), 10)
}

func (t terrain) tileAt(f mapCell) *tile {
	found := f.area.cell(f.cell)
	if th := t.thingAt(f, func(th *thing) bool { return th.tile != nil }); th != nil {
		found = th.tile
	}
	if t.clearable(found) && t.state.Flags[string(clearedFlag(make([]byte, 0, 96), f))] > 0 {
		if found.under != nil {
			return found.under
		}
		return f.area.ground
	}
	return found
}

func (t terrain) clearable(kind *tile) bool { return kind.Ability != "" && t.ride(kind) == "" }

// ride is the picture of what carries the player over a tile, if anything does.
func (t terrain) ride(kind *tile) string { return t.data.Abilities[kind.Ability].Ride }

func (t terrain) able(kind *tile) bool { return t.holds(t.state, t.abilities[kind.Ability]) }

func (t terrain) warpAt(f mapCell) *thing {
	return t.thingAt(f, func(th *thing) bool { return th.to != nil })
}

// open tells whether the player could stand in a cell, people aside. A door is
// open whatever it is set in.
func (t terrain) open(f mapCell) bool {
	kind := t.tileAt(f)
	switch {
	case t.thingAt(f, func(th *thing) bool { return th.Look == "" && th.blocks() }) != nil:
		return false
	case t.warpAt(f) != nil:
		return true
	case kind.Ability != "":
		return !t.clearable(kind) && t.able(kind)
	}
	return !kind.Solid && kind.Ledge == ""
}

// beside is the next cell in a direction. Past the world's edge it has no area.
func (f mapCell) beside(d Direction) mapCell {
	a, p := f.area.locate(f.cell.Add(d.offset()))
	return mapCell{a, p}
}

// stride works out where one step ends, and how many cells it crosses: 2 over
// a ledge, 2 or more in a swing, 0 when the way is shut.
func (t terrain) stride(from mapCell, d Direction, crowded func(mapCell) bool) (mapCell, int) {
	if to, cells := t.swingFrom(from, d, crowded); cells > 0 {
		return to, cells
	}
	to, cells := from.beside(d), 1
	if to.area != nil && Direction(t.tileAt(to).Ledge) == d {
		to, cells = to.beside(d), 2
	}
	if to.area == nil || !t.open(to) || crowded(to) {
		return from, 0
	}
	return to, cells
}

// drift is the way that ice or a conveyor carries whoever came to it heading d.
func (t terrain) drift(f mapCell, d Direction) Direction {
	kind := t.tileAt(f)
	if kind.Slide {
		return d
	}
	return Direction(kind.Push)
}

// through gives the far end of a warp. A wide door keeps each cell's place.
func (th *thing) through(from image.Point) mapCell {
	i := min(max(slices.Index(th.cells, from), 0), len(th.to.cells)-1)
	return mapCell{th.to.area, th.to.cells[i]}
}

// wayOut is the direction in which someone arriving in a doorway leaves it.
func (t terrain) wayOut(door *thing, at mapCell, heading Direction, crowded func(mapCell) bool) Direction {
	if door.to == nil {
		return ""
	}
	for _, d := range [...]Direction{Direction(door.Face), heading, Down, Up, Left, Right} {
		if to, cells := t.stride(at, d, crowded); d != "" && cells == 1 && to.area == at.area && t.warpAt(to) == nil {
			return d
		}
	}
	return ""
}
