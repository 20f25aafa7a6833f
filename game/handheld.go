package game

import (
	"image"
	"slices"
)

// A handheld is what the shell draws around a scene for a finger: a bar with
// Back and the hinted actions and, under an upright stage, a deck with a large
// copy of each control.
type handheld struct {
	shortcuts []shortcut // as last drawn

	// What the top scene has done on this tick.
	hints       []hint
	asksBack    bool
	asksClick   bool
	showsDialog bool
}

// A shortcut is a button on the bar, which presses an action, or on the deck,
// which points at a control.
type shortcut struct {
	rect   image.Rectangle
	onBar  bool
	action Action
	target image.Point
}

type hint struct {
	action Action
	does   string
}

// A caption is what the deck shows of a control besides its label.
type caption struct{ icon, note string }

// Caption gives the control just declared a picture and a note, either of which
// may be empty, for its large copy under the stage of an upright phone.
func (f *Frame) Caption(icon, note string) {
	if controls := f.layer.focus.controls; !f.shell.drawing.view.deck.Empty() {
		controls[len(controls)-1].caption = caption{f.layer.skin.keep(icon), f.layer.skin.keep(note)}
	}
}

func (h *handheld) begin() { *h = handheld{shortcuts: h.shortcuts, hints: h.hints[:0]} }

func (h *handheld) shortcutAt(p image.Point) (shortcut, bool) {
	for _, s := range h.shortcuts {
		if p.In(s.rect.Inset(-shortcutGap / 2)) {
			return s, true
		}
	}
	return shortcut{}, false
}

const shortcutGap = 6

// drawSurround comes before the scenes, as their dialogs lie over it.
func (s *Shell) drawSurround(f *Frame) {
	v := s.drawing.view
	if v.bar.Empty() {
		return
	}
	f.clip = v.canvas
	f.Fill(v.canvas, Ink0)
	if v.deck.Empty() {
		return
	}
	f.Fill(v.room, Ink1)
	f.Fill(Rect(v.room.Min.X, -2, v.room.Dx(), StageHeight+4), Ink0)
	if !v.wings.Strip.Empty() {
		return
	}
	above, _ := CutTop(v.room, -v.room.Min.Y)
	for _, name := range [...]string{"logo", "logo.small"} {
		size := f.Picture(name).Rect.Size()
		if place := Centred(above, size.X, size.Y); place.Inset(-4).In(above) {
			f.Draw(name, place.Min.X, place.Min.Y)
			break
		}
	}
}

func (s *Shell) drawShortcuts(f *Frame) {
	h, v := &s.handheld, s.drawing.view
	if s.unsettled {
		return
	}
	h.shortcuts = h.shortcuts[:0]
	if v.bar.Empty() {
		return
	}
	f.clip = v.canvas
	h.drawBar(f, v.bar.Inset(4))
	if !v.deck.Empty() && !h.showsDialog {
		h.drawDeck(f, v.deck.Inset(shortcutGap).Add(image.Pt(0, 1)))
	}
}

func (h *handheld) drawBar(f *Frame, bar image.Rectangle) {
	const sideHeight = 56
	count := len(h.hints) + 1
	for i := range count {
		r := Cell(bar, count, 1, shortcutGap, i)
		if bar.Dy() > bar.Dx() {
			r = Rect(bar.Min.X, bar.Max.Y-sideHeight-i*(sideHeight+shortcutGap), bar.Dx(), sideHeight)
		}
		button := hint{Back, f.T("shell.touch.back")}
		if i > 0 {
			button = h.hints[i-1]
		} else if !h.asksBack {
			drawWords(f, r.Inset(3), Ink1, button.does)
			continue
		}
		touched := f.shell.input.finger.gesture == tapping && f.shell.input.finger.from.In(r)
		drawWords(f, r.Inset(3), f.ButtonFace(r, Control{Focused: touched}, true), button.does)
		h.shortcuts = append(h.shortcuts, shortcut{rect: r, onBar: true, action: button.action})
	}
}

// drawDeck keeps side by side the controls that are so on the stage.
func (h *handheld) drawDeck(f *Frame, deck image.Rectangle) {
	const mostHeight = 120
	fc := &f.layer.focus
	rows := 0
	for rest := fc.controls; len(firstRow(&rest)) > 0; {
		rows++
	}
	if rows == 0 {
		if h.asksClick {
			f.Fill(deck, Ink0.Alpha(90))
			drawWords(f, deck, Ink3, f.T("shell.touch.go_on"))
		}
		return
	}
	deck = Centred(deck, deck.Dx(), min(deck.Dy(), rows*mostHeight))
	rest := fc.controls
	for y := range rows {
		row := firstRow(&rest)
		for x, c := range row {
			r := Cell(Cell(deck, 1, rows, shortcutGap, y), len(row), 1, shortcutGap, x)
			drawCopy(f, r, c, c.controlID == fc.current.controlID)
			h.shortcuts = append(h.shortcuts, shortcut{rect: r, target: middle(c.seen)})
		}
	}
}

// firstRow takes from some controls the first that share a row. One with no label is only a rest for the focus.
func firstRow(controls *[]control) []control {
	start := slices.IndexFunc(*controls, func(c control) bool { return c.label != "" })
	if start < 0 {
		return nil
	}
	rest, length := (*controls)[start:], 1
	for length < len(rest) && rest[length].label != "" && rest[length].rect.Min.Y == rest[0].rect.Min.Y {
		length++
	}
	*controls = rest[length:]
	return rest[:length]
}

func drawCopy(f *Frame, r image.Rectangle, c control, focused bool) {
	const smallIcon, gap, tall = 16, 5, 70
	ink := f.ButtonFace(r, Control{Focused: focused}, c.enabled)
	r = insetX(r.Inset(2), gap)
	var icon *image.RGBA
	var size image.Point
	zoom := 1
	if c.icon != "" {
		icon = f.Picture(c.icon)
		if icon.Rect.Dy() <= smallIcon {
			zoom = 2
		}
		size = icon.Rect.Size().Mul(zoom)
	}
	var picture, words, note image.Rectangle
	if r.Dy() >= tall { // one above the other
		noteHeight := f.Height(c.note, r.Dx())
		picture, words = CutTop(Centred(r, r.Dx(), size.Y+2*LineHeight+noteHeight), size.Y)
		note, words = CutBottom(words, noteHeight)
	} else {
		picture, words = CutLeft(r, size.X)
		note, words = CutRight(words, max(f.Width(c.note), size.X))
	}
	if icon != nil {
		picture = Centred(picture, size.X, size.Y)
		f.Clip(r, func() { f.DrawImage(icon, picture.Min.X, picture.Min.Y, Look{Zoom: zoom}) })
	}
	drawWords(f, words, ink, c.label)
	drawLines(f, note, ink, c.note)
}

// drawWords centres a text, at twice its size where there is room.
func drawWords(f *Frame, r image.Rectangle, ink Colour, text string) {
	if width := 2 * f.Width(text); width <= r.Dx() && r.Dy() >= 2*capHeight {
		place := Centred(r, width, 2*capHeight)
		f.BigText(place.Min.X, place.Min.Y, 2, ink, text)
		return
	}
	drawLines(f, r, ink, text)
}

func drawLines(f *Frame, r image.Rectangle, ink Colour, text string) {
	r = Centred(r, r.Dx(), f.Height(text, r.Dx()))
	for text != "" {
		var place image.Rectangle
		var line string
		place, r = CutTop(r, LineHeight)
		line, text = f.setter().BreakLine(text, r.Dx())
		f.TextIn(place, AlignCentre, ink, line)
	}
}
