package game

import (
	"image"

	"linklings/assets/typeset"
)

// LineHeight is the distance between lines of text. Capitals are 7 high.
const LineHeight = 13

const (
	capHeight  = typeset.CapHeight
	accentRoom = typeset.AccentRoom
)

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
	setter := f.setter()
	if width := setter.Width(text); width <= r.Dx() {
		f.glyphs(r.Min.X+(r.Dx()-width)*int(align)/2, y, 1, colour, text)
		return
	}
	start, end := text[:setter.Fitting(text, r.Dx()-setter.Width("…")-1)], "…"
	if setter.FromRight(start) {
		start, end = end, start
	}
	f.glyphs(f.glyphs(r.Min.X, y, 1, colour, start), y, 1, colour, end)
}

// Paragraph draws text wrapped to a width, and returns its height.
func (f *Frame) Paragraph(x, y, width int, colour Colour, text string) int {
	f.note(y, text)
	height := 0
	for line := ""; text != ""; height += LineHeight {
		line, text = f.setter().BreakLine(text, width)
		indent := 0
		if f.setter().FromRight(line) {
			indent = width - f.Width(line)
		}
		f.glyphs(x+indent, y+height, 1, colour, line)
	}
	return height
}

// Width measures one line.
func (f *Frame) Width(text string) int { return f.setter().Width(text) }

// Wrap breaks text into lines no wider than width, as [typeset.Setter.BreakLine] does.
func (f *Frame) Wrap(text string, width int) []string { return f.AppendLines(nil, text, width) }

// AppendLines is [Frame.Wrap] into a buffer.
func (f *Frame) AppendLines(lines []string, text string, width int) []string {
	for line := ""; text != ""; lines = append(lines, line) {
		line, text = f.setter().BreakLine(text, width)
	}
	return lines
}

// Height measures a paragraph.
func (f *Frame) Height(text string, width int) (height int) {
	for ; text != ""; height += LineHeight {
		_, text = f.setter().BreakLine(text, width)
	}
	return height
}

func (f *Frame) glyphs(x, y, zoom int, colour Colour, text string) int {
	glyphs, advance := f.setter().Glyphs(text)
	for _, g := range glyphs {
		to := image.Rectangle{g.Place.Min.Mul(zoom), g.Place.Max.Mul(zoom)}.Add(image.Pt(x, y))
		f.add(quad{textureKey: textureKey{g.Picture, true}, from: g.Picture.Rect, to: to, colour: colour, fine: g.Fine})
	}
	return x + advance*zoom
}

// note records text for [Shell.Inspect], unless it is scrolled out of sight.
func (f *Frame) note(y int, text string) {
	if y < f.clip.Max.Y && y+capHeight > f.clip.Min.Y {
		f.shell.drawing.texts = append(append(f.shell.drawing.texts, text...), textEnd...)
	}
}

// setter lays out text in the scene's skin and the player's language.
func (f *Frame) setter() *typeset.Setter {
	s := f.layer.skin
	s.useLanguage(f.shell.settings.Language)
	if s.setter == nil {
		s.setter = typeset.New(typeset.Config{
			Picture: s.content.Picture, Fonts: s.content.Fonts(), System: f.shell.fonts,
			Language: s.language, LanguageName: s.content.Text("language.name"),
		})
	}
	return s.setter
}

// searchFonts looks, off the frame, for the characters that are waiting for a font.
func (s *Shell) searchFonts() {
	if search := s.fonts.NextSearch(); search != nil {
		s.ownWork.Go(search)
	}
}
