package tiled

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"linklings/game/world"
	"linklings/mods/document"
)

// Source is what maps and tilesets are written from.
type Source struct {
	Region  *world.Region
	Picture func(name string) (*image.RGBA, bool)
	// OwnPictures names the mods' pictures, which no map may use yet.
	OwnPictures []string
}

// A Folder is one that maps are written to.
type Folder struct {
	dir string
	*palette
}

// Prepare writes the tilesets and a project into dir. Tilesets that are there
// keep their tiles' numbers, so the maps that use them stay as they are.
func Prepare(dir string, source Source) (*Folder, error) {
	p, err := newPalette(dir, source)
	if err != nil {
		return nil, err
	}
	for _, s := range p.sheets() {
		if err := s.write(dir); err != nil {
			return nil, err
		}
	}
	return &Folder{dir, p}, writeProject(dir)
}

// Project is the file to open in Tiled.
func (f *Folder) Project() string { return filepath.Join(f.dir, projectFile) }

// Holding gives the file that a map is in, if there is one.
func (f *Folder) Holding(id string) string {
	for _, extension := range extensions {
		file := filepath.Join(f.dir, id+extension)
		if _, err := os.Stat(file); err == nil {
			return file
		}
	}
	return ""
}

// Export writes a map as ID.tmx.
func (f *Folder) Export(id string) error {
	plan := f.Region.Plan(id)
	if plan == nil {
		return fmt.Errorf("there is no map %q%s", id, document.Suggest(id, maps.Keys(f.Region.Data().Maps)))
	}
	return f.write(id, plan, textProperty(propertyReplaces, id))
}

// Start writes a new map that is bare ground, a little larger than the screen.
func (f *Folder) Start(id, tileset string) error {
	sets := f.Region.Data().Tilesets
	set, ok := sets[tileset]
	switch {
	case !ok:
		return fmt.Errorf("there is no tileset %q%s", tileset, document.Suggest(tileset, maps.Keys(sets)))
	case f.tiles[set.Ground] == nil:
		return fmt.Errorf("the tileset %q has no ground", tileset)
	case f.Region.Plan(id) != nil:
		return fmt.Errorf("there is a map %q already", id)
	}
	plan := &world.Plan{Map: world.Map{Tileset: tileset}, Bounds: image.Rect(0, 0, 24, 16), Ground: set.Ground}
	return f.write(id, plan, textProperty("music", ""), textProperty("wild.grass", ""))
}

func (f *Folder) write(id string, plan *world.Plan, more ...property) error {
	if !mapID.MatchString(id) {
		return fmt.Errorf("%q: %s", id, aboutIDs)
	}
	if taken := f.Holding(id); taken != "" {
		return fmt.Errorf("%s is there already; move it away to write it afresh", taken)
	}
	file := mapFile{
		Version: formatVersion, Orientation: orthogonal, RenderOrder: "right-down",
		Width: plan.Bounds.Dx(), Height: plan.Bounds.Dy(), TileWidth: cellSize, TileHeight: cellSize,
		Properties: append(mapProperties(plan.Map), more...), NextObjectID: 1,
	}
	for _, s := range f.sheets() {
		file.Tilesets = append(file.Tilesets, tileset{FirstGID: int(f.gid(brush{s, 0})), Source: s.file()})
	}
	group := xml.Name{Local: "objectgroup"}
	things, later := layer{XMLName: group, Name: "things"}, layer{XMLName: group, Name: "things, later", Opacity: 0.5}
	for _, thing := range plan.Things {
		home := &things
		if thing.Later {
			home = &later
		}
		for _, o := range f.objectsOf(thing) {
			o.ID = file.NextObjectID
			file.NextObjectID++
			home.Objects = append(home.Objects, o)
		}
	}
	file.Layers = f.tileLayers(plan)
	if later.Objects != nil {
		file.Layers = append(file.Layers, later)
	}
	file.Layers = append(file.Layers, things)
	for i := range file.Layers {
		file.Layers[i].ID = i + 1
	}
	file.NextLayerID = len(file.Layers) + 1
	text, err := encode(file)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(f.dir, id+".tmx"), text, 0o644)
}

func mapProperties(m world.Map) properties {
	all := propertiesOf(m)
	if m.Spot != nil {
		all = append(all, textProperty("spot", fmt.Sprintf("%d,%d", m.Spot[0], m.Spot[1])))
	}
	if m.Weather != nil {
		all = append(all, textProperty("weather", strings.Join(m.Weather, "\n")))
	}
	for _, side := range slices.Sorted(maps.Keys(m.Joins)) {
		all = append(all, textProperty("joins."+side, m.Joins[side]))
	}
	for _, list := range slices.Sorted(maps.Keys(m.Wild)) {
		all = append(all, textProperty("wild."+list, strings.Join(m.Wild[list], "\n")))
	}
	return all
}

// A painting is the tile layers of a map that is being written.
type painting struct {
	*palette
	plan                     *world.Plan
	ground, terrain, scenery map[image.Point]brush
}

func (p *palette) tileLayers(plan *world.Plan) []layer {
	m := painting{p, plan, map[image.Point]brush{}, map[image.Point]brush{}, map[image.Point]brush{}}
	for at := range cellsIn(plan.Bounds) {
		m.ground[at] = p.tiles[plan.Ground].single(at, allSides)
		if plan.Cells != nil {
			m.paintCell(at)
		}
	}
	m.placeBlocks()
	return []layer{m.layer("ground", m.ground), m.layer("terrain", m.terrain), m.layer("scenery", m.scenery)}
}

// single paints one cell and no more.
func (b *brushes) single(cell image.Point, s sides) brush {
	if b.pieces != nil {
		return b.small
	}
	return b.flat(cell, s)
}

func (m painting) cell(at image.Point) world.PlanCell {
	return m.plan.Cells[at.Y*m.plan.Bounds.Dx()+at.X]
}

func (m painting) paintCell(at image.Point) {
	cell := m.cell(at)
	paint := func(t world.PlanTile) brush { return m.tiles[t.ID].single(at, sidesOf(t.Continues)) }
	switch {
	case cell.Under.ID != "":
		m.terrain[at], m.scenery[at] = paint(cell.Under), paint(cell.Top)
	case cell.Top.ID == m.plan.Ground:
	case m.tiles[cell.Top.ID].stands:
		m.scenery[at] = paint(cell.Top)
	default:
		m.terrain[at] = paint(cell.Top)
	}
}

// placeBlocks swaps the single cells of large tiles for whole pictures, which
// Tiled hangs from their lower left cell. One whose cell is off the map, or
// taken, stays in pieces.
func (m painting) placeBlocks() {
	doors, placed := map[image.Point]bool{}, map[image.Point]bool{}
	for _, thing := range m.plan.Things {
		for _, at := range thing.Cells {
			doors[at] = doors[at] || thing.To != ""
		}
	}
	for _, block := range m.plan.Blocks {
		b, anchor := m.tiles[block.Tile], image.Pt(block.Cells.Min.X, block.Cells.Max.Y-1)
		if b.pieces == nil {
			continue
		}
		whole := anchor.In(m.plan.Bounds) && !placed[anchor]
		for at := range cellsIn(block.Cells.Intersect(m.plan.Bounds)) {
			within := at.Sub(block.Cells.Min)
			piece, isOwn := b.pieces[within.Y*b.size.X+within.X], m.cell(at).Top.ID == block.Tile
			if whole && doors[at] && !placed[at] { // a door keeps what is beneath the picture
				m.terrain[at] = cmp.Or(m.scenery[at], m.terrain[at])
				if isOwn {
					m.terrain[at] = piece
				}
			}
			switch {
			case placed[at]:
			case whole:
				delete(m.scenery, at)
			case isOwn && m.scenery[at] != brush{}:
				m.scenery[at] = piece
			}
		}
		if whole {
			m.scenery[anchor], placed[anchor] = b.whole, true
		}
	}
}

func (m painting) layer(name string, cells map[image.Point]brush) layer {
	bounds := m.plan.Bounds
	var rows []string
	for y := range bounds.Dy() {
		var row []string
		for x := range bounds.Dx() {
			row = append(row, strconv.Itoa(int(m.gid(cells[image.Pt(x, y)]))))
		}
		rows = append(rows, strings.Join(row, ","))
	}
	data := &tileData{Encoding: "csv", numbers: numbers{Text: "\n" + strings.Join(rows, ",\n") + "\n"}}
	return layer{XMLName: xml.Name{Local: "layer"}, Name: name, Width: bounds.Dx(), Height: bounds.Dy(), Element: data}
}
