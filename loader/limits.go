package loader

import (
	"errors"

	"linklings/assets/music"
	"linklings/mods/document"
)

const (
	maxRecords  = 10_000 // of one kind
	maxChanges  = 64     // of one record, by one mod
	maxLanguage = 40     // bytes in the name of its folder
)

// overLimit is faultf for a write that passes a limit.
func (w *write) overLimit(format string, args ...any) error {
	fault := w.file.Faultf(w.at, "%s: "+format, append([]any{w.name()}, args...)...)
	fault.OverLimit = true
	return fault
}

// musicFault reports a piece that cannot be opened.
func musicFault(path string, err error) error {
	return &document.Fault{File: path, Reason: err.Error(), OverLimit: errors.Is(err, music.ErrTooLong)}
}
