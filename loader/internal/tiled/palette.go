package tiled

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"maps"
	"slices"
	"strings"

	"linklings/assets/art"
	"linklings/game/world"
)

const (
	cellSize     = world.CellSize
	personHeight = 24
	scenerySheet = "scenery"
	// Scenery's pictures reach this far to the left of their cells, and below them.
	sceneryLeft, sceneryBelow = 16, 8
	parcel                    = "parcel" // the picture of an item that has no other
)

// facings are in the order of the rows of a LOOK.sheet.
var facings = [...]string{"down", "up", "left", "right"}

// A palette is the game's tiles, people and objects as Tiled's tilesets.
type palette struct {
	Source
	ground, scenery, edges, people, objects, pieces *sheet

	tiles    map[string]*brushes
	looks    map[string][len(facings)]brush
	pictures map[string]brush
}

// brushes are the ways to paint one of the game's tiles.
type brushes struct {
	size   image.Point // in cells
	stands bool
	whole  brush

	// Of flat ground:
	art      *art.Tile
	variants map[*image.RGBA]brush
	edges    map[sides]brush
	// Of a large tile, for cells where its picture cannot be placed:
	pieces []brush // in reading order
	small  brush
}

func newPalette(dir string, source Source) (*palette, error) {
	p := &palette{Source: source, tiles: map[string]*brushes{}, looks: map[string][len(facings)]brush{}, pictures: map[string]brush{}}
	cell := image.Pt(cellSize, cellSize)
	var faults [6]error
	p.ground, faults[0] = openSheet(dir, "ground", cell, 12)
	p.scenery, faults[1] = openSheet(dir, scenerySheet, cell, 0)
	p.edges, faults[2] = openSheet(dir, "edges", cell, edgeColumns)
	p.people, faults[3] = openSheet(dir, "people", image.Pt(cellSize, personHeight), 3*len(facings))
	p.objects, faults[4] = openSheet(dir, "objects", cell, 0)
	p.pieces, faults[5] = openSheet(dir, "pieces", cell, 24)
	if err := cmp.Or(faults[:]...); err != nil {
		return nil, err
	}
	p.scenery.Offset, p.edges.Terrains = &offset{-sceneryLeft, sceneryBelow}, new(terrains)
	p.addTiles()
	p.addThings()
	return p, nil
}

func (p *palette) sheets() []*sheet {
	return []*sheet{p.ground, p.scenery, p.edges, p.people, p.objects, p.pieces}
}

// gid numbers a brush in a map that has all the sheets.
func (p *palette) gid(b brush) gid {
	first := 1
	for _, s := range p.sheets() {
		if s == b.sheet {
			return gid(first + b.number)
		}
		first += s.span()
	}
	return 0
}

func (p *palette) addTiles() {
	tiles := p.Region.Data().Tiles
	area := func(id string) int { return sizeOf(tiles[id]).X * sizeOf(tiles[id]).Y }
	// By size, so that the rows of Tiled's list of scenery are even.
	ids := slices.Sorted(maps.Keys(tiles))
	slices.SortStableFunc(ids, func(a, b string) int { return area(a) - area(b) })
	for _, id := range ids {
		kind := tiles[id]
		kind.Picture = cmp.Or(kind.Picture, id)
		b := &brushes{size: sizeOf(kind), stands: kind.Stands || kind.Size != nil}
		p.tiles[id] = b
		t := tile{classed: classed{Type: id}}
		if way := cmp.Or(kind.Ledge, kind.Push); way != "" {
			t.Properties = properties{textProperty("face", way)}
		}
		if kind.Under != "" {
			t.Properties = append(t.Properties, textProperty(propertyUnder, kind.Under))
		}
		picture := p.pictureOf(kind.Picture)
		if b.stands || picture.Rect.Dx() > cellSize || picture.Rect.Dy() > cellSize {
			p.addScenery(b, t, kind)
		} else {
			p.addGround(b, t, kind.Picture)
		}
	}
}

func sizeOf(kind world.Tile) image.Point {
	if kind.Size == nil {
		return image.Pt(1, 1)
	}
	return image.Pt(kind.Size[0], kind.Size[1])
}

// pictureOf gives an empty cell for a picture that is missing.
func (p *palette) pictureOf(name string) *image.RGBA {
	if picture, ok := p.Picture(name); ok {
		return picture
	}
	return newCell()
}

func newCell() *image.RGBA { return image.NewRGBA(image.Rect(0, 0, cellSize, cellSize)) }

func (p *palette) addScenery(b *brushes, t tile, kind world.Tile) {
	block := image.Rectangle{Max: b.size.Mul(cellSize)}
	foot := image.Pt(block.Dx()/2, block.Dy())
	if b.stands && kind.Shift != nil {
		foot = foot.Add(image.Pt(max(-cellSize, min(kind.Shift[0], cellSize)), max(-cellSize, min(kind.Shift[1], cellSize))))
	}
	picture := p.pictureOf(kind.Picture)
	place := standingOn(picture, foot)
	canvas := image.NewRGBA(image.Rect(-sceneryLeft, min(place.Min.Y, 0), max(place.Max.X, block.Max.X), block.Max.Y+sceneryBelow))
	draw.Draw(canvas, place, picture, image.Point{}, draw.Src)
	if b.size == image.Pt(1, 1) {
		b.whole = p.scenery.put(t, canvas)
		return
	}
	for cell := range cellsIn(image.Rectangle{Max: b.size}) {
		b.pieces = append(b.pieces, p.pieces.put(t, canvas.SubImage(newCell().Rect.Add(cell.Mul(cellSize)))))
	}
	b.small = b.pieces[0]
	if kind.Small != "" {
		small, cell := p.pictureOf(kind.Small), newCell()
		draw.Draw(cell, standingOn(small, image.Pt(cellSize/2, cellSize)), small, image.Point{}, draw.Src)
		b.small = p.pieces.put(t, cell)
	}
	t.Properties = append(slices.Clip(t.Properties), textProperty(propertySize, fmt.Sprintf("%dx%d", b.size.X, b.size.Y)))
	b.whole = p.scenery.put(t, canvas)
}

// standingOn is where the game draws a picture that has its foot at a point.
func standingOn(picture *image.RGBA, foot image.Point) image.Rectangle {
	return picture.Rect.Add(foot.Sub(image.Pt(picture.Rect.Dx()/2, picture.Rect.Dy())))
}

// addThings offers every look and picture that the maps and trainers use.
func (p *palette) addThings() {
	data := p.Region.Data()
	looks, pictures := map[string]bool{data.Start.Look: true}, map[string]bool{parcel: true}
	for _, name := range p.OwnPictures {
		if look, isLook := strings.CutSuffix(name, ".sheet"); isLook {
			looks[look] = true
		}
	}
	for name := range p.objects.numbers { // as the other edition may have put it there
		pictures[name] = true
	}
	for _, trainer := range data.Trainers {
		looks[trainer.Look] = true
	}
	for _, m := range data.Maps {
		for _, thing := range m.Things {
			looks[thing.Look], pictures[thing.Picture] = true, true
		}
	}
	for _, look := range slices.Sorted(maps.Keys(looks)) {
		if frames, ok := p.Picture(look + ".sheet"); ok {
			p.addPerson(look, frames)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(pictures)) {
		picture, ok := p.Picture(name)
		if !ok {
			continue
		}
		t := tile{classed: classed{Type: classObject}, Properties: properties{textProperty("picture", name)}}
		if name == parcel {
			t.Type = classItem
		}
		p.pictures[name] = p.objects.put(t, picture)
	}
}

func (p *palette) addPerson(look string, frames *image.RGBA) {
	var turned [len(facings)]brush
	for row, way := range facings {
		frame := image.NewRGBA(image.Rect(0, 0, cellSize, personHeight))
		draw.Draw(frame, frame.Rect, frames, image.Pt(0, row*personHeight), draw.Src)
		t := tile{classed: classed{Type: classPerson}, Properties: properties{textProperty("face", way), textProperty("look", look)}}
		turned[row] = p.people.put(t, frame)
	}
	p.looks[look] = turned
}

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
