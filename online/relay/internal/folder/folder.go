// Package folder names the files that a relay keeps, and keeps two programs from changing them at once.
package folder

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// The files.
const (
	Database    = "relay.db"
	SigningKey  = "relay.key"
	Certificate = "relay.pem" // with its key
	Carts       = "carts"     // a folder
)

// errInUse means that a relay is running on the folder.
var errInUse = errors.New("another relay is already running on this data folder")

// Lock makes the folder if it is missing, and holds it until the lock is closed.
func Lock(dir string) (io.Closer, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("making the relay's data folder: %w", err)
	}
	lock := flock.New(filepath.Join(dir, "relay.lock"))
	locked, err := lock.TryLock()
	if !locked {
		return nil, fmt.Errorf("%s: %w", dir, cmp.Or(err, errInUse))
	}
	return lock, nil
}
