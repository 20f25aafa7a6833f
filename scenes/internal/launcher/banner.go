package launcher

import (
	"image"

	"linklings/game"
	"linklings/scenes/internal/app"
)

const (
	tallBanner  = 88
	shortBanner = 36
)

// bannerHeight gives the tall banner only where there is room to spare.
func bannerHeight(screen image.Rectangle, open app.Tab) int {
	if screen.Dy() >= 340 && screen.Dx() >= 500 && open == app.PlayTab {
		return tallBanner
	}
	return shortBanner
}

func drawBanner(f *game.Frame, r image.Rectangle) {
	inner := game.Centred(r, min(r.Dx(), cardWidth)-20, r.Dy())
	meadowTop, logo, view := -36, "logo.small", ".icon"
	if r.Dy() == tallBanner {
		meadowTop, logo, view = 0, "logo", ""
	}
	f.Clip(r, func() {
		for x := 0; x < r.Dx(); x += game.StageWidth {
			f.Draw("meadow.far", x, meadowTop)
		}
		size := f.Picture(logo).Rect.Size()
		f.Draw(logo, inner.Min.X, (r.Dy()-size.Y)/2)
		x := inner.Max.X
		for _, starter := range [...]string{"sploop", "kindlet", "frondle"} {
			picture := f.Picture(starter + view)
			size := picture.Rect.Size()
			x -= size.X + size.X/12
			if view == "" {
				f.DrawWith("meadow.shadow", x+4, r.Dy()-15, game.Look{Cover: game.Moss1, Fade: 170})
			}
			f.DrawImage(picture, x, r.Dy()-size.Y-size.Y/10, game.Look{})
		}
	})
	f.Fill(game.Rect(0, r.Max.Y-1, r.Dx(), 2), game.Ink0)
}
