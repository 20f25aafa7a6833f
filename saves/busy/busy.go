// Package busy waits for a file that someone else has open.
//
// Windows refuses to replace or delete a file while anyone has it open, and to
// open one that is being replaced. Our readers take no lock, and virus scanners
// open every new file, but each holds it only for a moment.
package busy

import (
	"errors"
	"runtime"
	"syscall"
	"time"
)

// Retry repeats an operation for as long as its file seems to be busy.
func Retry(operation func() error) error { return retryWhile(isBusy, operation) }

func isBusy(err error) bool {
	const accessDenied, sharingViolation = syscall.Errno(5), syscall.Errno(32)
	return runtime.GOOS == "windows" && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation))
}

func retryWhile(passing func(error) bool, operation func() error) error {
	const limit, pause = 2 * time.Second, 5 * time.Millisecond
	for start := time.Now(); ; time.Sleep(pause) {
		err := operation()
		if !passing(err) || time.Since(start) > limit {
			return err
		}
	}
}
