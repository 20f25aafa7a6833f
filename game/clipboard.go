package game

// Copy puts text on the clipboard, and tells the player so.
func (f *Frame) Copy(text string) {
	f.Toast(f.T("shell.copied"))
	f.useClipboard(func(c Clipboard) (string, error) { return text, c.Write(text) }, func(*Frame, string) {})
}

// Paste calls then with the text on the clipboard, or tells the player that there is none.
func (f *Frame) Paste(then func(f *Frame, text string)) { f.useClipboard(Clipboard.Read, then) }

// useClipboard works off the frame, as the system's clipboard may be another program.
func (f *Frame) useClipboard(use func(Clipboard) (string, error), then func(*Frame, string)) {
	s := f.shell
	s.ownWork.Add(1)
	f.Tasks().Go(func() func(*Frame) {
		defer s.ownWork.Done()
		text, err := use(s.config.Clipboard)
		return func(f *Frame) {
			if err != nil {
				s.toasts = nil // takes back "Copied."
				f.Toast(f.T("shell.no_clipboard"))
				return
			}
			then(f, text)
		}
	})
}
