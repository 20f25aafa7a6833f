package tiled

import (
	"cmp"
	"fmt"
	"image"
	"path"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// A tileIndex is what the game needs of a tileset.
type tileIndex struct {
	name      string
	alignment string
	meanings  map[int]*meaning
	absent    error // why the published tileset stands in for the file
}

// A meaning is what one of Tiled's tiles stands for: a tile of the game, or how a thing looks.
type meaning struct {
	set    *tileIndex
	number int
	pixels image.Point

	tile  string
	under string
	cells image.Point // that the tile covers, up and to the right
	face  string      // the way that it points, if any

	// For an object that is made from it:
	thing properties
	class string
}

func (m *meaning) String() string {
	return fmt.Sprintf("tile %d of the tileset %.60q", m.number, m.set.name)
}

func (r *reader) indexTiles(set *tileset) (*tileIndex, error) {
	index := &tileIndex{name: set.Name, alignment: set.Alignment, meanings: map[int]*meaning{}}
	thingKeys := thingFields()
	for _, t := range set.Tiles {
		m := &meaning{set: index, number: t.ID, pixels: t.size(set), cells: image.Pt(1, 1), face: t.Properties.get("face")}
		index.meanings[t.ID] = m
		if t.Properties.get("look") != "" || t.Properties.get("picture") != "" {
			// A tileset that other games share may have properties that are not ours.
			m.class = cmp.Or(t.Type, t.Class)
			m.thing = slices.DeleteFunc(t.Properties, func(p property) bool { return !has(thingKeys, p.Name) })
			continue
		}
		m.tile = fmt.Sprintf("%.64s", cmp.Or(t.Properties.get("tile"), t.Type, t.Class)) // longer than any id
		m.under = fmt.Sprintf("%.64s", t.Properties.get(propertyUnder))
		r.unders[m.under] = m.under != ""
		size := t.Properties.get(propertySize)
		if size == "" {
			continue
		}
		var ok bool
		m.cells, ok = pair(size, "x")
		if !ok || min(m.cells.X, m.cells.Y) < 1 || max(m.cells.X, m.cells.Y) > maxTileSide {
			return nil, fmt.Errorf("%v: size is like \"2x2\", from 1 to %d each way, not %.40q", m, maxTileSide, size)
		}
	}
	return index, nil
}

func has[Value any](all map[string]Value, key string) bool {
	_, ok := all[key]
	return ok
}

// pair reads two numbers.
func pair(text, between string) (image.Point, bool) {
	left, right, _ := strings.Cut(text, between)
	x, errX := strconv.Atoi(strings.TrimSpace(left))
	y, errY := strconv.Atoi(strings.TrimSpace(right))
	return image.Pt(x, y), errX == nil && errY == nil
}

// A numbering is the tilesets of a map or a template, in the order of their gids.
type numbering []numbered

type numbered struct {
	first int
	*tileIndex
}

func (r *reader) number(from string, sets []tileset) (numbering, error) {
	var all numbering
	for _, set := range sets {
		index, err := r.index(from, &set)
		if err != nil {
			return nil, err
		}
		all = append(all, numbered{set.FirstGID, index})
	}
	slices.SortStableFunc(all, func(a, b numbered) int { return cmp.Compare(a.first, b.first) })
	return all, nil
}

func (r *reader) index(from string, set *tileset) (*tileIndex, error) {
	if set.Source == "" {
		return r.indexTiles(set)
	}
	name, absent := r.find(from, set.Source)
	if absent == nil {
		return shared(r, r.tilesets, name, r.indexTiles)
	}
	// No file of the mod has a path that starts so.
	name = "/" + path.Base(strings.ReplaceAll(set.Source, `\`, "/"))
	if r.tilesets[name] != nil {
		return r.tilesets[name], nil
	}
	own := published(name)
	if own == nil {
		return nil, absent
	}
	index, err := r.indexTiles(own)
	if err == nil {
		index.absent, r.tilesets[name] = absent, index
	}
	return index, err
}

func (all numbering) find(g gid) (*meaning, error) {
	after := sort.Search(len(all), func(i int) bool { return all[i].first > g.number() })
	if after == 0 {
		return nil, fmt.Errorf("no tileset has tile %d", g.number())
	}
	set := all[after-1]
	m := set.meanings[g.number()-set.first]
	if m == nil && set.absent != nil {
		return nil, fmt.Errorf("this is not one of the editions' tiles, and %w", set.absent)
	}
	if m == nil || m.tile == "" && m.thing == nil {
		unknown := &meaning{set: set.tileIndex, number: g.number() - set.first}
		return nil, fmt.Errorf("%v does not say which of the game's tiles it is; in the tileset, give it a class such as \"grass\"", unknown)
	}
	return m, nil
}

// turn gives the way that something points once its tile is flipped.
func (g gid) turn(way string) string {
	swap := func(flip gid, pairs ...string) {
		if i := slices.Index(pairs, way); i >= 0 && g&flip != 0 {
			way = pairs[i^1]
		}
	}
	swap(flippedDiagonally, "up", "left", "down", "right")
	swap(flippedAcross, "left", "right")
	swap(flippedDown, "up", "down")
	return way
}

func (g gid) flipped() bool { return g&(flippedAcross|flippedDown|flippedDiagonally) != 0 }
