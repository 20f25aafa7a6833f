// Command sheet draws the docs' contact sheets: every creature's front, every
// back, and both at their size on the field, in catalogue order.
package main

import (
	"bytes"
	"cmp"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"log"
	"maps"
	"os"
	"slices"

	"github.com/BurntSushi/toml"

	"linklings/assets"
	"linklings/assets/art"
)

//go:generate go run .

const (
	editions = "../../editions"
	docs     = "../../../docs/img/"
	perRow   = 10
)

func main() {
	log.SetFlags(0)
	var fronts, backs, sized []*image.RGBA
	for _, id := range speciesInOrder() {
		fronts, backs = append(fronts, picture(id)), append(backs, picture(id+".back"))
		sized = append(sized, firstFrame(id), firstFrame(id+".back"))
	}
	write("creatures.png", fronts, perRow, 2)
	write("creature-backs.png", backs, perRow, 2)
	write("creature-sizes.png", sized, 12, 1)
}

// picture is a baked one: go generate has been to the assets folder by now.
func picture(name string) *image.RGBA {
	img, ok := assets.Picture(name)
	if !ok {
		log.Fatalf("%s is not baked", name)
	}
	return img
}

// firstFrame stands a figure's idle in a cell that the largest fills.
func firstFrame(figure string) *image.RGBA {
	const side = 96
	strip, cell := picture(figure+art.Idle), image.NewRGBA(image.Rect(0, 0, side, side))
	own := strip.Rect.Dy()
	draw.Draw(cell, image.Rect(0, 0, own, own).Add(image.Pt((side-own)/2, side-own)), strip, image.Point{}, draw.Src)
	return cell
}

func write(file string, pictures []*image.RGBA, across, zoom int) {
	var sheet bytes.Buffer
	check(png.Encode(&sheet, art.Preview(slices.Collect(slices.Chunk(pictures, across)), zoom)))
	check(os.WriteFile(docs+file, sheet.Bytes(), 0o644))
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
