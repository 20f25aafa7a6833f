//go:build !js

package mods

import (
	"errors"
	"io/fs"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// A Watcher notices edits in the folders of linked mods. It numbers them from
// 1, in one row for all folders.
type Watcher struct {
	mu       sync.Mutex
	lastEdit map[string]int // by folder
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

// LastEdit gives the number of the latest edit in any of some folders, or 0.
func (w *Watcher) LastEdit(folders []string) (number int) {
	w.mu.Lock()
	defer w.mu.Unlock()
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

// follow watches afresh whenever folders are made, moved or removed, since
// systems differ in what becomes of their watches. What happens in the gap is
// not lost, as an edit is noted after it.
func (w *Watcher) follow(folder string, tree *watchedTree) {
	const retry = time.Second / 2
	for {
		wasThere := tree != nil
		if wasThere {
			tree.await(w.closed, func() { w.noteEdit(folder) })
		}
		pause := retry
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
		case <-t.system.Errors:
			return
		case event := <-t.system.Events:
			watched := t.folders[event.Name]
			if event.Op == fsnotify.Chmod || !watched && isLitter(filepath.Base(event.Name)) {
				continue
			}
			edited()
			if watched && event.Op != fsnotify.Write || event.Has(fsnotify.Create) && isFolder(event.Name) {
				return
			}
		}
	}
}

func isFolder(path string) bool {
	info, err := fs.Stat(Split(path))
	return err == nil && info.IsDir()
}
