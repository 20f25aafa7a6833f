// Package browse lets the player choose a file, by pad as well as by mouse or
// keyboard, or by dropping it on the window.
package browse

import (
	"io"
	"io/fs"
	"strings"

	"linklings/game"
	"linklings/saves"
)

// A File is one that the player chose.
type File struct {
	Name string // without its folder
	Path string // empty for a file that was dropped
	Open func() (fs.File, error)
}

// Read opens the file for use to read.
func (file File) Read(use func(io.Reader) error) error {
	source, err := file.Open()
	if err != nil {
		return &saves.Error{Fault: saves.Unreadable, Path: file.Name, Cause: err}
	}
	defer source.Close()
	return use(source)
}

// Dropped returns the first file with an extension that was dropped on the
// window this tick.
func Dropped(f *game.Frame, extension string) (File, bool) {
	for _, drop := range f.Dropped() {
		if !f.Covered() && !drop.IsDir() && hasExtension(drop.Name(), extension) {
			return File{Name: drop.Name(), Open: func() (fs.File, error) { return drop.In.Open(drop.Name()) }}, true
		}
	}
	return File{}, false
}

func hasExtension(name, extension string) bool {
	return strings.HasSuffix(strings.ToLower(name), extension)
}
