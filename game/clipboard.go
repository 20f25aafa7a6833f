package game

import "github.com/atotto/clipboard"

type systemClipboard struct{}

func (systemClipboard) Read() (string, error)   { return clipboard.ReadAll() }
func (systemClipboard) Write(text string) error { return clipboard.WriteAll(text) }

// A clipboardError has words in the catalogue.
type clipboardError struct{ error }

func (clipboardError) Message() (key string, args []string) { return "shell.no_clipboard", nil }

// Copy puts text on the clipboard, and tells the player whether it did.
func (f *Frame) Copy(text string) {
	if err := f.shell.config.Clipboard.Write(text); err != nil {
		f.Toast(f.Explain(clipboardError{err}))
		return
	}
	f.Toast(f.T("shell.copied"))
}

// Paste returns the text on the clipboard.
func (f *Frame) Paste() (string, error) {
	text, err := f.shell.config.Clipboard.Read()
	if err != nil {
		return "", clipboardError{err}
	}
	return text, nil
}
