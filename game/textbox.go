package game

import "image"

// A TextBox is the browser's own field, laid over the picture. Only such a field
// gets a phone's keyboard, an input method, and the clipboard on plain HTTP.
type TextBox struct {
	Place image.Rectangle // in window pixels; empty if no box is shown
	Title string
	Text  string
	Kind  TextBoxKind
	// Pending is set while what was typed is still being checked, so Text lags behind it.
	Pending bool
}

// A TextBoxKind is what a [TextBox] is for.
type TextBoxKind uint8

// The kinds.
const (
	LineBox TextBoxKind = iota
	SecretBox
	PasteBox // takes many lines, and is accepted by pasting
	CopyBox  // cannot be changed, and is accepted by copying
)

// A BoxEdit is what the player has done in the [TextBox] since the last tick.
type BoxEdit struct {
	Changed, Accepted, Cancelled bool
	Text                         string // if Changed
}

// boxDialog shows a text box over a line of help and two buttons. It keeps to
// the top of a handheld, clear of the keyboard.
func (f *Frame) boxDialog(box TextBox, ink Colour, help string) (accepted, cancelled bool) {
	const gap = 4
	boxHeight, width := f.RowHeight()+2, min(dialogWidth, f.shell.drawing.view.room.Dx()-16)
	if box.Kind == PasteBox || box.Kind == CopyBox {
		boxHeight *= 2
	}
	height := boxHeight + gap + f.Height(help, width-2*dialogPadding) + gap + f.RowHeight()
	field, rest := CutTop(f.sheet(box.Title, width, height, f.shell.input.Handheld), boxHeight)
	f.Box("field", field)
	f.Paragraph(rest.Min.X, rest.Min.Y+gap+accentRoom, rest.Dx(), ink, help)
	buttons, _ := CutBottom(rest, f.RowHeight())
	accepted = f.Button(Cell(buttons, 2, 1, gap, 1), f.T("shell.ok"), true)
	cancelled = f.Button(Cell(buttons, 2, 1, gap, 0), f.T("shell.cancel"), true) || f.Pressed(Back)
	if f.covered {
		return false, false
	}
	edit := f.shell.input.BoxEdit
	box.Place = f.shell.drawing.view.rectToWindow(field.Inset(2))
	f.shell.drawing.box = box
	return accepted || edit.Accepted, cancelled || edit.Cancelled
}

// A byHand is a dialog in which the player pastes or copies, when the browser will not do it for the game.
type byHand struct {
	box         TextBox
	keys, touch string // the catalogue's help for each
	then        func(*Frame, string)
}

func (*byHand) Surface() Surface { return Overlay }

func (d *byHand) Run(f *Frame) {
	if edit := f.shell.input.BoxEdit; edit.Changed && !f.covered {
		d.box.Text = edit.Text
	}
	help := d.keys
	if f.ByTouch() {
		help = d.touch
	}
	accepted, cancelled := f.boxDialog(d.box, Ink2, f.T(help))
	if accepted || cancelled {
		f.Pop()
	}
	if accepted && d.box.Text != "" {
		d.then(f, d.box.Text)
	}
}
