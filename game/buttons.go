package game

import "image"

// Button draws a button and reports a press.
func (f *Frame) Button(r image.Rectangle, label string, enabled bool) bool {
	state := f.Control(r, label, enabled)
	f.TextIn(insetX(r, 3), AlignCentre, f.ButtonFace(r, state, enabled), label)
	return state.Pressed
}

// ButtonFace draws a blank button, and returns the colour to write on it in.
func (f *Frame) ButtonFace(r image.Rectangle, state Control, enabled bool) Colour {
	switch {
	case state.Focused && enabled:
		f.Box("button.on", r)
		return Gold0
	case state.Focused:
		f.Box("button.off.on", r)
		return Ink2
	case enabled:
		f.Box("button", r)
		return Snow4
	}
	f.Box("button.off", r)
	return Ink2
}

// Button adds a button as wide as the column, and reports a press.
func (c *Column) Button(label string) bool {
	return c.f.Button(c.Row(c.f.RowHeight()), label, c.takeEnabled())
}

// Buttons adds buttons side by side, on as many rows as they need, and returns
// the index of the one pressed, or -1. An empty label is left out.
func (c *Column) Buttons(labels ...string) int {
	count, widest := 0, 1
	for _, label := range labels {
		if label != "" {
			count, widest = count+1, max(widest, c.f.Width(label)+12)
		}
	}
	enabled, pressed := c.takeEnabled(), -1
	fitting := max(1, c.Width()/widest)
	rows := max(1, (count+fitting-1)/fitting)
	across := (count + rows - 1) / rows
	var row image.Rectangle
	placed := 0
	for i, label := range labels {
		if label == "" {
			continue
		}
		if placed%across == 0 {
			row = c.Row(c.f.RowHeight())
		}
		if c.f.Button(Cell(row, across, 1, rowGap, placed%across), label, enabled) {
			pressed = i
		}
		placed++
	}
	return pressed
}

// An Item is a row of a list, which the scene fills in.
type Item struct {
	Control
	Rect     image.Rectangle // inside the row's border
	Ink, Dim Colour          // to write on it in
}

// Item draws a blank list row, cream or (in focus) gold.
func (f *Frame) Item(r image.Rectangle, label string, enabled bool) Item {
	item := Item{f.Control(r, label, enabled), insetX(r.Inset(2), 3), Ink0, Ink2}
	switch {
	case !enabled:
		f.ButtonFace(r, item.Control, false)
		item.Ink = Ink2
	case item.Focused:
		f.Box("button.on", r)
		item.Ink, item.Dim = Gold0, Gold1
	default:
		f.Box("row", r)
	}
	return item
}

// Item adds a blank list row of some height. The label names it but is not drawn.
func (c *Column) Item(label string, height int) Item {
	return c.f.Item(c.Row(height), label, c.takeEnabled())
}

// Link adds a list row with a label on the left and a value on the right, and
// reports a press.
func (c *Column) Link(label, value string) bool {
	item, place := c.labelled(label, c.f.Width(value))
	c.f.TextIn(place, AlignRight, item.Dim, value)
	return item.Pressed
}

// labelled adds a row with its label, and returns room for a value on its right.
func (c *Column) labelled(label string, valueWidth int) (Item, image.Rectangle) {
	item := c.Item(label, c.f.RowHeight())
	const gap = 6
	room := max(item.Rect.Dx()/2, item.Rect.Dx()-c.f.Width(label)-gap)
	value, rest := CutRight(item.Rect, min(valueWidth, room))
	rest.Max.X -= gap
	c.f.TextIn(rest, AlignLeft, item.Ink, label)
	return item, value
}
