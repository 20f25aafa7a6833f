package art

import (
	"image"
	"image/color"
	"testing"
)

func TestDetailRepeatsAcrossCellsOverTheTile(t *testing.T) {
	const lawn = `
scene lawn 16,16
  rect #00ff00 0,0 16,16
end
scene lawn.detail 48,32
  rect #ff000080 16,16 1,1
end
scene map 96,64
  legend x=lawn
  row xxxxxx
  row xxxxxx
  row xxxxxx
  row xxxxxx
  tiles x
end`
	picture, err := render(lawn, "map")
	if err != nil {
		t.Fatal(err)
	}
	for y := range 64 {
		for x := range 96 {
			want := color.RGBA{0, 0xff, 0, 0xff}
			if x%48 == 16 && y%32 == 16 {
				want = color.RGBA{0x80, 0x7f, 0, 0xff}
			}
			if got := picture.RGBAAt(x, y); got != want {
				t.Fatalf("%d,%d is %v, want %v", x, y, got, want)
			}
		}
	}
}

func TestDetailStaysWithinItsPicture(t *testing.T) {
	for _, size := range []image.Point{{48, 32}, {20, 17}, {5, 40}} {
		detail := image.NewRGBA(image.Rectangle{Max: size})
		for _, piece := range appendDetail(nil, detail, image.Pt(-7, -1)) {
			if !piece.From.In(detail.Rect) {
				t.Errorf("a cell beyond the map's edge shows %v of %v", piece.From, detail.Rect)
			}
		}
	}
}
