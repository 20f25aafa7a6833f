package world

import (
	"cmp"
	"image"
	"image/draw"
	"slices"
)

// CellSize is the side of a map cell, in pixels.
const CellSize = 16

// Art is what maps are drawn with.
type Art struct {
	Picture   func(name string) (*image.RGBA, bool)
	PaintTile func(dst *image.RGBA, picture func(string) (*image.RGBA, bool), name string, cell image.Point, same func(dx, dy int) bool)
}

// Sprite is a picture that stands on a map. Sprites are drawn in order of Depth.
type Sprite struct {
	Picture string
	Frame   image.Rectangle // the part of the picture to draw; all of it if empty
	Foot    image.Point     // the middle of its lower edge, in the map's pixels
	Depth   int
	Glow    int
	Flip    bool
	Fade    uint8 // 255 is invisible
}

func footOf(cell image.Point) image.Point {
	return cell.Mul(CellSize).Add(image.Pt(CellSize/2, CellSize))
}

// Draw pictures a whole map as a new game finds it, or returns nil if there is
// no such map.
func (r *Region) Draw(mapID string, art Art) *image.RGBA {
	a := r.areas[mapID]
	if a == nil {
		return nil
	}
	t := terrain{r, &State{}}
	view := a.bounds.Inset(-1)
	ground, sprites := t.paintGround(a, view, art), t.scenery(a, view)
	for _, th := range a.things {
		if t.present(th) {
			sprites = th.sprites(sprites, newWalker(th), image.Point{})
		}
	}
	slices.SortStableFunc(sprites, func(a, b Sprite) int { return cmp.Compare(a.Depth, b.Depth) })
	for _, s := range sprites {
		if picture, ok := art.Picture(s.Picture); ok {
			if s.Frame.Empty() {
				s.Frame = picture.Rect
			}
			at := s.Foot.Sub(image.Pt(s.Frame.Dx()/2, s.Frame.Dy())).Sub(view.Min.Mul(CellSize))
			draw.Draw(ground, image.Rectangle{at, at.Add(s.Frame.Size())}, picture, s.Frame.Min, draw.Over)
		}
	}
	return ground
}

// Scenery lists what stands on the player's map, and within a screen's reach of
// it. It holds until Stamp changes.
func (g *Adventure) Scenery() []Sprite {
	reach := image.Pt(14, 10)
	return g.scenery(g.area, image.Rectangle{reach.Mul(-1), g.area.bounds.Max.Add(reach)})
}

// Stamp changes whenever the scenery may have.
func (g *Adventure) Stamp() int { return g.stamp }

func (t terrain) scenery(a *area, view image.Rectangle) []Sprite {
	var sprites []Sprite
	for _, j := range append([]join{{area: a}}, a.joins...) {
		sprites = append(sprites, t.standing(j)...)
	}
	return append(sprites, borderSprites(a, view)...)
}

// standing covers each run of a large tile with whole pictures, from its upper
// left. One that would hang over the run's end is pulled back to overlap its
// neighbour.
func (t terrain) standing(j join) []Sprite {
	a, covered := j.area, newCellSet(j.area.bounds)
	var sprites []Sprite
	for p := range cellsIn(a.bounds) {
		kind := t.tileAt(mapCell{a, p})
		if kind.Swing != "" {
			sprites = t.appendCords(sprites, j, p)
		}
		if !kind.Stands && kind.Glow > 0 {
			sprites = append(sprites, Sprite{Foot: footOf(p.Add(j.origin)), Glow: kind.Glow})
		}
		if !kind.Stands || covered.has(p) {
			continue
		}
		box, fits := t.fit(a, kind, p)
		sprite := kind.sprite(box.Add(j.origin))
		if !fits && kind.Small != "" {
			foot := footOf(p.Add(j.origin))
			box, sprite = image.Rectangle{}, Sprite{Picture: kind.Small, Foot: foot, Depth: foot.Y}
		}
		for q := range cellsIn(box) {
			if q.In(a.bounds) && t.tileAt(mapCell{a, q}) == kind {
				covered.add(q)
			}
		}
		sprites = append(sprites, sprite)
	}
	return sprites
}

func (t terrain) fit(a *area, kind *tile, p image.Point) (image.Rectangle, bool) {
	whole := image.Rectangle{p, p.Add(kind.size)}
	// A picture may hang over the map's edge only where nothing else fits.
	for _, overhang := range []bool{false, true} {
		for back := range cellsIn(image.Rectangle{Max: kind.size}) {
			box, fits := whole.Sub(back), true
			for q := range cellsIn(box) {
				if q.In(a.bounds) {
					f := mapCell{a, q}
					fits = fits && (t.tileAt(f) == kind || a.marked[q] && slices.ContainsFunc(a.thingsAt(q), func(th *thing) bool { return th.to != nil }))
				} else {
					beyond, _ := a.locate(q)
					fits = fits && overhang && beyond == nil
				}
			}
			if fits {
				return box, true
			}
		}
	}
	return whole, false
}

func (t *tile) sprite(box image.Rectangle) Sprite {
	foot := image.Pt((box.Min.X+box.Max.X)*CellSize/2, box.Max.Y*CellSize)
	s := Sprite{Picture: t.Picture, Foot: foot, Depth: foot.Y - 1, Glow: t.Glow}
	if t.size.Y > 1 {
		s.Depth -= CellSize / 2 // behind whoever is in its doorway
	}
	if len(t.Shift) == 2 {
		s.Foot = foot.Add(image.Pt(t.Shift[0], t.Shift[1]))
	}
	return s
}

// beyond is the tile where no map lies: water and cliffs at the map's edge run
// on for ever, and the border fills the rest.
func (a *area) beyond(p image.Point) *tile {
	edge := a.cell(image.Pt(max(0, min(p.X, a.bounds.Max.X-1)), max(0, min(p.Y, a.bounds.Max.Y-1))))
	if edge.under != nil {
		edge = edge.under
	}
	if a.border != nil && !edge.Stands && (edge.Solid || edge.Ability != "") {
		return edge
	}
	return a.border
}

// borderSprites plants the border tile wherever no map lies.
func borderSprites(a *area, view image.Rectangle) []Sprite {
	if a.border == nil || !a.border.Stands {
		return nil
	}
	var sprites []Sprite
	empty := func(box image.Rectangle) bool {
		return a.beyond(box.Min) == a.border && a.beyond(box.Max.Sub(image.Pt(1, 1))) == a.border && !box.Overlaps(a.bounds) &&
			!slices.ContainsFunc(a.joins, func(j join) bool { return box.Overlaps(j.area.bounds.Add(j.origin)) })
	}
	size := a.border.size
	view.Min = image.Pt((view.Min.X/size.X-1)*size.X, (view.Min.Y/size.Y-1)*size.Y)
	covered := newCellSet(view)
	for p := range cellsIn(view) {
		if owner, _ := a.locate(p); owner != nil || covered.has(p) {
			continue
		}
		for back := range cellsIn(image.Rectangle{Max: size}) {
			if box := (image.Rectangle{p, p.Add(size)}).Sub(back); empty(box) {
				for q := range cellsIn(box) {
					covered.add(q)
				}
				sprites = append(sprites, a.border.sprite(box))
				break
			}
		}
	}
	return sprites
}

// A cellSet holds cells of a box, and ignores any others.
type cellSet struct {
	box   image.Rectangle
	cells []bool
}

func newCellSet(box image.Rectangle) cellSet { return cellSet{box, make([]bool, box.Dx()*box.Dy())} }

func (s cellSet) index(p image.Point) int { return (p.Y-s.box.Min.Y)*s.box.Dx() + p.X - s.box.Min.X }

func (s cellSet) has(p image.Point) bool { return p.In(s.box) && s.cells[s.index(p)] }

func (s cellSet) add(p image.Point) {
	if p.In(s.box) {
		s.cells[s.index(p)] = true
	}
}
