package pages

import (
	"image"

	"golang.org/x/image/draw"

	"linklings/assets"
)

// A preview has the shape that chat programs show, and is scaled since they would blur it.
const (
	previewWidth, previewHeight = 260, 136
	previewScale                = 4
)

// preview draws the picture for a link: the title, over some pictures in a meadow.
func preview(pictures ...string) []byte {
	const ground = 130
	stage := image.NewRGBA(image.Rect(0, 0, previewWidth, previewHeight))
	put := func(name string, middle, bottom int) {
		if picture, found := assets.Picture(name); found {
			at := image.Pt(middle-picture.Rect.Dx()/2, bottom-picture.Rect.Dy())
			draw.Draw(stage, picture.Rect.Add(at), picture, image.Point{}, draw.Over)
		}
	}
	put("meadow.far", previewWidth/2, previewHeight)
	put("logo", previewWidth/2, 70)
	for i, name := range pictures {
		put(name, previewWidth*(2*i+1)/(2*len(pictures)), ground)
	}
	large := image.NewRGBA(image.Rectangle{Max: stage.Rect.Max.Mul(previewScale)})
	draw.NearestNeighbor.Scale(large, large.Rect, stage, stage.Rect, draw.Src, nil)
	return encodePNG(large)
}
