//go:build !js

package saves

import (
	"errors"
	"io/fs"
	"os"

	"linklings/saves/busy"
)

func renameFile(from, to string) error {
	return busy.Retry(func() error { return os.Rename(from, to) })
}

// removeFile deletes a file, if there is one.
func removeFile(path string) error {
	if err := busy.Retry(func() error { return os.Remove(path) }); !errors.Is(err, fs.ErrNotExist) {
		return writeError(path, err)
	}
	return nil
}
