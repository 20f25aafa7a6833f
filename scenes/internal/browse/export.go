//go:build !js

package browse

import (
	"path/filepath"

	"linklings/game"
	"linklings/scenes/internal/errand"
)

// Export has write make a file, off the frame, and tells the player where it is.
func Export(f *game.Frame, write func() (path string, err error)) {
	var path string
	errand.Run(f, func() (err error) {
		path, err = write()
		return err
	}, func(f *game.Frame) { f.Push(exported(path)) })
}

// exported makes a dialog that tells where a file was written.
func exported(path string) game.Scene {
	return game.Dialog("", func(f *game.Frame, c *game.Column) {
		c.Text(f.T("browse.exported", "file", filepath.Base(path)))
		c.Note(filepath.Dir(path))
		c.Space(3)
		switch c.Buttons(f.T("shell.ok"), f.T("browse.copy")) {
		case 0:
			f.Pop()
		case 1:
			f.Copy(path)
		}
	})
}
