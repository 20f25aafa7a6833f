//go:build !js

package browse

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"linklings/game"
	"linklings/scenes/internal/errand"
)

// maxRows bounds what one folder shows, as every row is laid out on each tick.
const maxRows = 400

type entry struct {
	name   string
	folder bool
}

// A listing is what a folder holds that is of use.
type listing struct {
	dir     string
	entries []entry
	err     error
}

type browser struct {
	extension string
	home      string
	then      func(*game.Frame, File)
	listing
}

// New makes a dialog that shows the files with an extension, and calls then,
// after closing, with the one chosen. It starts in exports, the game's own
// folder of shared files, if there is such a file there.
func New(title, extension, exports string, then func(*game.Frame, File)) game.Scene {
	b := &browser{extension: extension, then: then}
	b.home, _ = os.UserHomeDir() // without one, its buttons lead nowhere and say so
	downloads := filepath.Join(b.home, "Downloads")
	return game.Dialog(title, func(f *game.Frame, c *game.Column) {
		if b.dir == "" {
			b.dir = exports
			b.enter(f, exports, downloads, b.home)
		}
		if file, ok := Dropped(f, ""); ok {
			b.choose(f, file)
			return
		}
		switch c.Buttons(f.T("browse.exports"), f.T("browse.downloads"), f.T("browse.home"), f.T("browse.type")) {
		case 0:
			b.enter(f, exports)
		case 1:
			b.enter(f, downloads)
		case 2:
			b.enter(f, b.home)
		case 3:
			b.askPath(f, "")
		}
		b.list(f, c)
	})
}

func onDisk(path string) File {
	return File{filepath.Base(path), path, func() (fs.File, error) { return os.Open(path) }}
}

// enter shows the first of some folders that holds anything of use, or else the last.
func (b *browser) enter(f *game.Frame, dirs ...string) {
	var found listing
	errand.Run(f, func() error {
		for _, dir := range dirs {
			if found = readFolder(dir, b.extension); len(found.entries) > 0 {
				break
			}
		}
		return nil
	}, func(*game.Frame) { b.listing = found })
}

func readFolder(dir, extension string) listing {
	found, err := os.ReadDir(dir)
	var entries []entry
	for _, e := range found {
		folder := e.IsDir()
		if e.Type()&fs.ModeSymlink != 0 {
			target, err := os.Stat(filepath.Join(dir, e.Name()))
			folder = err == nil && target.IsDir()
		}
		if !strings.HasPrefix(e.Name(), ".") && (folder || hasExtension(e.Name(), extension)) {
			entries = append(entries, entry{e.Name(), folder})
		}
	}
	slices.SortStableFunc(entries, func(x, y entry) int {
		switch {
		case x.folder == y.folder:
			return strings.Compare(strings.ToLower(x.name), strings.ToLower(y.name))
		case x.folder: // the files are what the player came for
			return 1
		}
		return -1
	})
	return listing{dir, entries, err}
}

func (b *browser) list(f *game.Frame, c *game.Column) {
	c.Space(2)
	c.Heading(filepath.Base(b.dir))
	if parent := filepath.Dir(b.dir); parent != b.dir && c.Link(f.T("browse.up"), "↑") {
		b.enter(f, parent)
	}
	for _, e := range b.entries[:min(len(b.entries), maxRows)] {
		if !e.folder {
			f.Irreversible(e.name) // it may replace what is installed
		}
		switch {
		case e.folder && c.Link(e.name, f.T("browse.folder")):
			b.enter(f, filepath.Join(b.dir, e.name))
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

func (b *browser) askPath(f *game.Frame, text string) {
	f.Push(game.NewEntry(game.Entry{Title: f.T("browse.path"), Text: text, Max: 1024, Done: b.follow}))
}

func (b *browser) follow(f *game.Frame, text string) {
	path := b.resolve(text)
	var info fs.FileInfo
	errand.Run(f, func() error {
		info, _ = os.Stat(path) // whatever the cause, the player tries another
		return nil
	}, func(f *game.Frame) {
		switch {
		case info == nil:
			f.Toast(f.T("browse.missing"))
			b.askPath(f, text)
		case info.IsDir():
			b.enter(f, path)
		default:
			b.choose(f, onDisk(path))
		}
	})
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
