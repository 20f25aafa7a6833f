package lobby

import (
	"image"
	"time"

	"linklings/game"
	"linklings/online/client"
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

// drawSignal shows the connection's state and delay over whatever is on screen.
func (t *Tab) drawSignal(f *game.Frame) {
	bars, colour, text := 3, game.Moss3, f.T("online.status.delay", "ms", number(int(max(1, t.state.Delay.Milliseconds()))))
	switch {
	case t.state.Status != client.Online:
		bars, colour, text = f.Ticks()/20%4, game.Rose3, f.T("online.status.down")
	case t.state.Delay > 400*time.Millisecond:
		bars, colour = 1, game.Flame3
	case t.state.Delay > 150*time.Millisecond:
		bars, colour = 2, game.Gold3
	}
	if deadline, called := t.call(); called && !t.onScreen(f) {
		text = dotted(text, f.T("online.status.called", "time", clockText(t.state.Until(deadline))))
	} else if t.arena.Up() && t.arena.Game().Ends() != 0 && !t.arena.Game().Over() {
		text = dotted(text, f.T("online.status.limit", "time", clockText(t.state.Until(t.arena.Game().Ends()))))
	}
	screen, width := f.Bounds(), f.Width(text)+18
	r := game.Rect(screen.Max.X-width-4, screen.Max.Y-14, width, 11)
	if screen.Dy() == game.StageHeight {
		r = game.Rect(screen.Max.X-width, 0, width, 11)
		f.Fill(r, game.Ink0.Alpha(170))
	}
	for i := range 3 {
		bar := colour
		if i >= bars {
			bar = game.Ink2
		}
		f.Fill(game.Rect(r.Min.X+3+3*i, r.Min.Y+6-2*i, 2, 3+2*i), bar)
	}
	f.Text(r.Min.X+15, r.Min.Y+2, game.Ink4, text)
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
