package tiled

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// tilesetFolder lies beside the maps.
const tilesetFolder = "tilesets"

// A sheet is a tileset that is being written. Maps know a tile only by its
// number, so a sheet starts from the file that is there, or else the published
// one, and only adds to it.
type sheet struct {
	tileset
	tiles    map[int]tile
	pictures map[int]image.Image
	// numbers has those of each name's tiles, and taken how many of them have been put.
	numbers map[string][]int
	taken   map[string]int
	old     image.Image // the atlas that is there
}

// openSheet starts an atlas, or with no columns a collection of separate pictures.
func openSheet(dir, name string, cell image.Point, columns int) (*sheet, error) {
	s := &sheet{
		tileset: tileset{Version: formatVersion, Name: name, TileWidth: cell.X, TileHeight: cell.Y, Columns: columns},
		tiles:   map[int]tile{}, pictures: map[int]image.Image{}, numbers: map[string][]int{}, taken: map[string]int{},
	}
	old, err := s.readOld(dir)
	if err != nil {
		return nil, err
	}
	for _, t := range old.Tiles {
		s.tiles[t.ID], s.TileCount = t, max(s.TileCount, t.ID+1)
		s.numbers[nameOf(t)] = append(s.numbers[nameOf(t)], t.ID)
	}
	if atlas, err := os.ReadFile(filepath.Join(dir, tilesetFolder, s.atlas())); err == nil {
		s.old, _ = png.Decode(bytes.NewReader(atlas)) // without it, only tiles that have gone are blank
	}
	return s, nil
}

func (s *sheet) readOld(dir string) (*tileset, error) {
	file, old := filepath.Join(dir, s.file()), new(tileset)
	data, err := os.ReadFile(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return cmp.Or(published(s.file()), old), nil
	case err != nil:
		return nil, err
	}
	err = xml.Unmarshal(data, old)
	if err != nil || s.Columns != 0 && old.Columns != s.Columns || slices.ContainsFunc(old.Tiles, func(t tile) bool { return t.ID < 0 || t.ID >= maxParts }) {
		return nil, fmt.Errorf("%s is not the tileset that the game wrote; give it another name", file)
	}
	return old, nil
}

// nameOf is what a tile shows.
func nameOf(t tile) string {
	return cmp.Or(t.Properties.get("look"), t.Properties.get("picture"), t.Type, t.Class)
}

func sheetFile(name string) string { return path.Join(tilesetFolder, "linklings-"+name+".tsx") }

func (s *sheet) file() string { return sheetFile(s.Name) }

func (s *sheet) atlas() string { return "linklings-" + s.Name + ".png" }

// A brush is a tile of a sheet. The zero brush paints nothing.
type brush struct {
	sheet  *sheet
	number int
}

func (b brush) size() image.Point { return b.sheet.pictures[b.number].Bounds().Size() }

func (s *sheet) put(t tile, picture image.Image) brush {
	name := nameOf(t)
	if s.taken[name] == len(s.numbers[name]) {
		s.numbers[name] = append(s.numbers[name], s.TileCount)
		s.TileCount++
	}
	t.ID = s.numbers[name][s.taken[name]]
	s.taken[name]++
	s.tiles[t.ID], s.pictures[t.ID] = t, picture
	return brush{s, t.ID}
}

// span is how many numbers the sheet takes in a map.
func (s *sheet) span() int {
	if s.Columns == 0 {
		return max(s.TileCount, 1)
	}
	return max((s.TileCount+s.Columns-1)/s.Columns, 1) * s.Columns
}

func (s *sheet) write(dir string) error {
	set, save := s.tileset, s.saveAtlas
	if s.Columns == 0 {
		save = s.savePictures
	}
	if err := save(filepath.Join(dir, tilesetFolder), &set); err != nil {
		return err
	}
	for _, number := range slices.Sorted(maps.Keys(s.tiles)) {
		set.Tiles = append(set.Tiles, s.tiles[number])
	}
	text, err := encode(set)
	if err != nil {
		return err
	}
	return writeFile(filepath.Join(dir, s.file()), text)
}

func (s *sheet) saveAtlas(dir string, set *tileset) error {
	atlas := image.NewRGBA(image.Rect(0, 0, s.Columns*s.TileWidth, s.span()/s.Columns*s.TileHeight))
	if s.old != nil {
		draw.Draw(atlas, atlas.Rect, s.old, image.Point{}, draw.Src)
	}
	for number, picture := range s.pictures {
		corner := image.Pt(number%s.Columns*s.TileWidth, number/s.Columns*s.TileHeight)
		draw.Draw(atlas, image.Rect(0, 0, s.TileWidth, s.TileHeight).Add(corner), picture, picture.Bounds().Min, draw.Src)
	}
	set.TileCount, set.Image = s.span(), &imageFile{s.atlas(), atlas.Rect.Dx(), atlas.Rect.Dy()}
	return writePNG(filepath.Join(dir, set.Image.Source), atlas)
}

func (s *sheet) savePictures(dir string, set *tileset) error {
	for number, picture := range s.pictures {
		t, size := s.tiles[number], picture.Bounds().Size()
		// A picture's name may be anything, so it cannot name a file.
		t.Image = &imageFile{fmt.Sprintf("%s/%d.png", s.Name, number), size.X, size.Y}
		s.tiles[number] = t
		set.TileWidth, set.TileHeight = max(set.TileWidth, size.X), max(set.TileHeight, size.Y)
		if err := writePNG(filepath.Join(dir, t.Image.Source), picture); err != nil {
			return err
		}
	}
	return nil
}

func writePNG(name string, picture image.Image) error {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return writeFile(name, file.Bytes())
}

func writeFile(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o644)
}
