package saves

import (
	"errors"
	"os"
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
	return f.replace(path, file, old, state)
}

// keepDamaged moves a damaged file to a free name, for someone to repair.
func keepDamaged(path string) error {
	for n := 1; ; n++ {
		if aside := path + ".damaged" + strconv.Itoa(n); !exists(aside) {
			return renameFile(path, aside)
		}
	}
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
