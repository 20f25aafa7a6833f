// Command sheet draws the docs' contact sheets: every creature's front, and
// every back, in catalogue order.
package main

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"io/fs"
	"log"
	"maps"
	"os"
	"slices"

	"github.com/BurntSushi/toml"

	"linklings/assets/art"
)

//go:generate go run .

const (
	editions     = "../../editions"
	docs         = "../../../docs/img/"
	perRow, zoom = 10, 2
)

func main() {
	log.SetFlags(0)
	lib, err := art.Load(os.DirFS(editions + "/common/art"))
	check(err)
	ids := speciesInOrder()
	for file, suffix := range map[string]string{"creatures.png": "", "creature-backs.png": ".back"} {
		pictures := make([]*image.RGBA, len(ids))
		for i, id := range ids {
			pictures[i], err = lib.Image(id + suffix)
			check(err)
		}
		var sheet bytes.Buffer
		check(png.Encode(&sheet, art.Preview(slices.Collect(slices.Chunk(pictures, perRow)), zoom)))
		check(os.WriteFile(docs+file, sheet.Bytes(), 0o644))
	}
}

func speciesInOrder() []string {
	layers := os.DirFS(editions)
	files, err := fs.Glob(layers, "*/data/species/*.toml")
	check(err)
	var data struct {
		Species map[string]struct{ Number int }
	}
	for _, file := range files {
		_, err := toml.DecodeFS(layers, file, &data)
		check(err)
	}
	return slices.SortedFunc(maps.Keys(data.Species), func(a, b string) int {
		return cmp.Compare(data.Species[a].Number, data.Species[b].Number)
	})
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
