package tiled

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"linklings/game/world"
	"linklings/mods"
	"linklings/mods/document"
)

const (
	// mapFolder is where a mod keeps its Tiled files.
	mapFolder  = "maps"
	orthogonal = "orthogonal"
	aboutIDs   = "a map's id is up to 40 small letters, digits, _ and -"
)

var (
	mapID      = regexp.MustCompile(`^[a-z0-9_-]{1,40}$`)
	extensions = [...]string{".tmx", ".tmj"}
)

// Map is a Tiled map as a record.
type Map struct {
	ID     string
	Fields document.Table
	// Replaces is set if it is meant to take over from a map that has its id.
	Replaces bool
	// File places a fault in a field at the object or property that it came from.
	File *document.File
	// Notes are what will not look in the game as it does in Tiled.
	Notes []error
}

// isMap tells whether a file of a mod is loaded as a map.
func isMap(name string) bool {
	return path.Dir(name) == mapFolder && slices.Contains(extensions[:], strings.ToLower(path.Ext(name)))
}

// Read reads a mod's maps, and counts what they take beside memory that is taken already.
func Read(files fs.FS, taken mods.Memory) ([]*Map, mods.Memory, error) {
	entries, _ := fs.ReadDir(files, mapFolder) // there may be no such folder
	r := &reader{budget{memory: taken}, files, map[string]*tileIndex{}, map[string]*template{}, map[string]bool{}}
	var all []*Map
	names := map[string]string{} // by id
	for _, entry := range entries {
		name := path.Join(mapFolder, entry.Name())
		if !isMap(name) {
			continue
		}
		m, err := r.readMap(name)
		if err == nil && names[m.ID] != "" {
			err = fmt.Errorf("%s is the same map; keep one of the two", names[m.ID])
		}
		if err != nil {
			_, isLimit := errors.AsType[limitError](err)
			return nil, 0, &document.Fault{File: name, Reason: err.Error(), OverLimit: isLimit}
		}
		all, names[m.ID] = append(all, m), name
	}
	return all, r.memory - taken, nil
}

// A mapReader turns one file into a record.
type mapReader struct {
	*reader
	*Map
	file      *mapFile
	numbering numbering
	canvas    canvas
	things    map[string]*thing
	names     map[string]string // of the objects, by their ids
}

func (r *reader) readMap(name string) (*Map, error) {
	id := strings.TrimSuffix(path.Base(name), path.Ext(name))
	if !mapID.MatchString(id) {
		return nil, errors.New("the file's name is its id, and " + aboutIDs)
	}
	file, _, err := decode[mapFile](r, name, maxParts)
	if err != nil {
		return nil, err
	}
	m := &mapReader{
		reader: r, Map: &Map{ID: id, File: &document.File{Name: name}}, file: file,
		canvas: canvas{cells: map[image.Point]painted{}}, things: map[string]*thing{}, names: map[string]string{},
	}
	if err := m.checkShape(); err != nil {
		return nil, err
	}
	if m.numbering, err = r.number(name, file.Tilesets); err != nil {
		return nil, err
	}
	if err := m.readLayers(file.Layers, vector{}, 0); err != nil {
		return nil, err
	}
	return m.Map, m.makeRecord()
}

func (m *mapReader) checkShape() error {
	file := m.file
	switch {
	case file.Orientation == "":
		return errors.New("this is not a map")
	case file.Orientation != orthogonal:
		return fmt.Errorf("the map is %.20s; in Map Properties, set Orientation to Orthogonal", file.Orientation)
	case min(file.TileWidth, file.TileHeight) < 1:
		return errors.New("its tiles have no size")
	case file.Infinite:
		m.canvas.grows = true
		return nil
	case min(file.Width, file.Height) < 1:
		return errors.New("the map has no size")
	}
	m.canvas.bounds = image.Rect(0, 0, file.Width, file.Height)
	return checkSize(m.canvas.bounds.Size())
}

func checkSize(size image.Point) error {
	if max(size.X, size.Y) > world.MaxMapSide {
		return overLimit("it is %d by %d, and a map is at most %d cells each way", size.X, size.Y, world.MaxMapSide)
	}
	return nil
}

// A vector is a place or a distance in cells, which need not be whole.
type vector struct{ x, y float64 }

func (v vector) add(w vector) vector { return vector{v.x + w.x, v.y + w.y} }

// cell is the one that holds the point.
func (v vector) cell() image.Point { return image.Pt(whole(v.x), whole(v.y)) }

// nearest is the closest crossing of the grid.
func (v vector) nearest() image.Point { return v.add(vector{0.5, 0.5}).cell() }

// farthest bounds a place, so that sums and products of places fit in 32 bits.
const farthest = 1 << 14

func whole(number float64) int {
	if math.IsNaN(number) {
		return farthest
	}
	return int(math.Floor(max(-farthest, min(number, farthest))))
}

func (m *mapReader) inCells(x, y float64) vector {
	return vector{x / float64(m.file.TileWidth), y / float64(m.file.TileHeight)}
}

// readLayers goes from the bottom up. Hidden layers count, since people hide one to work on another.
func (m *mapReader) readLayers(layers []layer, origin vector, depth int) error {
	if depth > maxDepth {
		return overLimit("its groups are nested more than %d deep", maxDepth)
	}
	for i := range layers {
		l := &layers[i]
		if l.Properties.get(propertyIgnore) == "true" {
			continue
		}
		shifted := origin.add(m.inCells(l.OffsetX, l.OffsetY))
		if err := m.readTiles(l, shifted.nearest()); err != nil {
			return fmt.Errorf("layer %.60q: %w", l.Name, err)
		}
		for _, o := range l.Objects {
			if err := m.readObject(o, shifted); err != nil {
				return err
			}
		}
		if err := m.readLayers(l.Layers, shifted, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (m *mapReader) readTiles(l *layer, origin image.Point) error {
	data := &l.tileData
	if l.Element != nil {
		data = l.Element
	}
	chunks := data.Chunks
	if !m.file.Infinite && (l.Element != nil || l.JSON != nil) {
		chunks = []chunk{{0, 0, l.Width, l.Height, data.numbers}}
	}
	for _, c := range chunks {
		if min(c.Width, c.Height) < 1 {
			return errors.New("it has no size")
		}
		if err := checkSize(image.Pt(c.Width, c.Height)); err != nil {
			return err
		}
		if err := m.takeCells(c.Width * c.Height); err != nil {
			return err
		}
		gids, err := data.gids(c.numbers, c.Width*c.Height)
		if err != nil {
			return err
		}
		corner := origin.Add(vector{float64(c.X), float64(c.Y)}.cell())
		for i, g := range gids {
			at := corner.Add(image.Pt(i%c.Width, i/c.Width))
			if err := m.readTile(g, at); err != nil {
				return fmt.Errorf("at %s: %w", spell(at), err)
			}
		}
	}
	return nil
}

func (m *mapReader) readTile(g gid, at image.Point) error {
	if g.number() == 0 {
		return nil
	}
	means, err := m.numbering.find(g)
	if err != nil {
		return err
	}
	if means.thing != nil {
		return fmt.Errorf("%v is a person or an object; put it on an object layer, with Insert Tile", means)
	}
	return m.paint(means, g, image.Rect(at.X, at.Y+1-means.cells.Y, at.X+means.cells.X, at.Y+1))
}

func (m *mapReader) paint(means *meaning, g gid, box image.Rectangle) error {
	if err := m.checkFlip(means, g, box.Min); err != nil {
		return err
	}
	if err := m.takeCells(box.Dx()*box.Dy() - 1); err != nil {
		return err
	}
	if beneath := m.canvas.cells[box.Min].tile; means.under != "" && means.under != beneath && m.unders[beneath] {
		m.note("at %s: %.40s is on %.40s, but the game draws %.40s beneath it", spell(box.Min), means.tile, beneath, means.under)
	}
	return m.canvas.paint(means, box, func(large string, at image.Point) {
		m.note("at %s: %.40s covers part of %.40s, so the game cannot draw that whole", spell(at), means.tile, large)
	})
}

// checkFlip refuses only a flip that would change where the player can go.
func (m *mapReader) checkFlip(means *meaning, g gid, at image.Point) error {
	if way := g.turn(means.face); way != means.face {
		return fmt.Errorf("%.40s is turned to point %s, which the game cannot do; use a tile that points that way", means.tile, way)
	}
	if g.flipped() {
		m.note("at %s: %.40s is flipped or turned, but the game draws it as it is in the tileset", spell(at), means.tile)
	}
	return nil
}

func (m *mapReader) note(format string, args ...any) {
	if len(m.Notes) < maxNotes {
		m.Notes = append(m.Notes, &document.Fault{File: m.File.Name, Reason: fmt.Sprintf(format, args...)})
	}
}

func spell(cell image.Point) string { return fmt.Sprintf("%d,%d", cell.X, cell.Y) }
