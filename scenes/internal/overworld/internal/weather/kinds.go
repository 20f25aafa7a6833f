package weather

import (
	"image"
	"math"

	"linklings/game"
)

// wave swings from -1 to 1 and back once in a period.
func wave(at, period int) float64 { return math.Sin(2 * math.Pi * float64(at) / float64(period)) }

func (l layer) fog() {
	l.fill(l.f.Bounds(), game.Snow3, 44)
	for i := range 16 {
		const life = 900
		p := l.speck(i, life)
		at := l.place(p, image.Pt(p.age/(5+i%4), 0), 72)
		l.bank(at, i%2 == 0, 150*p.fade(life), 0)
	}
}

// bank draws a bank of fog, or under a cover the shadow of a cloud.
func (l layer) bank(at image.Point, flip bool, alpha float64, cover game.Colour) {
	picture := l.f.Picture("tid.weather.bank")
	at = at.Sub(picture.Rect.Size().Div(2))
	l.f.DrawImage(picture, at.X, at.Y, game.Look{Flip: flip, Fade: 255 - uint8(alpha*l.strength), Cover: cover})
}

func (l layer) gusts() {
	for i := range 4 {
		const life = 700
		p := l.speck(i, life)
		l.bank(l.place(p, image.Pt(p.age/2, 0), 72), i%2 == 0, 44*p.fade(life), game.Ink1)
	}
	for i := range 4 {
		l.curl(l.speck(i, 150+i*23), i%2 == 0)
	}
	for i := range 9 {
		const life = 130
		p := l.speck(i, life)
		moved := image.Pt(p.age*(3+i%3)/2, int(7*wave(p.age+i*17, 70))-p.age/8)
		l.draw("tid.weather.petal", i%2*2+p.age/12%2, l.place(p, moved, 8), 255*p.fade(life))
	}
}

// curl draws a streak of wind, which may loop the loop on its way.
func (l layer) curl(p speck, loops bool) {
	const length, tail, loopAt, radius = 150, 44, 70, 7
	const round = 44 // pixels round the loop
	start := l.place(p, image.Point{}, length/2).Sub(image.Pt(length/2, 0))
	head := p.age * 2
	for along := max(0, head-tail); along < min(head, length); along++ {
		x, y := float64(along), 2*wave(along, 90)
		if loops && along > loopAt {
			turned := min(along-loopAt, round)
			x += radius*wave(turned, round) - float64(turned)*0.8
			y += radius * (wave(turned+round/4, round) - 1)
		}
		ends := min(1, float64(min(along, length-along))/24) * float64(along-head+tail) / tail
		l.fill(game.Rect(start.X+int(x), start.Y+int(y), 1, 1), game.Snow4, 230*ends)
	}
}

// showers is light rain that passes over, for about a third of the time.
func (l layer) showers() {
	const minute = 3600
	passing := l.weaker(-4*wave(l.frames, minute) - 1.6)
	if passing.strength > 0 {
		passing.fill(l.f.Bounds(), game.Sea0, 22)
		passing.drops(36, false)
	}
}

func (l layer) rain() {
	l.fill(l.f.Bounds(), game.Sea0, 30)
	l.drops(64, false)
}

func (l layer) storm() {
	l.fill(l.f.Bounds(), game.Ink0, 52)
	l.drops(110, true)
}

// drops draws rain, each drop of which ends in a splash.
func (l layer) drops(count int, driven bool) {
	const falling, life = 14, 26
	speed, frame := image.Pt(1, 4), 0
	if driven {
		speed, frame = image.Pt(3, 6), 1
	}
	for i := range count {
		p := l.speck(i, life)
		if p.age < falling {
			l.draw("tid.weather.rain", frame, l.place(p, speed.Mul(p.age-falling), 8), min(190, 50*float64(p.age)))
		} else {
			l.draw("tid.weather.splash", (p.age-falling)/4, l.place(p, image.Pt(0, 4), 8), 150)
		}
	}
}

// lightning is one soft swell of light every eleven seconds, and a far bolt that fades with it.
func (l layer) lightning() {
	const life, rise, fall, thunderAt = 660, 10, 70, 50
	p := l.speck(1, life)
	if p.age == thunderAt && l.strength == 1 {
		l.f.Sound("tid.thunder")
	}
	lit := l.weaker(min(float64(p.age)/rise, float64(rise+fall-p.age)/fall))
	if lit.strength == 0 {
		return
	}
	lit.fill(l.f.Bounds(), game.Snow2, 30)
	x, lean := 30+int(p.chance(0)*260), 0.0
	for y := 0; y < 64; y += 2 {
		if y%8 == 0 {
			lean = 6*p.chance(uint32(y/8+1)) - 3
		}
		x += int(lean)
		lit.fill(game.Rect(x-2, y, 6, 2), game.Snow2, 60-float64(y)*0.9)
		lit.fill(game.Rect(x, y, 2, 2), game.Snow4, 250-float64(y)*3.5)
	}
}

func (l layer) sleet() {
	l.fill(l.f.Bounds(), game.Snow1, 24)
	for i := range 70 {
		const life = 80
		p, size := l.speck(i, life), i%4
		moved := image.Pt(-p.age*(2+size)/3+int(3*wave(p.age+i*11, 60)), p.age*(2+size)/2)
		l.draw("tid.weather.sleet", size, l.place(p, moved, 8), 230*p.fade(life))
	}
}

func (l layer) drips() {
	const falling, ringing = 18, 24
	for i := range 14 {
		p := l.speck(i, 90+i*7)
		switch {
		case p.age < falling:
			above := (falling*falling - p.age*p.age) / 8
			l.draw("tid.weather.rain", 2, l.place(p, image.Pt(0, -above), 8), min(230, 60*float64(p.age)))
		case p.age < falling+ringing:
			l.draw("tid.weather.splash", (p.age-falling)/6, l.place(p, image.Point{}, 8), 200)
		}
	}
}

func (l layer) gleam() {
	l.fill(l.f.Bounds(), game.Gold3, 14)
	l.shafts()
	for i := range 14 {
		life := 110 + i*3
		p := l.speck(i, life)
		l.draw("tid.weather.glint", int(p.fade(life)*2.9)*(i%2), l.place(p, image.Pt(0, -p.age/16), 8), 230*p.fade(life))
	}
}

// shafts draws slanting beams of light, which fade towards the foot of the screen.
func (l layer) shafts() {
	const band, depth, spacing = 4, 160, 104
	for i := range 4 {
		left := ((i*spacing+l.scroll.X/2)%(4*spacing)+4*spacing)%(4*spacing) - 96 + int(8*wave(l.frames+i*200, 840))
		alpha, width := 36+16*wave(l.frames+i*130, 420), 16+i*13%20
		for y := 0; y < depth; y += band {
			l.fill(game.Rect(left+y/2, y, width+y/12, band), game.Gold4, alpha*float64(depth-y)/depth*min(1, float64(left+97)/64))
		}
	}
}

// aurora hangs two slow curtains across the top of the screen.
func (l layer) aurora() {
	const strip = 4
	for curtain, colours := range [...][3]game.Colour{{0xf070c0ff, 0xa078f0ff, 0x6090f0ff}, {0x90ffc0ff, 0x40e0b0ff, 0x48a8e0ff}} {
		for x := 0; x < game.StageWidth; x += strip {
			along := x - l.scroll.X/8 + curtain*170
			hem := 30 + curtain*22 + int(13*wave(along+l.frames/5, 230)+5*wave(along-l.frames/3, 83))
			glow := 0.6 + 0.25*wave(along+l.frames/4, 140) + 0.15*wave(along*3-l.frames/3, 61)
			height := 7 + int(9*glow)
			l.fill(game.Rect(x, hem, strip, 2), colours[0], 40*glow)
			l.fill(game.Rect(x, hem-4, strip, 4), colours[0], 130*glow)
			l.fill(game.Rect(x, hem-4-height, strip, height), colours[1], 84*glow)
			l.fill(game.Rect(x, hem-4-2*height, strip, height), colours[2], 44*glow)
		}
	}
}
