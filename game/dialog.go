package game

import "image"

const (
	dialogWidth   = 288
	dialogPadding = 9
)

type dialog struct {
	title  string
	body   func(*Frame, *Column)
	height int
}

// Dialog makes an overlay: a sheet of paper as tall as its rows, which Back closes.
// The title may be empty.
func Dialog(title string, body func(f *Frame, c *Column)) Scene {
	return &dialog{title: title, body: body}
}

func (*dialog) Surface() Surface { return Overlay }

func (d *dialog) Run(f *Frame) {
	inside := f.sheet(d.title, min(dialogWidth, f.shell.drawing.view.room.Dx()-16), d.height, false)
	f.Column("dialog", inside, func(c *Column) { d.body(f, c) })
	if height := f.layer.focus.region("dialog").height; height != d.height {
		d.height, f.shell.unsettled = height, f.shell.unsettled || f.layer.age < 4
	}
	if f.Pressed(Back) {
		f.Sound("ui.back")
		f.Pop()
	}
}

// sheet dims the screen and draws paper around content of some height, with
// the title on a tab. It returns the room for the content.
func (f *Frame) sheet(title string, width, height int, atTop bool) image.Rectangle {
	const tabHeight, tabRise = 15, 10
	f.clip, f.shell.handheld.showsDialog = f.shell.drawing.view.room, true
	room := f.clip.Inset(2)
	f.Fill(f.clip, Ink0.Alpha(150))
	if title != "" {
		room.Min.Y += tabRise
	}
	paper := Centred(room, width, min(height+2*dialogPadding, room.Dy()))
	if atTop {
		paper = paper.Sub(image.Pt(0, (paper.Min.Y-room.Min.Y)*7/8))
	}
	f.Box("panel.paper", paper)
	if title != "" {
		tab := Rect(paper.Min.X+8, paper.Min.Y-tabRise, min(f.Width(title)+14, width-16), tabHeight)
		f.Box("button", tab)
		f.TextIn(insetX(tab, 6), AlignCentre, Snow4, title)
	}
	return paper.Inset(dialogPadding)
}

// Notice makes a dialog that tells the player something.
func Notice(text string) Scene {
	return Dialog("", func(f *Frame, c *Column) {
		c.Text(text)
		c.Space(3)
		if c.Button(f.T("shell.ok")) {
			f.Pop()
		}
	})
}

// Ask makes a dialog that calls then, after closing, if the player agrees.
// Agreeing is irreversible, so the focus starts on Cancel.
func Ask(question, agree string, then func(*Frame)) Scene {
	return Dialog("", func(f *Frame, c *Column) {
		c.Text(question)
		c.Space(3)
		f.Irreversible(agree)
		if pressed := c.Buttons(f.T("shell.cancel"), agree); pressed >= 0 {
			f.Pop()
			if pressed == 1 {
				then(f)
			}
		}
	})
}

// Pick makes a dialog that calls then, after closing, with the option chosen.
func Pick(title string, options []string, then func(f *Frame, index int)) Scene {
	return Dialog(title, func(f *Frame, c *Column) {
		for i, option := range options {
			if c.Button(option) {
				f.Pop()
				then(f, i)
				return
			}
		}
	})
}
