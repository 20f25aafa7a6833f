package saves

import (
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

func newLock(path string) (*flock.Flock, error) {
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return nil, writeError(path, err)
	}
	return flock.New(path+".lock", flock.SetPermissions(fileMode)), nil
}

// takeLock locks path without waiting. It fails with InUse if another holds it.
func takeLock(path string) (*flock.Flock, error) {
	lock, err := newLock(path)
	if err != nil {
		return nil, err
	}
	if taken, err := lock.TryLock(); err != nil {
		return nil, writeError(path, err)
	} else if !taken {
		return nil, &Error{Fault: InUse, Path: path}
	}
	return lock, nil
}
