// Command bake renders each art file of the editions to a sheet and an index in
// assets/baked. It runs in the assets folder. Arguments, if any, keep it to the
// files whose paths contain one of them.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"linklings/assets/art"
)

// A wider picture widens its sheet.
const (
	sheetWidth  = 256
	stripsWidth = 768 // keeps a figure's frames on one shelf, where they compress best
)

func main() {
	log.SetFlags(0)
	if err := bake(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func bake(only []string) error {
	lib, err := art.Load(os.DirFS("editions/common/art"))
	if err != nil {
		return err
	}
	outputs := map[string][]byte{}
	for file, names := range lib.Defined(0) {
		if len(only) > 0 && !slices.ContainsFunc(only, func(part string) bool { return strings.Contains(file, part) }) {
			continue
		}
		base := filepath.Join("baked", strings.ReplaceAll(strings.TrimSuffix(file, ".art"), "/", "-"))
		// Strips are large and only a battle needs them, so a list of icons must not have to decode them.
		strips := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !art.IsStrip(name) })
		err := errors.Join(
			pack(outputs, base, lib, slices.DeleteFunc(names, art.IsStrip), sheetWidth),
			pack(outputs, base+art.Idle, lib, strips, stripsWidth))
		if err != nil {
			return err
		}
	}
	if len(only) == 0 {
		if err := os.RemoveAll("baked"); err != nil {
			return err
		}
	}
	err = os.MkdirAll("baked", 0o755)
	for path, data := range outputs {
		err = errors.Join(err, os.WriteFile(path, data, 0o644))
	}
	return err
}

// pack shelves the pictures left to right, and adds the sheet and its index to
// outputs. An index line is: name x y w h.
func pack(outputs map[string][]byte, base string, lib *art.Library, names []string, width int) (err error) {
	if len(names) == 0 {
		return nil
	}
	var index []byte
	var at image.Point
	var bounds image.Rectangle
	images, places := make([]*image.RGBA, len(names)), make([]image.Rectangle, len(names))
	for i, name := range names {
		if images[i], err = lib.Image(name); err != nil {
			return err
		}
		size := images[i].Rect.Size()
		if at.X > 0 && at.X+size.X > width {
			at = image.Pt(0, bounds.Max.Y)
		}
		places[i] = images[i].Rect.Add(at)
		index = fmt.Appendln(index, name, at.X, at.Y, size.X, size.Y)
		bounds, at.X = bounds.Union(places[i]), places[i].Max.X
	}
	sheet := image.NewRGBA(bounds)
	for i, img := range images {
		draw.Draw(sheet, places[i], img, image.Point{}, draw.Src)
	}
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, smallest(sheet))
	outputs[base+".png"], outputs[base+".txt"] = out.Bytes(), index
	return err
}

// smallest gives a sheet a palette, which halves its file, unless it has too many colours.
func smallest(sheet *image.RGBA) image.Image {
	paletted := image.NewPaletted(sheet.Rect, nil)
	numbers := map[color.RGBA]uint8{}
	for y := range sheet.Rect.Dy() {
		for x := range sheet.Rect.Dx() {
			c := sheet.RGBAAt(x, y)
			if _, known := numbers[c]; !known {
				numbers[c], paletted.Palette = uint8(len(paletted.Palette)), append(paletted.Palette, c)
			}
			paletted.SetColorIndex(x, y, numbers[c])
		}
	}
	if len(paletted.Palette) > 256 {
		return sheet
	}
	return paletted
}
