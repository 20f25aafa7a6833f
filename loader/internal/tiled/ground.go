package tiled

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"linklings/assets/art"
)

const (
	variantCount = 7 // NAME.0 to NAME.6
	// edgeColumns gives each terrain three rows: its 47 shapes, then its variants.
	edgeColumns = 18
)

// sides has a bit for each neighbour into which a tile continues.
type sides uint8

const allSides sides = 0xff

// around is the neighbours in the order of those bits, which is Tiled's.
var around = [8]image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

// sidesOf counts a corner only between two sides that continue, as only then does it show.
func sidesOf(continues func(dx, dy int) bool) (s sides) {
	for bit, d := range around {
		if continues(d.X, d.Y) && (bit%2 == 0 || continues(d.X, 0) && continues(0, d.Y)) {
			s |= 1 << bit
		}
	}
	return s
}

func (s sides) continues(dx, dy int) bool { return s>>slices.Index(around[:], image.Pt(dx, dy))&1 == 1 }

func (s sides) String() string {
	var bits []string
	for bit := range around {
		bits = append(bits, strconv.Itoa(int(s>>bit&1)))
	}
	return strings.Join(bits, ",")
}

// addGround adds a flat tile: its variants, and its edges if it autotiles.
func (p *palette) addGround(b *brushes, t tile, name string) {
	b.art, b.variants = art.FindTile(p.Picture, name), map[*image.RGBA]brush{}
	plain := p.pictureOf(name)
	variants, share := make([]*image.RGBA, variantCount), map[*image.RGBA]float64{}
	for i := range variants {
		variant, ok := p.Picture(name + "." + strconv.Itoa(i))
		if !ok {
			variant = plain
		}
		variants[i] = variant
		share[variant]++
	}
	_, hasEdge := p.Picture(name + ".edge")
	_, hasHole := p.Picture(name + ".hole")
	if hasEdge && hasHole {
		b.whole = p.ground.put(t, p.paint(name, plain, allSides))
		p.addTerrain(b, t, name, variants)
		return
	}
	for _, variant := range slices.Concat([]*image.RGBA{plain}, variants) {
		if _, added := b.variants[variant]; !added {
			t.Probability = share[variant] // for Tiled's random mode
			b.variants[variant] = p.ground.put(t, p.paint(name, variant, allSides))
		}
	}
	b.whole = b.variants[plain]
}

func (p *palette) addTerrain(b *brushes, t tile, name string, variants []*image.RGBA) {
	set := terrain{Name: t.Type, Type: "mixed"}
	put := func(picture *image.RGBA, s sides) brush {
		added := p.edges.put(t, p.paint(name, picture, s))
		if s != 0 { // to Tiled that is a cell with no terrain
			set.Tiles = append(set.Tiles, terrainTile{added.number, s.String()})
		}
		return added
	}
	b.edges = map[sides]brush{}
	for i := range int(allSides) + 1 {
		if s := sides(i); sidesOf(s.continues) == s {
			b.edges[s] = put(p.pictureOf(name), s)
		}
	}
	for _, variant := range variants {
		b.variants[variant] = put(variant, allSides)
	}
	set.Icon = b.edges[0].number
	set.Colour.Name, set.Colour.Colour, set.Colour.Icon, set.Colour.Probability = t.Type, "#f8c840", set.Icon, 1
	p.edges.Terrains.Sets = append(p.edges.Terrains.Sets, set)
}

// paint draws one variant of a flat tile with the edges that it has between some neighbours.
func (p *palette) paint(name string, variant *image.RGBA, s sides) *image.RGBA {
	cell := newCell()
	art.PaintTile(cell, func(picture string) (*image.RGBA, bool) {
		if picture == name+".edge" || picture == name+".hole" {
			return p.Picture(picture)
		}
		return variant, picture != name+art.Detail
	}, name, image.Point{}, s.continues)
	return cell
}

// flat picks the brush that looks as the game draws a flat tile in a cell.
func (b *brushes) flat(cell image.Point, s sides) brush {
	if b.edges != nil && s != allSides {
		return b.edges[s]
	}
	if b.art != nil {
		if pieces := b.art.AppendPieces(nil, cell, s.continues); pieces != nil {
			return b.variants[pieces[0].Picture]
		}
	}
	return b.whole
}
