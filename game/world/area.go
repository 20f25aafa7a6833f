package world

import (
	"cmp"
	"fmt"
	"image"
	"slices"
)

// tile is a Tile with its references resolved.
type tile struct {
	Tile
	id     string
	under  *tile
	size   image.Point
	script *script
}

// plain tells whether anyone can stand here and stay.
func (t *tile) plain() bool {
	return !t.Solid && t.Ledge == "" && t.Push == "" && !t.Slide && t.Ability == ""
}

// runsInto tells whether two tiles autotile as one.
func (t *tile) runsInto(other *tile) bool { return other != nil && other.Group == t.Group }

// area is a Map with its references resolved.
type area struct {
	Map
	id             string
	bounds         image.Rectangle
	cells          []*tile
	marked         map[image.Point]bool // cells whose letter names a thing, not a tile
	ground, border *tile
	indoors        bool
	things         []*thing   // by id
	at             [][]*thing // for each cell
	joins          []join
	wild           map[string][]wildEntry
	weather        []weatherLine
	enter          *script
	charted        *area // the nearest map that has a spot on the region map
}

// join places a neighbouring map in an area's own cells.
type join struct {
	area   *area
	origin image.Point
}

// thing is a Thing with its references resolved.
type thing struct {
	Thing
	id         string
	area       *area
	cells      []image.Point
	when       condition
	tile       *tile
	to         *thing
	item       string
	count      int
	talk, step *script
	sheet      string // its look's picture
	gone       string // the flag that hides it
}

func (t *thing) name() string { return t.area.id + "." + t.id }

// blocks tells whether the thing stops a walker.
func (t *thing) blocks() bool {
	return t.Look != "" || t.Picture != "" && t.To == "" && t.Step == ""
}

// answers tells whether pressing A at the thing does anything.
func (t *thing) answers() bool { return t.talk != nil || t.item != "" || t.Trainer != "" }

func (a *area) index(p image.Point) int { return p.Y*a.bounds.Max.X + p.X }

func (a *area) cell(p image.Point) *tile { return a.cells[a.index(p)] }

func (a *area) thingsAt(p image.Point) []*thing { return a.at[a.index(p)] }

func (a *area) thing(id string) *thing {
	if i, ok := slices.BinarySearchFunc(a.things, id, func(t *thing, id string) int { return cmp.Compare(t.id, id) }); ok {
		return a.things[i]
	}
	return nil
}

// locate finds the map that holds a cell, which may lie over a joined edge.
func (a *area) locate(p image.Point) (*area, image.Point) {
	if p.In(a.bounds) {
		return a, p
	}
	for _, j := range a.joins {
		if q := p.Sub(j.origin); q.In(j.area.bounds) {
			return j.area, q
		}
	}
	return nil, p
}

func cellKey(p image.Point) string { return fmt.Sprintf("%d,%d", p.X, p.Y) }

// cellsIn yields a rectangle's cells in reading order.
func cellsIn(box image.Rectangle) func(yield func(image.Point) bool) {
	return func(yield func(image.Point) bool) {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
