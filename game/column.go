package game

import (
	"image"
	"slices"
)

const (
	rowHeight   = 17
	rowGap      = 2
	scrollWidth = 6
)

// A Column stacks rows from the top of a cream ground, and scrolls when they overflow.
type Column struct {
	f        *Frame
	area     image.Rectangle
	y        int
	disabled bool
}

// Column lays out the rows that fill declares inside r. The name keeps its
// scroll position apart from other columns'; give each page its own.
func (f *Frame) Column(name string, r image.Rectangle, fill func(c *Column)) {
	reg := f.layer.focus.region(name)
	if reg.view.Size() != r.Size() {
		reg.settling = settleTicks
	}
	reg.view, reg.used = r, true
	reg.scrollBy(f.Scrolled(r))
	area := r
	if reg.height > r.Dy() {
		var bar image.Rectangle
		bar, area = CutRight(r, scrollWidth)
		f.scrollBar(bar, reg)
	}
	top := r.Min.Y - reg.scroll
	c := &reg.column
	*c = Column{f: f, area: area, y: top}
	outer := f.region
	f.region = reg
	f.Clip(r, func() { fill(c) })
	f.region = outer
	if !f.shell.unsettled || reg.height == 0 {
		reg.height = max(c.y-top-rowGap, 0)
	}
}

func (fc *focus) region(name string) *region {
	if i := slices.IndexFunc(fc.regions, func(r *region) bool { return r.name == name }); i >= 0 {
		return fc.regions[i]
	}
	fc.regions = append(fc.regions, &region{name: name})
	return fc.regions[len(fc.regions)-1]
}

func (f *Frame) scrollBar(bar image.Rectangle, reg *region) {
	bar, _ = CutRight(bar, 3)
	f.Fill(bar, Ink3.Alpha(90))
	length := max(bar.Dy()*bar.Dy()/reg.height, 8)
	f.Fill(Rect(bar.Min.X, bar.Min.Y+(bar.Dy()-length)*reg.scroll/(reg.height-bar.Dy()), bar.Dx(), length), Ink3)
}

// Width is the width of a row.
func (c *Column) Width() int { return c.area.Dx() }

// Row takes a row of some height, for the scene to draw in.
func (c *Column) Row(height int) image.Rectangle {
	r := Rect(c.area.Min.X, c.y, c.area.Dx(), height)
	c.y += height + rowGap
	return r
}

// Space leaves a gap.
func (c *Column) Space(height int) { c.y += height }

// Heading adds a title with a rule after it.
func (c *Column) Heading(text string) {
	r := c.Row(LineHeight + 1)
	c.f.TextIn(r, AlignLeft, Gold1, text)
	_, rule := CutLeft(r, c.f.Width(text)+5)
	c.f.Fill(Rect(rule.Min.X, r.Min.Y+6, rule.Dx(), 1), Gold1.Alpha(90))
}

// Text adds a wrapped paragraph.
func (c *Column) Text(text string) { c.Coloured(Ink1, text) }

// Note adds a quieter paragraph.
func (c *Column) Note(text string) { c.Coloured(Ink2, text) }

// Warn adds a paragraph about a problem.
func (c *Column) Warn(text string) { c.Coloured(Flame1, text) }

// Coloured adds a paragraph in a colour. Empty text adds nothing.
func (c *Column) Coloured(colour Colour, text string) {
	if text != "" {
		c.Row(c.f.Paragraph(c.area.Min.X+1, c.y+accentRoom, c.area.Dx()-2, colour, text))
	}
}

// If greys out the next control unless enabled is true.
func (c *Column) If(enabled bool) *Column {
	c.disabled = !enabled
	return c
}

func (c *Column) takeEnabled() bool {
	enabled := !c.disabled
	c.disabled = false
	return enabled
}
