package game

import (
	"image"
	"image/color"
	"image/draw"
	"strconv"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// A glyph's picture has its origin at the top of a capital. Accents reach above that.
const (
	capHeight   = 7
	glyphHeight = 9
	accentRoom  = 3
	cedilla     = '\u0327'
)

// glyph returns the picture of a character, or nil if it takes no room.
func (s *Skin) glyph(r rune) *image.RGBA {
	if g, ok := s.glyphs[r]; ok {
		return g
	}
	return remember(s.glyphs, r, s.makeGlyph(r))
}

func (s *Skin) makeGlyph(r rune) *image.RGBA {
	if unicode.IsSpace(r) {
		return image.NewRGBA(image.Rect(0, 0, 2, 0))
	}
	if g, ok := s.content.Picture("font." + string(r)); ok {
		return g
	}
	if !unicode.IsGraphic(r) || unicode.IsMark(r) {
		return nil
	}
	if parts := []rune(norm.NFD.String(string(r))); len(parts) == 2 {
		if g := s.accented(parts[0], parts[1]); g != nil {
			return g
		}
	}
	return outlineGlyph(r)
}

func (s *Skin) accented(letter, mark rune) *image.RGBA {
	if letter == 'i' {
		letter = 'ı'
	}
	base, hasBase := s.content.Picture("font." + string(letter))
	accent, hasAccent := s.content.Picture("accent." + strconv.FormatInt(int64(mark), 16))
	if !hasBase || !hasAccent {
		return nil
	}
	top := -accentRoom
	if mark == cedilla {
		top = capHeight
	} else if unicode.IsLower(letter) {
		top += 2
	}
	width := max(base.Rect.Dx(), accent.Rect.Dx())
	g := image.NewRGBA(image.Rect(0, -accentRoom, width, glyphHeight))
	draw.Draw(g, base.Rect.Add(image.Pt((width-base.Rect.Dx())/2, 0)), base, image.Point{}, draw.Over)
	draw.Draw(g, accent.Rect.Add(image.Pt((width-accent.Rect.Dx()+1)/2, top)), accent, image.Point{}, draw.Over)
	return g
}

var outlineFont = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(goregular.TTF) })

// outlineGlyph sets a character that the pixel font lacks in the Go font,
// without smoothing, to match its neighbours.
func outlineGlyph(r rune) *image.RGBA {
	outlines, err := outlineFont()
	if err != nil {
		return nil
	}
	face, err := opentype.NewFace(outlines, &opentype.FaceOptions{Size: 10, DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		return nil
	}
	place, mask, from, advance, _ := face.Glyph(fixed.P(0, capHeight), r)
	if mask == nil {
		return nil
	}
	g := image.NewRGBA(image.Rect(0, -accentRoom, max(advance.Round()-1, place.Max.X, 1), glyphHeight+1))
	for y := range place.Dy() {
		for x := range place.Dx() {
			if _, _, _, alpha := mask.At(from.X+x, from.Y+y).RGBA(); alpha > 0x5800 {
				g.Set(place.Min.X+x, place.Min.Y+y, color.White)
			}
		}
	}
	return g
}
