package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"linklings/game/world"
	"linklings/mods/document"
)

const usualTileset = "outdoors"

// thingFields is the keys that an object may have as properties.
func thingFields() map[string]reflect.Kind {
	kinds := fieldsOf[world.Thing]()
	delete(kinds, "at")
	return kinds
}

// mapFields is the keys that a map may have as properties, less those with a dot.
func mapFields() map[string]reflect.Kind {
	kinds := fieldsOf[world.Map]()
	maps.DeleteFunc(kinds, func(key string, kind reflect.Kind) bool {
		return kind == reflect.Map || key == "rows" || key == "doorways"
	})
	kinds[propertyReplaces] = reflect.String
	return kinds
}

func (m *mapReader) makeRecord() error {
	if m.canvas.bounds.Empty() {
		return errors.New("the map is infinite, and has no tiles")
	}
	m.Fields = document.Table{"tileset": usualTileset}
	for _, p := range m.file.Properties {
		if err := m.readMapProperty(p); err != nil {
			return fmt.Errorf("the map's property %.64q: %w", p.Name, err)
		}
	}
	// A copy under another name is a new map.
	m.Replaces = m.Fields[propertyReplaces] == m.ID
	delete(m.Fields, propertyReplaces)
	labels, err := m.addThings()
	if err != nil {
		return err
	}
	rows, legend, first := m.canvas.rows()
	letters := document.Table{}
	for letter, tile := range legend {
		letters[letter] = tile
		if err := m.takeField(letter, tile); err != nil {
			return err
		}
	}
	m.Fields["rows"], m.Fields["legend"] = rows, letters
	m.File.Place = places{labels, first}.of
	return m.takeField("rows", rows)
}

// places finds where in Tiled a fault of the record lies.
type places struct {
	objects map[string]string      // labels, by the thing's name
	tiles   map[string]image.Point // the first cell of each
}

func (p places) of(field document.Path, reason string) string {
	if len(field) > 1 && field[0] == "things" {
		return p.objects[field[1]]
	}
	if _, quoted, ok := strings.Cut(reason, `rows: there is no tile "`); ok {
		tile, _, _ := strings.Cut(quoted, `"`)
		if at, painted := p.tiles[tile]; painted {
			return "at " + spell(at)
		}
	}
	return ""
}

func (m *mapReader) readMapProperty(p property) error {
	if err := m.takeField(p.Name, p.text()); err != nil {
		return err
	}
	table, key, dotted := strings.Cut(p.Name, ".")
	text, kinds := strings.TrimSpace(p.text()), mapFields()
	put := func(value any) {
		if m.Fields[table] == nil {
			m.Fields[table] = document.Table{}
		}
		m.Fields[table].(document.Table)[key] = value
	}
	switch {
	case p.Name == "joins" || p.Name == "wild":
		return errors.New("make a text property of each, such as joins.north or wild.grass")
	case !has(kinds, p.Name) && (!dotted || table != "joins" && table != "wild"):
		known := append(slices.Collect(maps.Keys(kinds)), "joins.north", "joins.south", "joins.east", "joins.west", "wild.grass", "wild.water")
		return fmt.Errorf("there is no such property%s", document.Suggest(p.Name, slices.Values(known)))
	case text == "":
	case table == "joins":
		put(text)
	case table == "wild":
		put(wildList(text))
	case p.Name == "weather":
		m.Fields["weather"] = wildList(text)
	case p.Name == "spot":
		spot, ok := pair(text, ",")
		if !ok {
			return fmt.Errorf("it is like \"96,90\", not %.40q", text)
		}
		m.Fields["spot"] = []any{int64(spot.X), int64(spot.Y)}
	default:
		return m.set(m.Fields, p, kinds[p.Name])
	}
	return nil
}

// wildList has an entry to a line, or commas or semicolons between them.
func wildList(text string) (list []any) {
	for entry := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == ',' || r == ';' }) {
		if strings.TrimSpace(entry) != "" {
			list = append(list, strings.TrimSpace(entry))
		}
	}
	return list
}

// set gives a field a property's value, whatever type that was given in Tiled.
// An empty one unsets it.
func (m *mapReader) set(fields document.Table, p property, kind reflect.Kind) error {
	text := strings.TrimSpace(p.text())
	var value any
	var err error
	switch {
	case p.Type == "class" || p.Type == "list":
		return fmt.Errorf("it cannot be a %s; make it a string", p.Type)
	case text == "" || p.Type == "object" && text == "0":
		value = ""
	case p.Type == "object" && m.names[text] == "":
		return fmt.Errorf("it points to object %.20s, which is not a thing", text)
	case p.Type == "object" && p.Name == "to":
		value = m.ID + "." + m.names[text]
	case p.Type == "object":
		value = m.names[text]
	case kind == reflect.Int:
		value, err = strconv.ParseInt(text, 10, 32)
		if err != nil {
			return fmt.Errorf("it is a whole number, not %.40q", text)
		}
	case kind == reflect.Bool:
		value, err = strconv.ParseBool(text)
		if err != nil {
			return fmt.Errorf("it is true or false, not %.40q", text)
		}
	case strings.Contains(p.text(), "\n"): // a script's lines keep their numbers
		value = p.text()
	default:
		value = text
	}
	fields[p.Name] = value
	if reflect.ValueOf(value).IsZero() {
		delete(fields, p.Name)
	}
	return nil
}

// addThings returns the label of each thing's first object.
func (m *mapReader) addThings() (labels map[string]string, _ error) {
	things, labels := document.Table{}, map[string]string{}
	var doorways []image.Point
	for _, name := range slices.Sorted(maps.Keys(m.things)) {
		t := m.things[name]
		fields, err := m.gather(t)
		if err != nil {
			return nil, err
		}
		cells := t.cells()
		fields["at"] = m.spellCells(cells)
		things[name], labels[name] = fields, t.parts[0].label
		for _, at := range cells {
			if fields["to"] != nil && m.canvas.cells[at].large {
				m.canvas.openDoor(at)
				doorways = append(doorways, at)
			}
		}
	}
	m.Fields["things"] = things
	if doorways != nil {
		m.Fields["doorways"] = m.spellCells(doorways)
	}
	return labels, nil
}

// gather merges the properties of a thing's objects, which must agree.
func (m *mapReader) gather(t *thing) (document.Table, error) {
	all, first := document.Table{}, t.parts[0]
	for i, p := range t.parts {
		fields, err := m.fieldsOfPart(p)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.label, err)
		}
		isSecondPerson := i > 0 && cmp.Or(all["look"], all["trainer"], fields["look"], fields["trainer"]) != nil
		if isSecondPerson || all["item"] != nil && fields["item"] != nil {
			return nil, fmt.Errorf("%s: it has the name of %s; each person and item needs its own", p.label, first.label)
		}
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			if all[key] != nil && all[key] != fields[key] {
				return nil, fmt.Errorf("%s: it has the name of %s, but a different %q; give it a name of its own", p.label, first.label, key)
			}
			all[key] = fields[key]
		}
	}
	if all["look"] != nil || all["trainer"] != nil { // however large a rectangle was drawn round them
		box := first.cells
		t.parts[0].cells = cellBox(image.Pt(box.Min.X+(box.Dx()-1)/2, box.Max.Y-1))
	}
	for _, c := range classes {
		isPerson := c.name == classPerson && all["trainer"] != nil
		if c.name == first.class && c.needs != "" && all[c.needs] == nil && !isPerson {
			return nil, fmt.Errorf("%s: its class is %s, so it needs the property %q", first.label, c.name, c.needs)
		}
	}
	return all, nil
}

func (m *mapReader) fieldsOfPart(p part) (document.Table, error) {
	if bounds := m.canvas.bounds; !p.cells.In(bounds) {
		return nil, fmt.Errorf("it is not within the map, which runs from %s to %s", spell(bounds.Min), spell(bounds.Max.Sub(image.Pt(1, 1))))
	}
	fields, kinds := document.Table{}, thingFields()
	for _, given := range p.properties {
		if !has(kinds, given.Name) {
			return nil, fmt.Errorf("there is no property %.64q%s", given.Name, document.Suggest(given.Name, maps.Keys(kinds)))
		}
		if err := m.set(fields, given, kinds[given.Name]); err != nil {
			return nil, fmt.Errorf("property %q: %w", given.Name, err)
		}
	}
	return fields, nil
}

// cells are in reading order.
func (t *thing) cells() []image.Point {
	covered := map[image.Point]bool{}
	for _, p := range t.parts {
		for at := range cellsIn(p.cells) {
			covered[at] = true
		}
	}
	return slices.SortedFunc(maps.Keys(covered), func(a, b image.Point) int {
		return cmp.Or(a.Y-b.Y, a.X-b.X)
	})
}

// spellCells writes an "at", counted from the map's corner.
func (m *mapReader) spellCells(cells []image.Point) string {
	var parts []string
	for _, box := range boxesOf(cells) {
		box = box.Sub(m.canvas.bounds.Min)
		part := spell(box.Min)
		if box != cellBox(box.Min) {
			part += "-" + spell(box.Max.Sub(image.Pt(1, 1)))
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}
