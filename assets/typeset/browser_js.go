package typeset

import (
	"errors"
	"fmt"
	"image"
	"math"
	"syscall/js"
	"unicode"

	"github.com/go-text/typesetting/language"
)

// A Font stands for all of the browser's, which a page can draw with and cannot read.
type Font struct{}

// ParseFont refuses, since font files come only with mods, which stay on the desktop.
func ParseFont([]byte) (*Font, error) { return nil, errors.New("a browser cannot use a mod's font") }

func (*Font) has(r rune) bool { return unicode.IsGraphic(r) }

// System is the browser's fonts.
type System struct{ font *Font }

// NewSystem gives the browser's fonts, which need no list.
func NewSystem(string) *System { return &System{&Font{}} }

// NextSearch is always nil, as the browser searches for itself.
func (*System) NextSearch() func() { return nil }

func (s *System) fontFor(r rune) (*Font, Coverage) {
	if !s.font.has(r) {
		return nil, Missing
	}
	return s.font, Drawn
}

// A glyphID is a whole run, which the browser shapes and draws in one piece.
type glyphID struct {
	text      string
	fromRight bool
}

// A shaper measures and draws runs on a canvas of its own.
type shaper struct {
	language language.Language
	pen      js.Value // undefined until it is needed
	drawn    map[outline]*image.RGBA
}

func newShaper(l language.Language) shaper {
	return shaper{language: l, drawn: map[outline]*image.RGBA{}}
}

const (
	em = emSize * Detail
	// The canvas is wider than any screen's line, with a margin for what overhangs a run.
	canvasWidth, canvasHeight, canvasMargin = 2048, 2 * em, em / 2
)

// measure also sets the pen's direction.
func (s *shaper) measure(id glyphID) int {
	if s.pen.IsUndefined() {
		canvas := js.Global().Get("document").Call("createElement", "canvas")
		canvas.Set("width", canvasWidth)
		canvas.Set("height", canvasHeight)
		canvas.Set("lang", string(s.language))
		s.pen = canvas.Call("getContext", "2d", map[string]any{"willReadFrequently": true})
		s.pen.Set("font", fmt.Sprintf("%dpx sans-serif", em))
		s.pen.Set("fillStyle", "white")
		s.pen.Set("textAlign", "left")
	}
	direction := "ltr"
	if id.fromRight {
		direction = "rtl"
	}
	s.pen.Set("direction", direction)
	return int(math.Ceil(s.pen.Call("measureText", id.text).Get("width").Float()))
}

// shape gives the first cluster all the ink, and each an even share of the width.
func (s *shaper) shape(runes []rune, run []cluster) []shapedGlyph {
	id := glyphID{string(runes[run[0].first:run[len(run)-1].last]), run[0].level.reversed()}
	width, glyphs := s.measure(id), make([]shapedGlyph, len(run))
	for i, c := range run {
		glyphs[i] = shapedGlyph{firstRune: c.first, advance: width*(i+1)/len(run) - width*i/len(run)}
	}
	glyphs[0].id = id
	return glyphs
}

func (s *shaper) rasterise(o outline) *image.RGBA {
	if o.id.text == "" {
		return nil
	}
	width := min((s.measure(o.id)+2*canvasMargin)/Detail*Detail, canvasWidth)
	s.pen.Call("clearRect", 0, 0, canvasWidth, canvasHeight)
	s.pen.Call("fillText", o.id.text, canvasMargin+o.at.X, canvasMargin+o.at.Y+CapHeight*Detail)
	picture := image.NewRGBA(image.Rect(0, 0, width, canvasHeight).Sub(image.Pt(canvasMargin, canvasMargin)))
	js.CopyBytesToGo(picture.Pix, s.pen.Call("getImageData", 0, 0, width, canvasHeight).Get("data"))
	for i := 0; i < len(picture.Pix); i += 4 {
		// Text has one colour, so an emoji keeps its features as shades.
		ink := uint8(int(picture.Pix[i+1]) * int(picture.Pix[i+3]) / 255)
		copy(picture.Pix[i:], []uint8{ink, ink, ink, ink})
	}
	darken(picture)
	return picture
}
