package art

import (
	"image"
	"image/color"
	"image/draw"

	scale "golang.org/x/image/draw"
)

// Preview lays rows of pictures on a neutral ground and magnifies them.
func Preview(rows [][]*image.RGBA, zoom int) *image.RGBA {
	var size image.Point
	var places []image.Rectangle
	var pictures []*image.RGBA
	for _, row := range rows {
		at := image.Pt(0, size.Y)
		for _, img := range row {
			place := img.Rect.Add(at)
			places, pictures = append(places, place), append(pictures, img)
			size, at.X = image.Pt(max(size.X, place.Max.X), max(size.Y, place.Max.Y)), place.Max.X
		}
	}
	sheet := image.NewRGBA(image.Rectangle{Max: size.Mul(zoom)})
	draw.Draw(sheet, sheet.Rect, image.NewUniform(color.RGBA{0xd8, 0xdc, 0xd0, 0xff}), image.Point{}, draw.Src)
	for i, img := range pictures {
		place := image.Rectangle{places[i].Min.Mul(zoom), places[i].Max.Mul(zoom)}
		scale.NearestNeighbor.Scale(sheet, place, img, img.Rect, draw.Over, nil)
	}
	return sheet
}
