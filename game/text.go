package game

import (
	"image"
	"strings"
	"unicode/utf8"
)

// LineHeight is the distance between lines of text. Capitals are 7 high.
const LineHeight = 13

// An Align places a line within a rectangle.
type Align uint8

// The alignments.
const (
	AlignLeft Align = iota
	AlignCentre
	AlignRight
)

// Text draws one line with the top of its capitals at y, and returns the x at
// which more would go. No character is a command: text is only ever text.
func (f *Frame) Text(x, y int, colour Colour, text string) int {
	return f.BigText(x, y, 1, colour, text)
}

// BigText is [Frame.Text] at a whole-number magnification.
func (f *Frame) BigText(x, y, zoom int, colour Colour, text string) int {
	f.note(y, text)
	return f.glyphs(x, y, zoom, colour, text)
}

// TextIn draws one line in the middle of r's height, ending in "…" if it is too long.
func (f *Frame) TextIn(r image.Rectangle, align Align, colour Colour, text string) {
	y := r.Min.Y + (r.Dy()-capHeight)/2
	f.note(y, text)
	skin := f.layer.skin
	if width := skin.width(text); width <= r.Dx() {
		f.glyphs(r.Min.X+(r.Dx()-width)*int(align)/2, y, 1, colour, text)
		return
	}
	text = text[:skin.fitting(text, r.Dx()-skin.width("…")-1)]
	f.glyphs(f.glyphs(r.Min.X, y, 1, colour, text), y, 1, colour, "…")
}

// Paragraph draws text wrapped to a width, and returns its height.
func (f *Frame) Paragraph(x, y, width int, colour Colour, text string) int {
	f.note(y, text)
	height := 0
	for line := ""; text != ""; height += LineHeight {
		line, text = f.layer.skin.breakLine(text, width)
		f.glyphs(x, y+height, 1, colour, line)
	}
	return height
}

// Width measures one line.
func (f *Frame) Width(text string) int { return f.layer.skin.width(text) }

// Wrap breaks text at newlines and spaces into lines no wider than width. A
// word too long for a line is split.
func (f *Frame) Wrap(text string, width int) []string { return f.AppendLines(nil, text, width) }

// AppendLines is [Frame.Wrap] into a buffer.
func (f *Frame) AppendLines(lines []string, text string, width int) []string {
	for line := ""; text != ""; lines = append(lines, line) {
		line, text = f.layer.skin.breakLine(text, width)
	}
	return lines
}

// Height measures a paragraph.
func (f *Frame) Height(text string, width int) (height int) {
	for ; text != ""; height += LineHeight {
		_, text = f.layer.skin.breakLine(text, width)
	}
	return height
}

func (f *Frame) glyphs(x, y, zoom int, colour Colour, text string) int {
	for _, r := range text {
		if g := f.layer.skin.glyph(r); g != nil {
			to := image.Rectangle{g.Rect.Min.Mul(zoom), g.Rect.Max.Mul(zoom)}.Add(image.Pt(x, y))
			f.add(quad{textureKey: textureKey{g, true}, from: g.Rect, to: to, colour: colour})
			x = to.Max.X + zoom
		}
	}
	return x
}

// note records text for [Shell.Inspect], unless it is scrolled out of sight.
func (f *Frame) note(y int, text string) {
	if y < f.clip.Max.Y && y+capHeight > f.clip.Min.Y {
		f.shell.drawing.texts = append(append(f.shell.drawing.texts, text...), textEnd...)
	}
}

func (s *Skin) width(text string) int {
	width := 0
	for _, r := range text {
		width += s.advance(r)
	}
	return max(width-1, 0)
}

func (s *Skin) breakLine(text string, width int) (line, rest string) {
	line, rest, _ = strings.Cut(text, "\n")
	n := s.fitting(line, width)
	if n == len(line) {
		return line, rest
	}
	if space := strings.LastIndexByte(line[:n+1], ' '); space > 0 {
		return text[:space], text[space+1:]
	}
	_, first := utf8.DecodeRuneInString(text)
	n = max(n, first)
	return text[:n], text[n:]
}

// fitting returns the length of the longest start of text that fits a width.
func (s *Skin) fitting(text string, width int) int {
	for i, r := range text {
		if width -= s.advance(r); width < -1 {
			return i
		}
	}
	return len(text)
}

func (s *Skin) advance(r rune) int {
	if g := s.glyph(r); g != nil {
		return g.Rect.Max.X + 1
	}
	return 0
}
