package tiled

import (
	"image"
	"strings"
)

// A canvas is a map's layers pressed into the one tile that the game has in a cell.
type canvas struct {
	bounds image.Rectangle
	grows  bool // an infinite map is as large as what is painted on it
	cells  map[image.Point]painted
}

type painted struct {
	tile string // empty for the map's ground
	// A large tile remembers what it hides, for a door that is set in it.
	large   bool
	beneath string
}

// paint calls broken for a large tile that it covers part of.
func (c *canvas) paint(means *meaning, box image.Rectangle, broken func(large string, at image.Point)) error {
	if c.grows {
		c.bounds = c.bounds.Union(box)
		if err := checkSize(c.bounds.Size()); err != nil {
			return err
		}
	}
	reported := false
	for at := range cellsIn(box.Intersect(c.bounds)) {
		old := c.cells[at]
		if old.large && old.tile != means.tile && !reported {
			reported = true
			broken(old.tile, at)
		}
		if !old.large {
			old.beneath = old.tile
		}
		c.cells[at] = painted{means.tile, means.cells != image.Pt(1, 1), old.beneath}
	}
	return nil
}

// openDoor gives a cell of a large tile back to what is beneath.
func (c *canvas) openDoor(at image.Point) { c.cells[at] = painted{tile: c.cells[at].beneath} }

// firstLetter starts a run of characters that no tileset's legend would use.
const firstLetter = 0xF0000

// rows spells the cells, and gives the tile of each letter and where it first stands.
func (c *canvas) rows() (rows string, legend map[string]string, first map[string]image.Point) {
	letters := map[string]rune{"": '.'}
	legend, first = map[string]string{}, map[string]image.Point{}
	var text strings.Builder
	for at := range cellsIn(c.bounds) {
		tile := c.cells[at].tile
		if !has(letters, tile) {
			letters[tile] = rune(firstLetter + len(legend))
			legend[string(letters[tile])], first[tile] = tile, at
		}
		text.WriteRune(letters[tile])
		if at.X == c.bounds.Max.X-1 {
			text.WriteByte('\n')
		}
	}
	return text.String(), legend, first
}
