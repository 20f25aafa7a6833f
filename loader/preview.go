//go:build !js

package loader

import (
	"image"
	"image/color"
	"maps"
	"slices"
	"sort"

	"linklings/assets/art"
	"linklings/game/world"
	"linklings/mods"
)

// Preview lays out a mod's pictures, and the maps that it adds or changes, on its
// first edition. It returns nil if there are none.
func Preview(dataDir string, archive *mods.Archive, zoom int) (image.Image, error) {
	t, err := newTrial(dataDir, archive)
	if err != nil {
		return nil, err
	}
	content, err := t.boot(t.editions[0])
	if err != nil {
		return nil, err
	}
	s := &sheet{zoom: zoom}
	for _, name := range slices.Sorted(maps.Keys(content.tried().pictures)) {
		s.add(func() *image.RGBA { return content.tried().pictures[name] })
	}
	drawn := map[string]bool{}
	for _, w := range content.tried().writes {
		if picture, ok := content.Picture(w.id); ok && w.kind == kindPictures && w.verb == patch {
			s.add(func() *image.RGBA { return picture })
		}
		if w.kind == "maps" && w.verb != remove && !drawn[w.id] {
			drawn[w.id] = true
			s.startRow()
			s.add(func() *image.RGBA {
				return content.World().Draw(w.id, world.Art{Picture: content.Picture, PaintTile: art.PaintTile})
			})
		}
	}
	if s.rows == nil {
		return nil, nil
	}
	return s, nil
}

// A sheet is rows of pictures, magnified. Whole it could take gigabytes, so it
// draws only the row that is being read, and is best read from the top down.
type sheet struct {
	zoom  int
	size  image.Point // before the zoom
	rows  []sheetRow
	shown *image.RGBA // one row, at its place
}

type sheetRow struct {
	top, width int
	pictures   []func() *image.RGBA
}

func (s *sheet) startRow() { s.rows = append(s.rows, sheetRow{top: s.size.Y}) }

func (s *sheet) add(picture func() *image.RGBA) {
	const rowWidth = 480
	size := picture().Rect.Size()
	if s.rows == nil || s.rows[len(s.rows)-1].width+size.X > rowWidth {
		s.startRow()
	}
	row := &s.rows[len(s.rows)-1]
	row.width, row.pictures = row.width+size.X, append(row.pictures, picture)
	s.size = image.Pt(max(s.size.X, row.width), max(s.size.Y, row.top+size.Y))
}

func (s *sheet) ColorModel() color.Model { return color.RGBAModel }
func (s *sheet) Bounds() image.Rectangle { return image.Rectangle{Max: s.size.Mul(s.zoom)} }

// Opaque saves an encoder from reading every pixel twice.
func (s *sheet) Opaque() bool { return true }

func (s *sheet) At(x, y int) color.Color {
	at := image.Pt(x, y).Div(s.zoom)
	if s.shown == nil || !at.In(s.shown.Rect) {
		below := sort.Search(len(s.rows), func(i int) bool { return s.rows[i].top > at.Y })
		s.show(s.rows[max(below-1, 0)])
	}
	return s.shown.RGBAAt(at.X, at.Y)
}

func (s *sheet) show(row sheetRow) {
	var pictures []*image.RGBA
	for _, picture := range row.pictures {
		pictures = append(pictures, picture())
	}
	padding := image.NewRGBA(image.Rect(0, 0, s.size.X-row.width, 0))
	s.shown = art.Preview([][]*image.RGBA{append(pictures, padding)}, 1)
	s.shown.Rect = s.shown.Rect.Add(image.Pt(0, row.top))
}
