package mods

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

// editedBy makes an edit and waits until the watcher has noted one.
// It is for the test's own time limit to end the wait.
func editedBy(t *testing.T, w *Watcher, folder string, edit func() error) {
	t.Helper()
	before := w.LastEdit([]string{folder})
	if err := edit(); err != nil {
		t.Fatal(err)
	}
	for w.LastEdit([]string{folder}) == before {
		time.Sleep(time.Millisecond)
	}
}

func TestWatcherFollowsAFolderThatIsMadeLate(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "mod")
	w := NewWatcher()
	defer w.Close()
	if err := w.Watch(folder); err != nil {
		t.Fatal(err)
	}
	editedBy(t, w, folder, func() error { return os.Mkdir(folder, 0o755) })
	editedBy(t, w, folder, func() error { return os.WriteFile(filepath.Join(folder, "mod.toml"), nil, 0o600) })
	if other := w.LastEdit([]string{t.TempDir()}); other != 0 {
		t.Errorf("another folder has the edit %d", other)
	}
}

func TestWatcherPassesOverWhatEditorsLeave(t *testing.T) {
	folder := t.TempDir()
	if err := os.Mkdir(filepath.Join(folder, ".git"), 0o755); err != nil {
		t.Fatal(err)
	}
	tree, err := watchTree(folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, litter := range []string{".git/index", ".glade.toml.swp", "glade.toml~", "#glade.toml#", "linklings.tiled-session"} {
		if err := os.WriteFile(filepath.Join(folder, litter), []byte("x"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Mkdir(filepath.Join(folder, "maps"), 0o755); err != nil {
		t.Fatal(err)
	}
	edits := 0
	tree.await(nil, func() { edits++ }) // until the new folder
	if edits != 1 {
		t.Errorf("%d edits were noted", edits)
	}
}
