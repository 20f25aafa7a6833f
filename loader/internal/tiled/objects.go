package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A template is an object that others start from.
type template struct {
	object
	numbering numbering
}

// A thing is the objects that share a name.
type thing struct{ parts []part }

// A part is one object of a thing.
type part struct {
	label      string // how messages name it
	class      string
	cells      image.Rectangle
	properties properties // where a name comes twice, the later counts
}

var thingName = regexp.MustCompile(`^[^\s.;#]{1,64}$`)

func (m *mapReader) readObject(o object, origin vector) error {
	means, err := m.resolve(&o)
	cells := m.cellsOf(o, means, origin)
	label := fmt.Sprintf("object %.64q (id %d, at %s)", o.Name, o.ID, spell(cells.Min))
	if o.Name == "" {
		label = fmt.Sprintf("the object with no name (id %d, at %s)", o.ID, spell(cells.Min))
	}
	if err == nil {
		err = m.addObject(o, means, part{label, cmp.Or(o.Type, o.Class), cells, o.Properties})
	}
	if err != nil {
		return fmt.Errorf("%s: %w", label, err)
	}
	return nil
}

// resolve fills in what an object leaves to its template, and finds its tile if it has one.
func (m *mapReader) resolve(o *object) (*meaning, error) {
	tilesets := m.numbering
	if o.Template != "" {
		base, err := m.template(m.File.Name, o.Template)
		if err != nil {
			return nil, err
		}
		if o.GID == 0 {
			o.GID, tilesets = base.GID, base.numbering
		}
		o.Name, o.Type = cmp.Or(o.Name, base.Name), cmp.Or(o.Type, o.Class, base.Type, base.Class)
		o.Width, o.Height, o.Rotation = cmp.Or(o.Width, base.Width), cmp.Or(o.Height, base.Height), cmp.Or(o.Rotation, base.Rotation)
		o.Polygon, o.Polyline, o.Text = cmp.Or(o.Polygon, base.Polygon), cmp.Or(o.Polyline, base.Polyline), cmp.Or(o.Text, base.Text)
		if o.Text == nil { // a note's are never counted, so they must not be copied
			o.Properties = slices.Concat(base.Properties, o.Properties)
		}
	}
	if o.GID == 0 {
		return nil, nil
	}
	return tilesets.find(o.GID)
}

func (r *reader) template(from, source string) (*template, error) {
	name, err := r.find(from, source)
	if err != nil {
		return nil, err
	}
	return shared(r, r.templates, name, func(file *templateFile) (_ *template, err error) {
		t := &template{object: file.Object}
		if file.Tileset != nil {
			t.numbering, err = r.number(name, []tileset{*file.Tileset})
		}
		return t, err
	})
}

func (m *mapReader) addObject(o object, means *meaning, p part) error {
	isTile, isBare := means != nil && means.thing == nil, o.Name == "" && len(o.Properties) == 0
	switch {
	case o.Text != nil: // a note to its author
		return nil
	case o.Polygon != nil || o.Polyline != nil:
		return errors.New("a polygon cannot be a thing; use a point, a rectangle or a tile")
	case isTile && isBare:
		return m.paint(means, o.GID, p.cells)
	case means == nil && isBare:
		return errors.New("it has no properties either, so it does nothing; name it or delete it")
	case o.Name != "" && !thingName.MatchString(o.Name):
		return errors.New("scripts know a thing by its name, which is up to 64 characters with no spaces, dots, ; or #")
	case isTile:
		if err := m.checkFlip(means, o.GID, p.cells.Min); err != nil {
			return err
		}
		p.properties = slices.Concat(properties{textProperty("tile", means.tile)}, o.Properties)
	case means != nil:
		p.class, p.properties = cmp.Or(p.class, means.class), slices.Concat(means.lookOf(o), o.Properties)
	}
	if err := m.takeCells(p.cells.Dx() * p.cells.Dy()); err != nil {
		return err
	}
	for _, given := range append(slices.Clip(p.properties), textProperty(o.Name, "")) {
		if err := m.takeField(given.Name, given.text()); err != nil {
			return err
		}
	}
	name := cmp.Or(o.Name, "object"+strconv.Itoa(o.ID))
	if m.things[name] == nil {
		m.things[name] = new(thing)
	}
	m.things[name].parts, m.names[strconv.Itoa(o.ID)] = append(m.things[name].parts, p), name
	return nil
}

// lookOf gives the properties that an object has from its picture, less those that the game assumes.
func (means *meaning) lookOf(o object) (implied properties) {
	isItem := o.Properties.get("item") != ""
	for _, p := range means.thing {
		if p.Name == "face" {
			p = textProperty("face", (o.GID & flippedAcross).turn(p.text()))
		}
		switch {
		case p.Name == "face" && p.text() == facings[0]:
		case p.Name == "picture" && p.text() == parcel && isItem:
		default:
			implied = append(implied, p)
		}
	}
	return implied
}

// cellsOf snaps an object to the grid. A picture stands in the cell under the
// middle of its foot, and anything else takes the cells that it mostly covers.
func (m *mapReader) cellsOf(o object, means *meaning, origin vector) image.Rectangle {
	if means != nil {
		o.Width, o.Height = cmp.Or(o.Width, float64(means.pixels.X)), cmp.Or(o.Height, float64(means.pixels.Y))
	}
	size, corner := m.inCells(o.Width, o.Height), vector{}
	if means != nil {
		corner = cornerOf(means.set.alignment, size)
	}
	if means != nil && means.thing == nil {
		// A tile's picture may reach beyond its cells, which start from its lower left.
		cells := vector{float64(means.cells.X), float64(means.cells.Y)}
		if min(means.pixels.X, means.pixels.Y) > 0 {
			cells = vector{cells.x * o.Width / float64(means.pixels.X), cells.y * o.Height / float64(means.pixels.Y)}
		}
		corner.y, size = corner.y+size.y-cells.y, cells
	}
	low, high := turned(corner, size, o.Rotation)
	at := origin.add(m.inCells(o.X, o.Y))
	low, high = at.add(low), at.add(high)
	middle := vector{(low.x + high.x) / 2, (low.y + high.y) / 2}
	if means != nil && means.thing != nil {
		const leftOfLine = 1.0 / 64 // where an even picture that was snapped to the grid has its middle
		return cellBox(vector{middle.x - leftOfLine, high.y - 0.5}.cell())
	}
	// By its size rather than its edges, so that nudging a rectangle never resizes it.
	cells := vector{max(high.x-low.x, 1), max(high.y-low.y, 1)}.nearest()
	first := middle.add(vector{-float64(cells.X) / 2, -float64(cells.Y) / 2}).nearest()
	return image.Rectangle{first, first.Add(cells)}
}

// cornerOf is where a tile object's upper left lies, from the point that it is placed by.
func cornerOf(alignment string, size vector) vector {
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
	}
	corner := vector{-size.x / 2, -size.y / 2}
	switch {
	case strings.HasSuffix(alignment, "left"):
		corner.x = 0
	case strings.HasSuffix(alignment, "right"):
		corner.x = -size.x
	}
	switch {
	case strings.HasPrefix(alignment, "top"):
		corner.y = 0
	case strings.HasPrefix(alignment, "bottom"):
		corner.y = -size.y
	}
	return corner
}

// turned bounds a rectangle that is turned clockwise about the origin.
func turned(corner, size vector, degrees float64) (low, high vector) {
	// Rounded, so that every machine finds the same cells.
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	sin, cos = math.Round(sin*1024)/1024, math.Round(cos*1024)/1024
	low, high = vector{math.Inf(1), math.Inf(1)}, vector{math.Inf(-1), math.Inf(-1)}
	for _, step := range [...]vector{{}, {size.x, 0}, {0, size.y}, size} {
		v := corner.add(step)
		v = vector{v.x*cos - v.y*sin, v.x*sin + v.y*cos}
		low, high = vector{min(low.x, v.x), min(low.y, v.y)}, vector{max(high.x, v.x), max(high.y, v.y)}
	}
	return low, high
}
