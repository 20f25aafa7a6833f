package world

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// buildArea reads a map's rows and places its things.
func (c *compiler) buildArea(id string, m Map) *area {
	set, ok := c.data.Tilesets[m.Tileset]
	if !ok {
		c.lacks("there is no tileset %q", m.Tileset, maps.Keys(c.data.Tilesets))
		return nil
	}
	a := &area{Map: m, id: id, indoors: set.Indoors, marked: map[image.Point]bool{}}
	a.Backdrop = cmp.Or(m.Backdrop, set.Backdrop)
	if a.ground = c.tile(cmp.Or(m.Ground, set.Ground)); a.ground == nil {
		return nil
	}
	if border := cmp.Or(m.Border, set.Border); border != "" {
		a.border = c.tile(border)
	}
	marks := c.readRows(a, set)
	if marks == nil {
		return nil
	}
	a.at = make([][]*thing, len(a.cells))
	used := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(m.Things)) {
		used[m.Things[name].At] = true
		c.part = "things." + name
		t := &thing{Thing: m.Things[name], id: name, area: a, gone: "gone:" + id + "." + name}
		if t.cells = c.cellsAt(a, m.placeOf(t.Thing), marks); t.cells == nil {
			continue
		}
		a.things = append(a.things, t)
		for _, p := range t.cells {
			a.at[a.index(p)] = append(a.thingsAt(p), t)
		}
	}
	c.part = "rows"
	for _, mark := range slices.Sorted(maps.Keys(marks)) {
		if p := marks[mark][0]; a.marked[p] && !used[mark] {
			c.fault("%q at %d,%d is not in the legend, and no thing is at it", mark, p.X, p.Y)
		}
	}
	if m.Doorways != "" {
		c.part = "doorways"
		for _, p := range c.cellsAt(a, m.Doorways, marks) {
			a.marked[p] = true
		}
	}
	return a
}

// readRows fills in the cells, and returns where each letter stands.
func (c *compiler) readRows(a *area, set Tileset) map[string][]image.Point {
	c.part = "rows"
	rows := strings.Fields(a.Rows)
	if len(rows) == 0 {
		c.fault("there are none")
		return nil
	}
	a.bounds = image.Rect(0, 0, len([]rune(rows[0])), len(rows))
	if a.bounds.Dx() > MaxMapSide || a.bounds.Dy() > MaxMapSide {
		c.exceed("a map is at most %d cells each way", MaxMapSide)
		return nil
	}
	if !c.takeCells(a.bounds.Dx() * a.bounds.Dy()) {
		return nil
	}
	// A letter is looked up once, as every boot with a mod reads every cell of the region.
	type meaning struct {
		tile   *tile
		isMark bool
		cells  []image.Point
	}
	meanings := map[rune]*meaning{}
	a.cells = make([]*tile, 0, a.bounds.Dx()*a.bounds.Dy())
	for y, row := range rows {
		if n := utf8.RuneCountInString(row); n != a.bounds.Dx() {
			c.fault("row %d (%s) is %d wide, but the first is %d", y, row, n, a.bounds.Dx())
			return nil
		}
		for x, letter := range []rune(row) {
			m := meanings[letter]
			if m == nil {
				m = &meaning{tile: a.ground, isMark: letter != '.'}
				if id := cmp.Or(a.Legend[string(letter)], set.Legend[string(letter)]); id != "" {
					m.tile, m.isMark = c.tile(id), false
				}
				meanings[letter] = m
			}
			if m.tile == nil {
				return nil
			}
			if m.isMark {
				a.marked[image.Pt(x, y)] = true
			}
			m.cells, a.cells = append(m.cells, image.Pt(x, y)), append(a.cells, m.tile)
		}
	}
	marks := map[string][]image.Point{}
	for letter, m := range meanings {
		marks[string(letter)] = m.cells
	}
	for p := range a.marked {
		a.cells[a.index(p)] = a.floorAround(p)
	}
	return marks
}

// floorAround is the commonest plain tile beside a cell. A post is no floor.
func (a *area) floorAround(p image.Point) *tile {
	best, votes := a.ground, map[*tile]int{}
	for _, d := range directions() {
		if q := p.Add(d.offset()); q.In(a.bounds) && !a.marked[q] && a.cell(q).plain() && a.cell(q).Swing == "" {
			t := a.cell(q)
			if votes[t]++; votes[t] > votes[best] {
				best = t
			}
		}
	}
	return best
}

// placeOf follows an `at` that is the name of another thing. One character is always a mark.
func (m Map) placeOf(t Thing) string {
	if other, named := m.Things[t.At]; named && utf8.RuneCountInString(t.At) > 1 {
		return other.At
	}
	return t.At
}

// cellsAt reads a thing's place: a letter of the rows, or cells and rectangles.
func (c *compiler) cellsAt(a *area, at string, marks map[string][]image.Point) []image.Point {
	if cells := marks[at]; cells != nil {
		if !c.takeCells(len(cells)) {
			return nil
		}
		return cells
	}
	var cells []image.Point
	for part := range strings.SplitSeq(at, ";") {
		box := c.boxAt(a, strings.TrimSpace(part))
		if box == nil {
			return nil
		}
		cells = append(cells, box...)
	}
	slices.SortFunc(cells, func(p, q image.Point) int { return a.index(p) - a.index(q) })
	return slices.Compact(cells)
}

// boxAt reads a cell or a rectangle.
func (c *compiler) boxAt(a *area, at string) []image.Point {
	from, to, wide := strings.Cut(at, "-")
	if !wide {
		to = from
	}
	low, okLow := parseCell(from)
	high, okHigh := parseCell(to)
	if !okLow || !okHigh {
		c.fault("at = %q is not a letter in the rows, \"x,y\" or \"x,y-x,y\"", at)
		return nil
	}
	if !low.In(a.bounds) || !high.In(a.bounds) {
		c.fault("at = %q is outside the map, which is %d by %d", at, a.bounds.Dx(), a.bounds.Dy())
		return nil
	}
	box := image.Rectangle{Min: low, Max: high}.Canon()
	box.Max = box.Max.Add(image.Pt(1, 1))
	if !c.takeCells(box.Dx() * box.Dy()) {
		return nil
	}
	return slices.Collect(cellsIn(box))
}

func parseCell(text string) (image.Point, bool) {
	left, right, _ := strings.Cut(text, ",")
	x, errX := strconv.Atoi(strings.TrimSpace(left))
	y, errY := strconv.Atoi(strings.TrimSpace(right))
	return image.Pt(x, y), errX == nil && errY == nil
}

// joinAreas sets a map beside its neighbours, and them beside it.
func (c *compiler) joinAreas(a *area) {
	for _, side := range slices.Sorted(maps.Keys(a.Joins)) {
		c.part = "joins." + side
		id, number, shifted := strings.Cut(a.Joins[side], " ")
		shift, err := strconv.Atoi(number)
		b := c.areas[id]
		if b == nil {
			c.lacks("there is no map %q", id, maps.Keys(c.data.Maps))
			continue
		}
		if b == a || shifted && err != nil {
			c.fault("%q is not another map's id, with or without an offset", a.Joins[side])
			continue
		}
		origin, ok := map[string]image.Point{
			"north": {shift, -b.bounds.Dy()}, "south": {shift, a.bounds.Dy()},
			"west": {-b.bounds.Dx(), shift}, "east": {a.bounds.Dx(), shift},
		}[side]
		if !ok {
			c.fault("the sides are north, south, east and west")
			continue
		}
		if slices.Contains(a.joins, join{b, origin}) {
			continue
		}
		c.addJoin(a, join{b, origin})
		c.addJoin(b, join{a, origin.Mul(-1)})
	}
}

func (c *compiler) addJoin(a *area, j join) {
	for _, old := range a.joins {
		if old.area.bounds.Add(old.origin).Overlaps(j.area.bounds.Add(j.origin)) {
			c.fault("%s would overlap %s beside %s", j.area.id, old.area.id, a.id)
		}
	}
	a.joins = append(a.joins, j)
}
