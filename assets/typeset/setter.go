// Package typeset measures, wraps and lays out lines of text. A character is
// drawn from the pixel font if that has it, else from a font that a mod brings,
// else from one of the system's.
//
// Text that is all in the pixel font takes a short way, with no shaping.
package typeset

import (
	"image"
	"strings"
	"unicode/utf8"

	"github.com/go-text/typesetting/language"
)

// A line's origin is at the top of a capital. An accent reaches above that.
const (
	CapHeight  = 7
	AccentRoom = 3
)

// Detail is how many pixels of a fine glyph lie along one of the game's. At the
// game's own size, a Chinese character would be a blot.
const Detail = 2

// A Glyph is a picture whose shape is to be drawn in the text's colour.
type Glyph struct {
	Picture *image.RGBA
	Place   image.Rectangle // from the line's origin
	Fine    bool            // the picture is [Detail] times the size of Place
}

// Config is what a [Setter] draws from.
type Config struct {
	Picture func(name string) (*image.RGBA, bool)
	Fonts   []*Font // the first that has a character draws it
	System  *System // or nil to do without
	// Language is the code of the text's language, and LanguageName its name in
	// its own script, which tells whether it reads from the right.
	Language, LanguageName string
}

// A Setter remembers what it has laid out, and keeps only copies of the strings
// that it is given. It is for one goroutine, and never waits or reads the disk.
type Setter struct {
	pixels    pixelFont
	shaper    shaper
	fonts     []*Font
	system    *System
	fromRight bool
	lines     map[string]*line
	scratch   []Glyph
}

// New makes a setter.
func New(c Config) *Setter {
	return &Setter{
		pixels: newPixelFont(c.Picture), shaper: newShaper(language.NewLanguage(c.Language)), fonts: c.Fonts, system: c.System,
		fromRight: strings.ContainsFunc(c.LanguageName, isRightToLeft), lines: map[string]*line{},
	}
}

// remember stores a value. Other players' text must not grow a cache for ever.
func remember[K comparable, V any](cache map[K]V, key K, value V) V {
	const most = 4096
	if len(cache) >= most {
		clear(cache)
	}
	cache[key] = value
	return value
}

// line lays out text that is not all in the pixel font.
func (s *Setter) line(text string) *line {
	if l, ok := s.lines[text]; ok {
		return l
	}
	kept := strings.Clone(text)
	l := s.layOut(kept)
	if l.waiting {
		return l
	}
	return remember(s.lines, kept, l)
}

// Glyphs lays out one line, and gives the x at which more would go. The slice
// is good until the next call.
func (s *Setter) Glyphs(text string) (glyphs []Glyph, advance int) {
	s.scratch = s.scratch[:0]
	for _, r := range text {
		letter := s.pixels.letter(r)
		if !letter.simple {
			l := s.line(text)
			return s.glyphsOf(l), l.advance
		}
		if letter.picture != nil {
			s.scratch = append(s.scratch, pixelGlyph(letter.picture, advance))
			advance += letter.advance
		}
	}
	return s.scratch, advance
}

// glyphsOf draws a line's outlines when it is first shown, as many are only measured.
func (s *Setter) glyphsOf(l *line) []Glyph {
	for _, o := range l.outlines {
		if glyph, inked := s.shaper.draw(o); inked {
			l.glyphs = append(l.glyphs, glyph)
		}
	}
	l.outlines = nil
	return l.glyphs
}

// Width measures one line.
func (s *Setter) Width(text string) int {
	advance := 0
	for _, r := range text {
		letter := s.pixels.letter(r)
		if !letter.simple {
			advance = s.line(text).advance
			break
		}
		advance += letter.advance
	}
	return max(advance-letterGap, 0)
}

// FromRight reports whether a line reads from right to left.
func (s *Setter) FromRight(text string) bool {
	return !s.pixels.hasAll(text) && s.line(text).fromRight
}

// Fitting returns the length of the longest start of text that fits a width.
func (s *Setter) Fitting(text string, width int) int {
	if n, simple := s.pixels.fitting(text, width); simple {
		return n
	}
	return s.longestStart(text, width, func(cluster) bool { return true })
}

// BreakLine takes from text a line no wider than width. It breaks at a newline,
// at a space or, in scripts without spaces, wherever Unicode allows. A word too
// long for a line is split.
func (s *Setter) BreakLine(text string, width int) (line, rest string) {
	line, rest, _ = strings.Cut(text, "\n")
	n, simple := s.pixels.fitting(line, width)
	if !simple {
		n = s.Fitting(line, width)
	}
	if n == len(line) {
		return line, rest
	}
	if space := strings.LastIndexByte(line[:n+1], ' '); space > 0 && (simple || space == n) {
		return text[:space], text[space+1:]
	}
	if simple {
		_, first := utf8.DecodeRuneInString(text)
		n = max(n, first)
	} else if words := s.longestStart(line, width, func(c cluster) bool { return c.mayBreak }); words > 0 {
		return strings.TrimSuffix(text[:words], " "), text[words:]
	} else {
		n = max(n, s.line(window(line)).clusters[0].end)
	}
	if n == len(line) {
		return line, rest
	}
	return text[:n], text[n:]
}

// window is more of a text than any line shows, so that the work of wrapping
// grows no faster than the text.
func window(text string) string {
	end := min(len(text), 1024)
	for back := 1; back < utf8.UTFMax && end < len(text) && !utf8.RuneStart(text[end]); back++ {
		end--
	}
	return text[:end]
}

// longestStart gives the length of the longest start of text that fits a width
// and ends with a cluster that will do, or 0.
func (s *Setter) longestStart(text string, width int, willDo func(cluster) bool) int {
	clusters := s.line(window(text)).clusters
	count, used := 0, 0
	for count < len(clusters) && used+clusters[count].advance <= (width+letterGap)*Detail {
		used += clusters[count].advance
		count++
	}
	for ; count > 0; count-- {
		// Alone, the start may be wider: a joined letter has another shape at the end of a word.
		if last := clusters[count-1]; willDo(last) && s.Width(text[:last.end]) <= width {
			return last.end
		}
	}
	return 0
}

// Coverage is whether a character can be drawn.
type Coverage uint8

// The answers of [Setter.Covers].
const (
	Drawn   Coverage = iota
	Waiting          // for the search of the system's fonts
	Missing
)

// Covers tells whether a character can be drawn. One that takes no room can.
func (s *Setter) Covers(r rune) Coverage {
	if isUnseen(r) || s.pixels.letter(r).picture != nil || s.pixels.accent(r) != nil {
		return Drawn
	}
	_, coverage := s.fontFor(r)
	return coverage
}

func (s *Setter) fontFor(r rune) (*Font, Coverage) {
	if f := firstWith(s.fonts, r); f != nil {
		return f, Drawn
	}
	if s.system == nil {
		return nil, Missing
	}
	return s.system.fontFor(r)
}
