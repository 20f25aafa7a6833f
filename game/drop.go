package game

import "io/fs"

// A Drop is a file or folder that was dropped on the window.
type Drop struct {
	fs.DirEntry
	In fs.FS // holds it under its Name
}

// Dropped lists what has just been dropped on the window.
func (f *Frame) Dropped() []Drop { return f.shell.dropped }

// listDrop looks at the files off the frame, as they may be on any disk.
func (s *Shell) listDrop(files fs.FS) {
	s.ownWork.Go(func() {
		entries, _ := fs.ReadDir(files, ".") // what cannot be listed was not dropped
		var drops []Drop
		for _, entry := range entries {
			drops = append(drops, Drop{entry, files})
		}
		s.listed <- drops
	})
}
