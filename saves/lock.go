package saves

import (
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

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
