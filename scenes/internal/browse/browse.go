// Package browse lets the player choose a file, by pad as well as by mouse or
// keyboard, or by dropping it on the window.
package browse

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"linklings/game"
)

// maxRows bounds what one folder shows, as every row is laid out on each tick.
const maxRows = 400

// A File is one that the player chose.
type File struct {
	Name string // without its folder
	Path string // empty for a file that was dropped
	Open func() (fs.File, error)
}

type entry struct {
	name   string
	folder bool
}

type browser struct {
	extension string
	home      string
	then      func(*game.Frame, File)

	dir     string
	entries []entry
	err     error
}

// New makes a dialog that shows the files with an extension, and calls then,
// after closing, with the one chosen. It starts in exports, the game's own
// folder of shared files, if there is such a file there.
func New(title, extension, exports string, then func(*game.Frame, File)) game.Scene {
	b := &browser{extension: extension, then: then}
	b.home, _ = os.UserHomeDir() // without one, its buttons lead nowhere and say so
	downloads := filepath.Join(b.home, "Downloads")
	for _, dir := range []string{exports, downloads, b.home} {
		if b.enter(dir); b.err == nil && (dir != exports || len(b.entries) > 0) {
			break
		}
	}
	return game.Dialog(title, func(f *game.Frame, c *game.Column) {
		if file, ok := Dropped(f, ""); ok {
			b.choose(f, file)
			return
		}
		switch c.Buttons(f.T("browse.exports"), f.T("browse.downloads"), f.T("browse.home"), f.T("browse.type")) {
		case 0:
			b.enter(exports)
		case 1:
			b.enter(downloads)
		case 2:
			b.enter(b.home)
		case 3:
			b.askPath(f)
		}
		b.list(f, c)
	})
}

// Dropped returns the first file with an extension that was dropped on the
// window this tick.
func Dropped(f *game.Frame, extension string) (File, bool) {
	files := f.Dropped()
	if files == nil || f.Covered() {
		return File{}, false
	}
	entries, _ := fs.ReadDir(files, ".") // what cannot be listed was not dropped
	for _, e := range entries {
		if !e.IsDir() && hasExtension(e.Name(), extension) {
			return File{Name: e.Name(), Open: func() (fs.File, error) { return files.Open(e.Name()) }}, true
		}
	}
	return File{}, false
}

func hasExtension(name, extension string) bool {
	return strings.HasSuffix(strings.ToLower(name), extension)
}

func onDisk(path string) File {
	return File{filepath.Base(path), path, func() (fs.File, error) { return os.Open(path) }}
}

func (b *browser) enter(dir string) {
	var found []os.DirEntry
	found, b.err = os.ReadDir(dir)
	b.dir, b.entries = dir, nil
	for _, e := range found {
		folder := e.IsDir()
		if e.Type()&fs.ModeSymlink != 0 {
			target, err := os.Stat(filepath.Join(dir, e.Name()))
			folder = err == nil && target.IsDir()
		}
		if !strings.HasPrefix(e.Name(), ".") && (folder || hasExtension(e.Name(), b.extension)) {
			b.entries = append(b.entries, entry{e.Name(), folder})
		}
	}
	slices.SortStableFunc(b.entries, func(x, y entry) int {
		switch {
		case x.folder == y.folder:
			return strings.Compare(strings.ToLower(x.name), strings.ToLower(y.name))
		case x.folder: // the files are what the player came for
			return 1
		}
		return -1
	})
}

func (b *browser) list(f *game.Frame, c *game.Column) {
	c.Space(2)
	c.Heading(filepath.Base(b.dir))
	if parent := filepath.Dir(b.dir); parent != b.dir && c.Link(f.T("browse.up"), "↑") {
		b.enter(parent)
	}
	for _, e := range b.entries[:min(len(b.entries), maxRows)] {
		switch {
		case e.folder && c.Link(e.name, f.T("browse.folder")):
			b.enter(filepath.Join(b.dir, e.name))
			return
		case !e.folder && c.Link(e.name, ""):
			b.choose(f, onDisk(filepath.Join(b.dir, e.name)))
			return
		}
	}
	switch {
	case b.err != nil && !os.IsNotExist(b.err):
		c.Warn(f.T("browse.closed"))
	case len(b.entries) > maxRows:
		c.Note(f.T("browse.more", "count", strconv.Itoa(len(b.entries)-maxRows)))
	case len(b.entries) == 0 || b.entries[0].folder:
		c.Note(f.T("browse.none", "extension", b.extension))
	}
	c.Note(f.T("browse.drop"))
}

func (b *browser) choose(f *game.Frame, file File) {
	f.Pop()
	b.then(f, file)
}

func (b *browser) askPath(f *game.Frame) {
	missing := f.T("browse.missing")
	f.Push(game.NewEntry(game.Entry{
		Title: f.T("browse.path"), Max: 1024,
		Check: func(text string) string {
			if _, err := os.Stat(b.resolve(text)); err != nil {
				return missing
			}
			return ""
		},
		Done: func(f *game.Frame, text string) {
			path := b.resolve(text)
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				b.enter(path)
				return
			}
			b.choose(f, onDisk(path))
		},
	}))
}

// resolve reads a path as people paste it: in quotes, or starting with ~.
func (b *browser) resolve(text string) string {
	path := strings.Trim(text, `"'`)
	if rest, ok := strings.CutPrefix(path, "~"); ok {
		return filepath.Join(b.home, rest)
	}
	if !filepath.IsAbs(path) {
		return filepath.Join(b.dir, path)
	}
	return filepath.Clean(path)
}

// Exported makes a dialog that tells where a file was written.
func Exported(path string) game.Scene {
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
