package game

import (
	"image"
	"slices"
)

// Toggle adds an on and off switch, and reports a change.
func (c *Column) Toggle(label string, on *bool) bool {
	const width, height = 19, 11
	item, place := c.labelled(label, width)
	if item.Pressed {
		*on = !*on
	}
	picture := "toggle.off"
	if *on {
		picture = "toggle.on"
	}
	c.f.Draw(picture, place.Min.X, Centred(place, width, height).Min.Y)
	return item.Pressed
}

// Choice adds a row that steps through options with left and right, and
// reports a change.
func (c *Column) Choice(label string, options []string, index *int) bool {
	if len(options) == 0 {
		return false
	}
	*index = max(0, min(*index, len(options)-1))
	widest := 0
	for _, option := range options {
		widest = max(widest, c.f.Width(option))
	}
	before := *index
	*index = (*index + c.stepper(label, options[*index], widest) + len(options)) % len(options)
	return *index != before
}

// Choose is [Column.Choice] over values that a function words.
func Choose[T comparable](c *Column, label string, value *T, word func(T) string, options ...T) bool {
	words := make([]string, len(options))
	for i, option := range options {
		words[i] = word(option)
	}
	index := max(0, slices.Index(options, *value))
	changed := c.Choice(label, words, &index)
	*value = options[index]
	return changed
}

// Number adds a row that steps through numbers from low to high, round and
// round, and reports a change. A finger can also slide along it.
func (c *Column) Number(label string, value *int, low, high, step int) bool {
	before, enabled := *value, !c.disabled
	switch way := c.stepper(label, c.f.Digits(*value), c.f.Width(c.f.Digits(high))+4); {
	case way > 0 && *value >= high:
		*value = low
	case way < 0 && *value <= low:
		*value = high
	case way != 0:
		*value = max(low, min(*value+way*step, high))
	}
	if enabled && high > low && c.f.ByTouch() {
		c.slider(value, low, high, step)
	}
	return *value != before
}

// slider draws a track along the foot of the last row, and follows a finger that slides on that row.
func (c *Column) slider(value *int, low, high, step int) {
	const margin = 12 // leaves room to slide past either end
	f, finger := c.f, &c.f.shell.input.finger
	row := f.layer.focus.controls[len(f.layer.focus.controls)-1]
	track := Rect(row.rect.Min.X+margin, row.rect.Max.Y-5, row.rect.Dx()-2*margin, 2)
	if track.Empty() {
		return
	}
	if !f.covered && finger.gesture == sliding && finger.from.In(row.seen) {
		along := (finger.at.X - track.Min.X) * (high - low)
		*value = max(low, min(low+(along+step*track.Dx()/2)/(step*track.Dx())*step, high))
	}
	knob := track.Min.X + track.Dx()*(max(low, min(*value, high))-low)/(high-low)
	f.Fill(track, Ink3.Alpha(90))
	f.Fill(image.Rect(track.Min.X, track.Min.Y, knob, track.Max.Y), Sea2)
	f.Fill(Rect(knob-2, track.Min.Y-1, 4, 4), Sea1)
}

// stepper draws a value between arrows, and returns the way that the player stepped it.
func (c *Column) stepper(label, value string, width int) int {
	const arrowWidth, arrowHeight = 4, 7
	f, enabled, clicked := c.f, !c.disabled, c.f.shell.input.Clicked
	arrow, margin := 10, 0
	if f.shell.input.Handheld {
		arrow, margin = 26, 10
	}
	item, place := c.labelled(label, width+2*arrow)
	left, middle := CutLeft(place, arrow)
	right, middle := CutRight(middle, arrow)
	f.TextIn(middle, AlignCentre, item.Ink, value)
	y := Centred(place, arrowWidth, arrowHeight).Min.Y
	f.DrawWith("arrow", left.Min.X+margin, y, Look{Flip: true, Cover: item.Dim})
	f.DrawWith("arrow", right.Max.X-margin-arrowWidth, y, Look{Cover: item.Dim})
	switch {
	case item.Pressed && clicked && f.shell.input.pointer.In(left.Inset(-4)):
		return -1
	case item.Pressed:
		return 1
	case item.Focused && enabled && f.Repeated(Left):
		f.Sound("ui.move")
		return -1
	case item.Focused && enabled && f.Repeated(Right):
		f.Sound("ui.move")
		return 1
	}
	return 0
}

// An edit is text accepted in an entry, on its way back to the field that opened it.
type edit struct {
	field controlID
	text  string
}

// Field adds a row of text. Pressing it opens the entry, whose Title, Text and
// Done are filled in here. It reports that the player accepted a text.
func (c *Column) Field(label string, text *string, entry Entry) bool {
	f, fc := c.f, &c.f.layer.focus
	shown := entry.shown(*text)
	if shown == "" {
		shown = "…"
	}
	pressed := c.Link(label, shown)
	id := fc.controls[len(fc.controls)-1].controlID
	if pressed {
		entry.Title, entry.Text = label, *text
		entry.Done = func(_ *Frame, text string) { fc.edited = &edit{id, text} }
		f.Push(NewEntry(entry))
	}
	if fc.edited == nil || fc.edited.field != id {
		return false
	}
	*text, fc.edited = fc.edited.text, nil
	return true
}
