package game

import "slices"

type toast struct {
	text  string
	until int // tick
}

// Toast shows a line at the top of the screen for some seconds, over any
// scene, without taking input.
func (f *Frame) Toast(text string) {
	const most, baseTicks, ticksPerByte = 3, 120, 3
	s := f.shell
	f.DropToast(text)
	s.toasts = append(s.toasts[max(0, len(s.toasts)+1-most):], toast{text, s.ticks + baseTicks + ticksPerByte*len(text)})
}

// DropToast takes down a line that is no longer true.
func (f *Frame) DropToast(text string) {
	f.shell.toasts = slices.DeleteFunc(f.shell.toasts, func(t toast) bool { return t.text == text })
}

func (s *Shell) drawToasts(f *Frame) {
	s.toasts = slices.DeleteFunc(s.toasts, func(t toast) bool { return t.until < s.ticks })
	y := 3
	for _, t := range s.toasts {
		width := min(f.Width(t.text), dialogWidth)
		r := Rect((f.Bounds().Dx()-width)/2-9, y, width+18, f.Height(t.text, width)+9)
		f.Box("panel.night", r)
		f.Paragraph(r.Min.X+9, r.Min.Y+7, width, Snow4, t.text)
		y = r.Max.Y + 1
	}
}
