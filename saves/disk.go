//go:build !js

package saves

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"

	"linklings/saves/busy"
)

func readFile(path string) ([]byte, error) {
	var file *os.File
	err := busy.Retry(func() (err error) {
		file, err = os.Open(path)
		return err
	})
	if err != nil {
		return nil, readError(path, err)
	}
	defer file.Close()
	return readBounded(path, file)
}

// listFolder returns the names in a folder, sorted; none if it is not there.
func listFolder(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err = readError(dir, err); err != nil && !errors.Is(err, Missing) {
		return nil, err
	}
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, nil
}

// locked runs change while no other goroutine or process runs one for path.
// Use it around a read followed by a write.
func locked(path string, change func() error) error {
	lock, err := newLock(path)
	if err != nil {
		return err
	}
	if err := lock.Lock(); err != nil {
		return writeError(path, err)
	}
	defer lock.Close()
	return change()
}

// replace puts file in the place of old, which was read from path with the error state.
func (f format) replace(path string, file, old []byte, state error) error {
	// The draft comes first, so that a full disk changes nothing.
	draft, err := writeDraft(path, file)
	if err != nil {
		return writeError(path, err)
	}
	defer os.Remove(draft)
	switch {
	case broken(state):
		err = keepDamaged(path)
	case state == nil && f.backups > 0:
		err = f.backUp(path, old)
	}
	if err == nil {
		err = commit(draft, path)
	}
	return writeError(path, err)
}

// backUp makes old the newest backup of path. It copies, where a rename would
// leave a moment with no file at path.
func (f format) backUp(path string, old []byte) error {
	draft, err := writeDraft(path, old)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	// Age only as far as the first gap, which a killed write may have left.
	gap := 1
	for gap < f.backups && exists(backupPath(path, gap)) {
		gap++
	}
	for age := gap; age > 1; age-- {
		if err := renameFile(backupPath(path, age-1), backupPath(path, age)); err != nil {
			return err
		}
	}
	return renameFile(draft, backupPath(path, 1))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// replaceFile puts data at path in one step.
func replaceFile(path string, data []byte) error {
	draft, err := writeDraft(path, data)
	if err != nil {
		return writeError(path, err)
	}
	defer os.Remove(draft)
	return writeError(path, commit(draft, path))
}

// writeDraft writes data, synced, to a new file beside path.
func writeDraft(path string, data []byte) (string, error) {
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return "", err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*"+draftSuffix)
	if err != nil {
		return "", err
	}
	if _, err = draft.Write(data); err == nil {
		err = draft.Sync()
	}
	if err = errors.Join(err, draft.Close()); err != nil {
		_ = os.Remove(draft.Name()) // the write's error is the one to report
		return "", err
	}
	return draft.Name(), nil
}

func commit(draft, path string) error {
	if err := renameFile(draft, path); err != nil {
		return err
	}
	syncFolder(filepath.Dir(path))
	return nil
}

func (s *Store) export(name, extension string, data []byte) (string, error) {
	stem := filepath.Join(s.ExportDir(), name)
	path := stem + extension
	for n := 2; exists(path); n++ {
		path = stem + "-" + strconv.Itoa(n) + extension
	}
	return path, replaceFile(path, data)
}
