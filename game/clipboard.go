package game

// Copy puts text on the clipboard, and tells the player so.
func (f *Frame) Copy(text string) {
	f.Toast(f.T("shell.copied"))
	f.useClipboard(func(c Clipboard) (string, error) { return text, c.Write(text) }, &byHand{
		box:  TextBox{Kind: CopyBox, Title: f.T("shell.box.copy"), Text: text},
		keys: "shell.box.copy_keys", touch: "shell.box.copy_touch", then: func(*Frame, string) {},
	})
}

// Paste calls then with the text on the clipboard, or tells the player that there is none.
func (f *Frame) Paste(then func(f *Frame, text string)) {
	f.useClipboard(Clipboard.Read, &byHand{
		box:  TextBox{Kind: PasteBox, Title: f.T("shell.entry.paste")},
		keys: "shell.box.paste_keys", touch: "shell.box.paste_touch", then: then,
	})
}

// useClipboard works off the frame, as the system's clipboard may be another program.
// Where a browser refuses it, the player is shown the dialog.
func (f *Frame) useClipboard(use func(Clipboard) (string, error), dialog *byHand) {
	s := f.shell
	s.ownWork.Add(1)
	f.Tasks().Go(func() func(*Frame) {
		defer s.ownWork.Done()
		text, err := use(s.config.Clipboard)
		return func(f *Frame) {
			if err == nil {
				dialog.then(f, text)
				return
			}
			s.toasts = nil // takes back "Copied."
			if s.input.HasTextBox {
				f.Push(dialog)
			} else {
				f.Toast(f.T("shell.no_clipboard"))
			}
		}
	})
}
