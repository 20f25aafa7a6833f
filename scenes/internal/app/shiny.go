package app

import (
	"image"
	"strings"

	"linklings/assets/art"
)

// Picture returns the content's picture. NAME.shiny, unless one was drawn, is
// NAME with its hues turned, and so are its strips.
func (l *localised) Picture(name string) (*image.RGBA, bool) {
	if picture, ok := l.content.Picture(name); ok {
		return picture, true
	}
	if picture, ok := l.shinies[name]; ok {
		return picture, true
	}
	plainName, strip, shiny := strings.Cut(name, ".shiny")
	if !shiny || strip != "" && strip != art.Idle && strip != art.Asleep {
		return nil, false
	}
	_, drawn := l.content.Picture(plainName + ".shiny")
	plain, ok := l.content.Picture(plainName + strip)
	if drawn || !ok {
		return nil, false
	}
	l.shinies[name] = turnHues(plain)
	return l.shinies[name], true
}

// turnHues passes each pixel's channels round, a third of the way about the
// colour wheel, and then restores its brightness so that the shading holds.
func turnHues(plain *image.RGBA) *image.RGBA {
	turned := image.NewRGBA(plain.Rect)
	brightness := func(r, g, b int) int { return (3*r + 6*g + b) / 10 }
	for y := range plain.Rect.Dy() {
		for x := range plain.Rect.Dx() {
			c := plain.RGBAAt(x, y)
			r, g, b := int(c.R), int(c.G), int(c.B)
			lift := brightness(r, g, b) - brightness(g, b, r)
			channel := func(v int) uint8 { return uint8(max(0, min(v+lift, int(c.A)))) }
			c.R, c.G, c.B = channel(g), channel(b), channel(r)
			turned.SetRGBA(x, y, c)
		}
	}
	return turned
}
