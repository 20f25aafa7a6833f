package widgets

import (
	"image"
	"image/draw"

	"github.com/skip2/go-qrcode"

	"linklings/game"
)

// qrZoom makes a module at least four of the window's pixels wide.
const qrZoom = 2

// A qrCode has a pixel to a module, and the white border that scanners need.
type qrCode struct{ picture *image.RGBA }

// newQRCode gives an empty one for a text that is too long, which no invite is.
func newQRCode(text string) qrCode {
	code, err := qrcode.New(text, qrcode.Low) // a screen has no smudges
	if err != nil {
		return qrCode{&image.RGBA{}}
	}
	modules := code.Image(-1)
	picture := image.NewRGBA(modules.Bounds())
	draw.Draw(picture, picture.Rect, modules, image.Point{}, draw.Src)
	return qrCode{picture}
}

func (q qrCode) side() int { return q.picture.Rect.Dx() * qrZoom }

func (q qrCode) draw(f *game.Frame, at image.Point) {
	f.DrawImage(q.picture, at.X, at.Y, game.Look{Zoom: qrZoom})
}
