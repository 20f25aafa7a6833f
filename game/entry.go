package game

import (
	"image"
	"slices"
	"strings"
	"unicode/utf8"
)

// An Entry asks for a line of text, by keyboard or on a grid of letters.
type Entry struct {
	Title, Text string
	Max         int  // characters, not counting accents and vowel signs; 200 if 0
	Secret      bool // shown as dots
	// Check, if set, words what is wrong with a text, or returns "". The text
	// is left in place for editing.
	Check func(text string) string
	// Done is called, after the entry closes, with the trimmed text. Cancelling calls nothing.
	Done func(f *Frame, text string)
}

func (e Entry) shown(text string) string {
	if e.Secret {
		return strings.Repeat("•", min(utf8.RuneCountInString(text), 12))
	}
	return text
}

const gridColumns = 13

var letterPages = [...]string{
	"ABCDEFGHIJKLM" + "NOPQRSTUVWXYZ" + "0123456789.:-",
	"abcdefghijklm" + "nopqrstuvwxyz" + "0123456789.:-",
	"áéíóúñüçàèäöß" + "/#_@[]()!?',&" + "+=*%~\\;\"<>$^|",
}

type entryScene struct {
	Entry
	page    int
	problem string
	// unchecked is what has been typed and waits for the search for its font, and
	// accepting is set if Enter waits behind it.
	unchecked []rune
	accepting bool
	onGrid    bool // the keyboard's arrows have taken it to the grid, where Enter presses
}

// NewEntry makes the overlay for an entry.
func NewEntry(e Entry) Scene {
	if e.Max == 0 {
		e.Max = 200
	}
	return &entryScene{Entry: e}
}

func (*entryScene) Surface() Surface { return Overlay }

func (e *entryScene) Run(f *Frame) {
	if edit := f.shell.input.BoxEdit; edit.Changed && !f.covered {
		e.Text, e.unchecked = "", nil
		e.insert(edit.Text)
	}
	if !f.covered && e.readKeyboard(f) {
		return
	}
	e.filterTyped(f)
	if e.accepting && !f.covered && e.accept(f) {
		return
	}
	if f.shell.input.HasTextBox && !f.shell.input.onPad {
		e.runInBox(f)
		return
	}
	const cell = 17
	inside := f.sheet(e.Title, dialogWidth, 5*(cell+1)+2*LineHeight+4, false)
	line, rest := CutTop(inside, cell+2)
	help, rest := CutTop(rest, 2*LineHeight+2)
	e.drawLine(f, line)
	if e.problem != "" {
		f.Paragraph(help.Min.X+1, help.Min.Y+4, help.Dx(), Flame1, e.problem)
	} else if f.shell.input.onPad {
		f.TextIn(help, AlignCentre, Ink2, f.T("shell.entry.pad", "erase", f.ButtonFor(Back), "done", f.ButtonFor(Menu)))
	} else {
		f.TextIn(help, AlignCentre, Ink2, f.T("shell.entry.keys"))
	}
	commands, grid := CutBottom(rest, cell)
	grid.Max.Y -= 2
	e.letters(f, grid)
	e.commands(f, commands)
}

func (e *entryScene) runInBox(f *Frame) {
	box := TextBox{Title: e.Title, Text: e.Text, Pending: len(e.unchecked) > 0}
	if e.Secret {
		box.Kind = SecretBox
	}
	ink, help := Flame1, e.problem
	if help == "" && !f.ByTouch() {
		ink, help = Ink2, f.T("shell.entry.keys")
	} else if help == "" {
		ink, help = Ink2, f.T("shell.entry.touch")
	}
	accepted, cancelled := f.boxDialog(box, ink, help)
	if cancelled {
		f.Pop()
	} else if accepted {
		e.accept(f)
	}
}

// readKeyboard takes the keys before any action can, so that a letter bound to
// an action is only a letter. It reports that the entry has closed.
func (e *entryScene) readKeyboard(f *Frame) (closed bool) {
	in := &f.shell.input
	pressed := func(key string) bool { return slices.Contains(in.Pressed, key) }
	if slices.ContainsFunc(in.Held, IsPad) || slices.ContainsFunc(in.Pressed, IsPad) || f.ByTouch() {
		return false
	}
	enter := pressed("Enter") || pressed("NumpadEnter")
	for a, key := range [...]string{Up: "ArrowUp", Down: "ArrowDown", Left: "ArrowLeft", Right: "ArrowRight"} {
		arrow := pressed(key) || slices.Contains(in.Held, key)
		in.repeated[a] = in.repeated[a] && arrow
		e.onGrid = e.onGrid || arrow
	}
	in.pressed = [actionCount]bool{Confirm: enter && e.onGrid}
	// AltGr arrives as Control and Alt on Windows, and types a character.
	command := (slices.Contains(in.Held, "Control") || slices.Contains(in.Held, "Meta") ||
		pressed("ControlLeft") || pressed("ControlRight")) && !slices.Contains(in.Held, "Alt")
	switch {
	case pressed("Escape") || in.BackClick:
		f.Pop()
		return true
	case command && in.pressedLetter("V"):
		e.paste(f)
	case len(in.Typed) > 0:
		e.insert(string(in.Typed))
		e.onGrid, in.pressed[Confirm] = false, false
	case repeats(in.eraseHeld):
		e.erase()
	}
	return enter && !e.onGrid && e.accept(f)
}

func (e *entryScene) drawLine(f *Frame, r image.Rectangle) {
	f.Box("field", r)
	r = insetX(r, 6)
	text := e.shown(e.Text)
	x := min(r.Min.X, r.Max.X-f.Width(text)-3) // a long text shows its end
	caret := x + f.Width(text) + min(len(text), 1)
	if f.setter().FromRight(text) {
		x = max(r.Min.X+3, r.Max.X-f.Width(text))
		caret = x - 2
	}
	f.Clip(r, func() {
		f.Text(x, r.Min.Y+6, Snow4, text)
		if f.Ticks()/30%2 == 0 {
			f.Fill(Rect(caret, r.Min.Y+4, 1, 11), Gold3)
		}
	})
}

func (e *entryScene) letters(f *Frame, grid image.Rectangle) {
	for i, letter := range []rune(letterPages[e.page]) {
		r := Cell(grid, gridColumns, 3, 1, i)
		item := f.Item(r, string(letter), true)
		f.TextIn(r, AlignCentre, item.Ink, string(letter))
		if item.Pressed {
			e.insert(string(letter))
		}
	}
}

func (e *entryScene) commands(f *Frame, row image.Rectangle) {
	button := func(i int, label string) bool { return f.Button(Cell(row, 6, 1, 1, i), label, true) }
	if button(0, "A a #") || f.Pressed(NextTab) {
		e.page = (e.page + 1) % len(letterPages)
	}
	if button(1, f.T("shell.entry.space")) || f.Pressed(Sprint) {
		e.insert(" ")
	}
	back := f.Pressed(Back)
	cancel := back && e.Text == ""
	if button(2, f.T("shell.entry.erase")) || back {
		e.erase()
	}
	if button(3, f.T("shell.entry.paste")) {
		e.paste(f)
	}
	if button(4, f.T("shell.cancel")) || cancel {
		f.Pop()
	}
	if button(5, f.T("shell.ok")) || f.Pressed(Menu) {
		e.accept(f)
	}
}

func (e *entryScene) paste(f *Frame) {
	f.Paste(func(_ *Frame, text string) { e.insert(strings.TrimSpace(text)) })
}

func (e *entryScene) accept(f *Frame) bool {
	refused := e.filterTyped(f)
	e.accepting = len(e.unchecked) > 0 && !refused
	if e.accepting || refused {
		return false
	}
	text := strings.TrimSpace(strings.TrimRight(e.Text, joiners))
	if e.Check != nil {
		if e.problem = e.Check(text); e.problem != "" {
			f.Sound("ui.refuse")
			return false
		}
	}
	f.Pop()
	e.Done(f, text)
	return true
}
