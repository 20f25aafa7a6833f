package saves

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"syscall"
	"time"
)

// Windows refuses to replace or delete a file while anyone has it open, and to
// open one that is being replaced. Readers here take no lock, and virus
// scanners open every new file, but each holds it only for a moment.
const (
	busyLimit = 2 * time.Second
	busyPause = 5 * time.Millisecond

	windowsAccessDenied     = syscall.Errno(5)
	windowsSharingViolation = syscall.Errno(32)
)

// whenFree repeats an operation for as long as its file seems to be busy.
func whenFree(operation func() error) error {
	for start := time.Now(); ; time.Sleep(busyPause) {
		err := operation()
		busy := runtime.GOOS == "windows" && (errors.Is(err, windowsAccessDenied) || errors.Is(err, windowsSharingViolation))
		if !busy || time.Since(start) > busyLimit {
			return err
		}
	}
}

func renameFile(from, to string) error { return whenFree(func() error { return os.Rename(from, to) }) }

// removeFile deletes a file, if there is one.
func removeFile(path string) error {
	if err := whenFree(func() error { return os.Remove(path) }); !errors.Is(err, fs.ErrNotExist) {
		return writeError(path, err)
	}
	return nil
}
