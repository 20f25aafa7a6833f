package saves

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
)

// The folder holds resume secrets and device tokens, so it is the user's alone.
const (
	folderMode = 0o700
	fileMode   = 0o600
)

const draftSuffix = ".tmp"

func backupPath(path string, age int) string { return path + ".bak" + strconv.Itoa(age) }

// write replaces the file at path in one step, making its folder if need be.
// What was there becomes the newest backup; a damaged file is moved aside, and
// one from a newer release is refused.
func (f format) write(path string, value any) error {
	file, err := f.encode(value)
	if err != nil {
		return err
	}
	if len(file) > maxFileSize {
		return overLimit(path, maxFileSize)
	}
	old, state := readFile(path)
	if state == nil {
		_, state = f.unwrap(path, old)
	}
	if state != nil && !broken(state) && !errors.Is(state, Missing) {
		return state
	}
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

// keepDamaged moves a damaged file to a free name, for someone to repair.
func keepDamaged(path string) error {
	for n := 1; ; n++ {
		if aside := path + ".damaged" + strconv.Itoa(n); !exists(aside) {
			return renameFile(path, aside)
		}
	}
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

// syncFolder makes a folder's entries outlast a power cut. Windows and some
// file systems cannot sync a folder, so failing is no error.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}

// remove deletes the file at path, if there is one, and its backups.
func (f format) remove(path string) error {
	for age := f.backups; age >= 0; age-- {
		name := path
		if age > 0 {
			name = backupPath(path, age)
		}
		if err := removeFile(name); err != nil {
			return err
		}
	}
	return nil
}
