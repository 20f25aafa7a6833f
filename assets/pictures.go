package assets

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"strings"
	"sync"
)

//go:generate go run ./internal/bake

// Picture returns a baked picture, whose bounds start at 0,0. Every caller gets
// the same image and must not change it.
func Picture(name string) (*image.RGBA, bool) {
	load, ok := pictures()[name]
	if !ok {
		return nil, false
	}
	return load(), true
}

// DecodeAll makes every picture ready, as a sheet is too slow to decode in a frame.
func DecodeAll() {
	for _, load := range pictures() {
		load()
	}
}

// pictures reads the indexes; a sheet is decoded when it is first drawn from.
var pictures = sync.OnceValue(func() map[string]func() *image.RGBA {
	all := map[string]func() *image.RGBA{}
	for _, index := range built(fs.Glob(baked, "baked/*.txt")) {
		sheet := sync.OnceValue(func() image.Image {
			return built(png.Decode(bytes.NewReader(built(baked.ReadFile(strings.TrimSuffix(index, "txt") + "png")))))
		})
		for line := range strings.Lines(string(built(baked.ReadFile(index)))) {
			var name string
			var at, size image.Point
			built(fmt.Sscan(line, &name, &at.X, &at.Y, &size.X, &size.Y))
			all[name] = sync.OnceValue(func() *image.RGBA {
				img := image.NewRGBA(image.Rectangle{Max: size})
				draw.Draw(img, img.Rect, sheet(), at, draw.Src)
				return img
			})
		}
	}
	return all
})

// built unwraps a read of generated, embedded files: only a broken build fails.
func built[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Errorf("baked art: %w", err))
	}
	return value
}
