package handbook

import (
	"image"

	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/describe"
)

const (
	wideSheet   = 400 // from here, an entry's name stands beside its text
	nameWidth   = 112
	padding     = 4
	panelColour = game.Cream3
)

// A sheet lays out a chapter.
type sheet struct {
	f    *game.Frame
	c    *game.Column
	view image.Rectangle
}

func (s sheet) heading(key string) {
	s.c.Space(3)
	s.c.Heading(s.f.T(key))
}

func (s sheet) note(key string) { s.c.Note(s.f.T(key)) }

// entry adds a paragraph on a panel, and returns the line for its name.
func (s sheet) entry(text string) (name image.Rectangle) {
	width, above := s.c.Width()-2*padding, game.LineHeight
	if s.c.Width() >= wideSheet {
		width, above = width-nameWidth, 0
	}
	panel := s.c.Row(above + max(s.f.Height(text, width), game.LineHeight) + padding)
	name = game.Rect(panel.Min.X+padding, panel.Min.Y+2, s.c.Width()-2*padding, game.LineHeight)
	if above == 0 {
		name.Max.X = name.Min.X + nameWidth - padding
	}
	if panel.Overlaps(s.view) {
		rounded(s.f, panel, panelColour)
		s.f.Paragraph(panel.Max.X-padding-width, name.Min.Y+above+3, width, game.Ink1, text)
	}
	return name
}

func (s sheet) named(name, text string) { s.f.TextIn(s.entry(text), game.AlignLeft, game.Sea1, name) }

// topic adds an entry whose name and text lie under one key.
func (s sheet) topic(key string) {
	s.named(s.f.T(s.f.Join(key, ".name")), s.f.T(s.f.Join(key, ".text")))
}

// worded words a description of the book's rules, once for each name.
func (b *book) worded(f *game.Frame, name string, description func() battle.Description) string {
	return f.Worded(f.Join("handbook ", name, " ", b.ruleset, " ", b.rules.Fingerprint()), func() string { return describe.Text(f, description()) })
}

func rounded(f *game.Frame, r image.Rectangle, colour game.Colour) {
	f.Fill(game.Rect(r.Min.X+1, r.Min.Y, r.Dx()-2, r.Dy()), colour)
	f.Fill(game.Rect(r.Min.X, r.Min.Y+1, r.Dx(), r.Dy()-2), colour)
}
