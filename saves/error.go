package saves

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"syscall"
)

// Fault says why a file could not be used. errors.Is matches it against an
// error from this package.
type Fault string

// The faults, each worded to follow a file's name.
const (
	Missing    Fault = "does not exist"
	Damaged    Fault = "is damaged"
	Newer      Fault = "was written by a newer release of Linklings; update the game to open it"
	WrongKind  Fault = "is a Linklings file of another kind"
	TooLarge   Fault = "is too large"
	InUse      Fault = "is open in another copy of the game"
	NoRoom     Fault = "has no empty slot"
	DiskFull   Fault = "could not be written: the disk is full"
	Unreadable Fault = "could not be read"
	Unwritable Fault = "could not be written"
)

func (f Fault) Error() string { return string(f) }

// Error is a fault in one file.
type Error struct {
	Fault Fault
	Path  string
	Cause error // may be nil
}

func (e *Error) Error() string {
	if e.Cause == nil || e.Fault == Missing || e.Fault == DiskFull {
		return fmt.Sprintf("%s %s", e.Path, e.Fault)
	}
	return fmt.Sprintf("%s %s: %s", e.Path, e.Fault, e.reason())
}

// Is matches the error's Fault.
func (e *Error) Is(target error) bool { return target == e.Fault }

func (e *Error) Unwrap() error { return e.Cause }

// Message returns the catalogue entry that words the error for a player.
func (e *Error) Message() (key string, args []string) {
	args = []string{"file", filepath.Base(e.Path), "reason", e.reason()}
	switch e.Fault {
	case Missing:
		return "saves.missing", args
	case Damaged:
		return "saves.damaged", args
	case Newer:
		return "saves.newer", args
	case WrongKind:
		return "saves.wrong_kind", args
	case TooLarge:
		return "saves.too_large", args
	case InUse:
		return "saves.in_use", args
	case NoRoom:
		return "saves.no_room", args
	case DiskFull:
		return "saves.disk_full", args
	case Unreadable:
		return "saves.unreadable", args
	default:
		return "saves.unwritable", args
	}
}

// reason is the cause without the path that the system's errors repeat.
func (e *Error) reason() string {
	if cause, ok := errors.AsType[*fs.PathError](e.Cause); ok {
		return cause.Err.Error()
	}
	if e.Cause == nil {
		return ""
	}
	return e.Cause.Error()
}

// readError classifies the system's error in reading path; nil stays nil.
func readError(path string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return &Error{Missing, path, err}
	default:
		return &Error{Unreadable, path, err}
	}
}

// writeError classifies the system's error in writing path; nil stays nil.
func writeError(path string, err error) error {
	const windowsDiskFull = syscall.Errno(112) // ERROR_DISK_FULL
	switch {
	case err == nil:
		return nil
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT),
		runtime.GOOS == "windows" && errors.Is(err, windowsDiskFull):
		return &Error{DiskFull, path, err}
	default:
		return &Error{Unwritable, path, err}
	}
}
