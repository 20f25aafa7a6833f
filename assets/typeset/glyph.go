package typeset

import "image"

// MaxFontBytes is room for a font with all of Chinese, Japanese and Korean.
const MaxFontBytes = 24 << 20

// emSize, in the game's pixels, gives most fonts capitals as high as the pixel font's.
const emSize = 10

// A shapedGlyph is measured in fine pixels.
type shapedGlyph struct {
	id        glyphID
	firstRune int
	offset    image.Point
	advance   int
}

// An outline is a font's glyph at a place, in fine pixels from the line's origin.
type outline struct {
	font *Font
	id   glyphID
	at   image.Point
}

// draw reports false for a glyph with no ink.
func (s *shaper) draw(o outline) (Glyph, bool) {
	// A picture covers whole pixels of the game's, so it depends on where in one the glyph starts.
	within := o.at.Mod(image.Rect(0, 0, Detail, Detail))
	shift := o.at.Sub(within).Div(Detail)
	o.at = within
	picture, ok := s.drawn[o]
	if !ok {
		picture = remember(s.drawn, o, s.rasterise(o))
	}
	if picture == nil {
		return Glyph{}, false
	}
	place := image.Rectangle{picture.Rect.Min.Div(Detail), picture.Rect.Max.Div(Detail)}
	return Glyph{Picture: picture, Place: place.Add(shift), Fine: true}, true
}

// darken strengthens thin strokes, to stand beside the pixel font's.
func darken(picture *image.RGBA) {
	for i, value := range picture.Pix {
		picture.Pix[i] = uint8(min(int(value)*3/2, 255))
	}
}

func firstWith(fonts []*Font, r rune) *Font {
	for _, f := range fonts {
		if f.has(r) {
			return f
		}
	}
	return nil
}
