//go:build !js

package mods

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// lookAgain is the pause between looks at a folder that may not be there, and so cannot be watched.
const lookAgain = time.Second / 2

// A Watcher notices edits in the folders of linked mods. It numbers them from
// 1, in one row for all folders.
type Watcher struct {
	mu       sync.Mutex
	lastEdit map[string]int // by folder
	lastLink int
	edits    int

	closed  chan struct{}
	running sync.WaitGroup
}

// NewWatcher makes a watcher, which costs nothing until it is given a folder.
func NewWatcher() *Watcher {
	return &Watcher{lastEdit: map[string]int{}, closed: make(chan struct{})}
}

// Watch notices every edit in a folder from now until Close. The folder may
// come and go. After an error it goes on trying.
func (w *Watcher) Watch(folder string) error {
	w.mu.Lock()
	_, watched := w.lastEdit[folder]
	if !watched {
		w.lastEdit[folder] = 0
	}
	w.mu.Unlock()
	if watched {
		return nil
	}
	tree, err := watchTree(folder)
	w.running.Go(func() { w.follow(folder, tree) })
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// WatchLinks counts it as an edit whenever a mod is linked into a data folder from now until Close.
func (w *Watcher) WatchLinks(dataDir string) {
	library := Library{Dir: dataDir}
	known := library.links()
	w.running.Go(func() {
		for {
			select {
			case <-w.closed:
				return
			case <-time.After(lookAgain):
			}
			links := library.links()
			if slices.ContainsFunc(links, func(link linkFile) bool { return !slices.Contains(known, link) }) {
				w.noteLink()
			}
			known = links
		}
	})
}

// A linkFile differs from another if it was written again.
type linkFile struct {
	name    string
	written int64
}

func (l Library) links() (links []linkFile) {
	entries, _ := readFolder(l.ModsFolder()) // the next load says what is wrong with it
	for _, entry := range entries {
		if !strings.EqualFold(filepath.Ext(entry.Name()), linkExtension) {
			continue
		}
		if info, err := entry.Info(); err == nil {
			links = append(links, linkFile{entry.Name(), info.ModTime().UnixNano()})
		}
	}
	return links
}

// LastEdit gives the number of the latest new link, or edit in any of some folders, or 0.
func (w *Watcher) LastEdit(folders []string) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	number := w.lastLink
	for _, folder := range folders {
		number = max(number, w.lastEdit[folder])
	}
	return number
}

// Close stops all watching. No call of Watch may be under way.
func (w *Watcher) Close() {
	close(w.closed)
	w.running.Wait()
}

func (w *Watcher) noteEdit(folder string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.edits++
	w.lastEdit[folder] = w.edits
}

func (w *Watcher) noteLink() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.edits++
	w.lastLink = w.edits
}

// follow watches afresh whenever folders are made, moved or removed, since
// systems differ in what becomes of their watches. What happens in the gap is
// not lost, as an edit is noted after it.
func (w *Watcher) follow(folder string, tree *watchedTree) {
	for {
		wasThere := tree != nil
		if wasThere {
			tree.await(w.closed, func() { w.noteEdit(folder) })
		}
		pause := lookAgain
		if wasThere {
			pause = 0
		}
		select {
		case <-w.closed:
			return
		case <-time.After(pause):
		}
		tree, _ = watchTree(folder) // the next load says what is wrong with it
		if wasThere || tree != nil {
			w.noteEdit(folder)
		}
	}
}

// A watchedTree is a folder with those that it held when the watching began.
// Folders are watched and not files, because many editors save by renaming a
// new file over the old.
type watchedTree struct {
	system  *fsnotify.Watcher
	folders map[string]bool
}

func watchTree(root string) (*watchedTree, error) {
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return nil, err
	}
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	tree, entries := &watchedTree{system, map[string]bool{}}, 0
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		entries++
		switch {
		case path == root: // which may be a zip
		case err != nil || !entry.IsDir():
			return nil
		case isLitter(entry.Name()):
			return fs.SkipDir
		case entries > maxEntries:
			return fs.SkipAll
		}
		tree.folders[path] = true
		err = system.Add(path)
		if path != root && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission)) {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		system.Close()
		return nil, err
	}
	return tree, nil
}

// await reports edits until the tree has other folders, or events were lost.
func (t *watchedTree) await(closed <-chan struct{}, edited func()) {
	defer t.system.Close()
	for {
		select {
		case <-closed:
			return
		case <-t.system.Errors: //nolint:errcheck // whatever was lost, the tree is read again
			return
		case event := <-t.system.Events:
			watched := t.folders[event.Name]
			if event.Op == fsnotify.Chmod || !watched && isNoEdit(filepath.Base(event.Name)) {
				continue
			}
			edited()
			if watched && event.Op != fsnotify.Write || event.Has(fsnotify.Create) && isFolder(event.Name) {
				return
			}
		}
	}
}

// isNoEdit also covers what editors write unasked: Emacs's drafts, and Tiled's session.
func isNoEdit(name string) bool {
	return isLitter(name) || strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") || strings.Contains(name, ".tiled-session")
}

func isFolder(path string) bool {
	info, err := fs.Stat(Split(path))
	return err == nil && info.IsDir()
}
