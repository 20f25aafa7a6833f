// Command bake renders each art file of the editions to a sheet and an index in
// assets/baked. It runs in the assets folder. Arguments, if any, keep it to the
// files whose paths contain one of them.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"linklings/assets/art"
)

const sheetWidth = 256 // a wider picture widens its sheet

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
		if outputs[base+".png"], outputs[base+".txt"], err = pack(lib, names); err != nil {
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

// pack shelves the pictures left to right. An index line is: name x y w h.
func pack(lib *art.Library, names []string) (sheetPNG, index []byte, err error) {
	var at image.Point
	var bounds image.Rectangle
	images, places := make([]*image.RGBA, len(names)), make([]image.Rectangle, len(names))
	for i, name := range names {
		if images[i], err = lib.Image(name); err != nil {
			return nil, nil, err
		}
		size := images[i].Rect.Size()
		if at.X > 0 && at.X+size.X > sheetWidth {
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
	err = png.Encode(&out, sheet)
	return out.Bytes(), index, err
}
