package typeset

import (
	"image"
	"image/draw"
	"strconv"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	letterGap  = 1
	spaceWidth = 2
)

// A pixelFont is the pictures called font.CHARACTER and accent.CODE.
type pixelFont struct {
	picture func(name string) (*image.RGBA, bool)
	ascii   [utf8.RuneSelf]letter
	others  map[rune]letter
}

// A letter is what the pixel font has for a character.
type letter struct {
	picture *image.RGBA // nil if it has none, or the character takes no room
	advance int
	// simple is set if the character needs no other font, shaping or reordering.
	simple bool
}

func newPixelFont(picture func(string) (*image.RGBA, bool)) pixelFont {
	return pixelFont{picture: picture, others: map[rune]letter{}}
}

func pixelGlyph(picture *image.RGBA, x int) Glyph {
	return Glyph{Picture: picture, Place: picture.Rect.Add(image.Pt(x, 0))}
}

func (p *pixelFont) letter(r rune) letter {
	if r < utf8.RuneSelf && p.ascii[r].simple {
		return p.ascii[r]
	}
	return p.findLetter(r)
}

func (p *pixelFont) findLetter(r rune) letter {
	if l, ok := p.others[r]; ok {
		return l
	}
	l := letter{simple: isUnseen(r)}
	if unicode.IsSpace(r) {
		l.picture = image.NewRGBA(image.Rect(0, 0, spaceWidth, 0))
	} else if !isUnseen(r) {
		l.picture = p.compose(string(r))
	}
	if l.picture != nil {
		l.advance, l.simple = l.picture.Rect.Max.X+letterGap, !isRightToLeft(r)
	}
	if r < utf8.RuneSelf {
		p.ascii[r] = l
	}
	return remember(p.others, r, l)
}

// isUnseen reports a code that has no shape of its own.
func isUnseen(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

func (p *pixelFont) hasAll(text string) bool {
	for _, r := range text {
		if !p.letter(r).simple {
			return false
		}
	}
	return true
}

// fitting is [Setter.Fitting], if it meets only simple letters.
func (p *pixelFont) fitting(text string, width int) (n int, simple bool) {
	for i, r := range text {
		letter := p.letter(r)
		if !letter.simple {
			return 0, false
		}
		width -= letter.advance
		if width < -letterGap {
			return i, true
		}
	}
	return len(text), true
}

func (p *pixelFont) accent(mark rune) *image.RGBA {
	picture, _ := p.picture("accent." + strconv.FormatInt(int64(mark), 16))
	return picture
}

// compose draws one character and any marks on it, or returns nil.
func (p *pixelFont) compose(text string) *image.RGBA {
	if picture, ok := p.picture("font." + text); ok {
		return picture
	}
	const mostMarks = 2
	parts := []rune(norm.NFD.String(text))
	if len(parts) > 1+mostMarks {
		return nil
	}
	base, marks := parts[0], parts[1:]
	if len(marks) > 0 && marks[0] == horn { // which joins its letter, so those are drawn whole
		base, marks = []rune(norm.NFC.String(string(parts[:2])))[0], marks[1:]
	}
	if len(marks) > 0 && !isBelow(marks[len(marks)-1]) { // marks above come last
		base = undotted(base)
	}
	picture, _ := p.picture("font." + string(base))
	gap := 1
	for _, mark := range marks {
		accent := p.accent(mark)
		if picture == nil || accent == nil {
			return nil
		}
		picture = accented(picture, accent, mark, gap)
		if !isBelow(mark) {
			gap = 0 // a second accent must still fit between the lines
		}
	}
	return picture
}

const (
	horn   = '\u031b'
	ogonek = '\u0328'
)

func isBelow(mark rune) bool {
	const attachedBelow, below = 202, 220 // Unicode's combining classes
	class := norm.NFD.PropertiesString(string(mark)).CCC()
	return class == attachedBelow || class == below
}

func undotted(r rune) rune {
	switch r {
	case 'i', 'і':
		return 'ı'
	case 'j', 'ј':
		return 'ȷ'
	}
	return r
}

func accented(base, accent *image.RGBA, mark rune, gap int) *image.RGBA {
	width := max(base.Rect.Dx(), accent.Rect.Dx())
	gap = min(gap, max(AccentRoom-accent.Rect.Dy(), 0))
	at := image.Pt((width-accent.Rect.Dx()+1)/2, inkTop(base)-gap-accent.Rect.Dy())
	if isBelow(mark) {
		at.Y = CapHeight
	}
	if mark == ogonek {
		at.X = width - accent.Rect.Dx()
	}
	basePlace, accentPlace := base.Rect.Add(image.Pt((width-base.Rect.Dx())/2, 0)), accent.Rect.Add(at)
	picture := image.NewRGBA(basePlace.Union(accentPlace))
	draw.Draw(picture, basePlace, base, base.Rect.Min, draw.Over)
	draw.Draw(picture, accentPlace, accent, accent.Rect.Min, draw.Over)
	return picture
}

// inkTop gives the first row that is not clear.
func inkTop(picture *image.RGBA) int {
	for i := 3; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] != 0 {
			return picture.Rect.Min.Y + i/picture.Stride
		}
	}
	return 0
}
