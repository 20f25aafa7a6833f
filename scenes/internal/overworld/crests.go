package overworld

import (
	"image"

	"linklings/game"
)

// drawCrests lines crests up at the right of r. Where they do not fit they overlap, like medals.
func drawCrests(f *game.Frame, r image.Rectangle, badges []string) {
	const gap = 2
	width := 0
	for _, badge := range badges {
		if picture := f.Join("crest.", badge); f.HasPicture(picture) {
			width = max(width, f.Picture(picture).Rect.Dx()+gap)
		}
	}
	step := max(0, min(width, (r.Dx()-width)/max(len(badges)-1, 1)))
	for i, badge := range badges {
		if picture := f.Join("crest.", badge); f.HasPicture(picture) {
			drawCentred(f, game.Rect(r.Max.X-width-step*(len(badges)-1-i), r.Min.Y, width, r.Dy()), picture, game.Look{})
		}
	}
}
