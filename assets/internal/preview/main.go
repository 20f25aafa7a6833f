// Command preview draws pictures from the editions' art sources, unbaked.
//
//	go run ./assets/internal/preview -out .build/look kindlet+kindlet.back,sploop
//
// Each argument becomes one PNG, named after its first picture. Names joined
// by + stand side by side, and a comma starts a new row.
package main

import (
	"bytes"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"log"
	"os"
	"path/filepath"
	"strings"

	"linklings/assets/art"
)

func main() {
	log.SetFlags(0)
	out := flag.String("out", os.TempDir(), "folder for the PNGs")
	zoom := flag.Int("zoom", 4, "whole-number magnification")
	solid := flag.Bool("silhouette", false, "draw in black, to judge the outline")
	flag.Parse()
	lib, err := art.Load(os.DirFS("assets/editions/common/art"))
	check(err)
	check(os.MkdirAll(*out, 0o755))
	for _, arg := range flag.Args() {
		var rows [][]*image.RGBA
		for names := range strings.SplitSeq(arg, ",") {
			var row []*image.RGBA
			for name := range strings.SplitSeq(names, "+") {
				img, err := lib.Image(name)
				check(err)
				if *solid {
					img = silhouette(img)
				}
				row = append(row, img)
			}
			rows = append(rows, row)
		}
		var sheet bytes.Buffer
		check(png.Encode(&sheet, art.Preview(rows, max(*zoom, 1))))
		first := arg[:strings.IndexAny(arg+",", "+,")]
		check(os.WriteFile(filepath.Join(*out, first+".png"), sheet.Bytes(), 0o644))
	}
}

func silhouette(img *image.RGBA) *image.RGBA {
	dark := image.NewRGBA(img.Rect)
	draw.DrawMask(dark, dark.Rect, image.Black, image.Point{}, img, image.Point{}, draw.Src)
	return dark
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
