package lobby

import (
	"image"

	"linklings/game"
	"linklings/online/protocol"
)

// drawPoster fills the side of the door with two creatures and a cup between them.
func drawPoster(f *game.Frame, r image.Rectangle) {
	const sceneHeight = 136
	f.Box("panel.night", r)
	scene, words := game.CutTop(r.Inset(4), sceneHeight)
	middle := scene.Min.X + scene.Dx()/2
	f.Clip(scene, func() {
		f.Draw("meadow", middle-game.StageWidth/2, scene.Min.Y)
		f.Draw("cup", middle-24, scene.Min.Y+14+f.Ticks()/40%2)
		f.DrawWith("sploop", middle-104, scene.Min.Y+62, game.Look{Flip: true})
		f.Draw("kindlet", middle+40, scene.Min.Y+62)
	})
	words = words.Inset(6)
	f.Clip(words, func() {
		y := words.Min.Y + 3
		y += f.Paragraph(words.Min.X, y, words.Dx(), game.Gold3, f.T("online.poster.title")) + 3
		f.Paragraph(words.Min.X, y, words.Dx(), game.Snow3, f.T("online.poster.text"))
	})
}

// drawRings shows that something is under way.
func drawRings(f *game.Frame, x, y int) {
	for i := range 3 {
		hop := 0
		if f.Ticks()/12%4 == i {
			hop = 4
		}
		f.DrawWith("icon.link", x-33+i*24, y-9-hop, game.Look{Zoom: 2})
	}
}

// drawPerson writes a name with its mark: verified, or a bot.
func drawPerson(f *game.Frame, r image.Rectangle, ink game.Colour, p protocol.Person) {
	mark := ""
	switch {
	case p.Bot:
		mark = "icon.bot"
	case p.Verified:
		mark = "icon.verified"
	default:
		f.TextIn(r, game.AlignLeft, ink, p.Name)
		return
	}
	name, rest := game.CutLeft(r, min(f.Width(p.Name), r.Dx()-12))
	f.TextIn(name, game.AlignLeft, ink, p.Name)
	f.Draw(mark, rest.Min.X+3, r.Min.Y+(r.Dy()-9)/2)
}

// drawConfetti lets paper fall through r.
func drawConfetti(f *game.Frame, r image.Rectangle) {
	colours := [...]game.Colour{game.Gold3, game.Rose3, game.Foam3, game.Moss3, game.Plum3}
	f.Clip(r, func() {
		for i := range r.Dx() * r.Dy() / 500 {
			fall := i*i*37 + f.Ticks()*(2+i%3)/6
			x, y := (i*i*61+i*97)%r.Dx()+fall/9%2, fall%r.Dy()
			f.Fill(game.Rect(r.Min.X+x, r.Min.Y+y, 2+fall/6%2, 2), colours[i%len(colours)])
		}
	})
}
