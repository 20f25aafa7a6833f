package assets

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"iter"
	"maps"
	"strings"
	"sync"
)

//go:generate go run ./internal/bake

// Picture returns a baked picture, whose bounds start at 0,0. Every caller gets
// the same image and must not change it.
func Picture(name string) (*image.RGBA, bool) {
	load, ok := index().pictures[name]
	if !ok {
		return nil, false
	}
	return load(), true
}

// Folder tells which folder of art/ a baked picture comes from, if there is such a picture.
func Folder(name string) string { return index().folders[name] }

// Names lists the baked pictures, in no order.
func Names() iter.Seq[string] { return maps.Keys(index().folders) }

// DecodeAll makes every sheet ready, as one is too slow to decode in a frame.
func DecodeAll() {
	for _, decode := range index().sheets {
		decode()
	}
}

type bakedIndex struct {
	sheets   []func() image.Image
	pictures map[string]func() *image.RGBA
	folders  map[string]string // by picture
}

// index reads the indexes; a sheet is decoded when it is first drawn from.
var index = sync.OnceValue(func() bakedIndex {
	all := bakedIndex{pictures: map[string]func() *image.RGBA{}, folders: map[string]string{}}
	for name, lines := range sheetIndexes() {
		sheet := sync.OnceValue(func() image.Image { return built(png.Decode(bytes.NewReader(sheetFile(name)))) })
		all.sheets = append(all.sheets, sheet)
		folder, _, _ := strings.Cut(name, "-")
		for line := range strings.Lines(lines) {
			picture, place, _ := strings.Cut(line, " ")
			all.folders[picture] = folder
			all.pictures[picture] = sync.OnceValue(func() *image.RGBA {
				var at, size image.Point
				built(fmt.Sscan(place, &at.X, &at.Y, &size.X, &size.Y))
				return cut(sheet(), at, size)
			})
		}
	}
	return all
})

// cut copies a picture out of its sheet.
func cut(from image.Image, at, size image.Point) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	sheet, paletted := from.(*image.Paletted)
	if !paletted {
		draw.Draw(img, img.Rect, from, at, draw.Src)
		return img
	}
	// Package draw is many times slower with a palette.
	var colours [256][4]uint8
	for i, c := range sheet.Palette {
		r, g, b, a := c.RGBA()
		colours[i] = [4]uint8{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)}
	}
	for y := range size.Y {
		row := img.Pix[y*img.Stride:]
		for x, number := range sheet.Pix[sheet.PixOffset(at.X, at.Y+y):][:size.X] {
			*(*[4]uint8)(row[4*x:]) = colours[number]
		}
	}
	return img
}

// built unwraps a read of generated files: only a broken build fails.
func built[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Errorf("baked art: %w", err))
	}
	return value
}
