package store

import (
	"errors"
	"fmt"
)

// Snapshot copies the database at path, as it is at one moment, to a new file.
// A relay may be writing to it meanwhile. Its format is left as it is.
func Snapshot(path, to string) error {
	db, err := connect(path, "mode=rw&_pragma=busy_timeout(10000)")
	if err != nil {
		return err
	}
	_, err = db.Exec("VACUUM INTO ?", to)
	return errors.Join(err, db.Close())
}

// CheckSnapshot says why Open could not use a snapshot, if it could not.
func CheckSnapshot(path string) error {
	db, err := connect(path, "mode=ro&immutable=1")
	if err != nil {
		return err
	}
	defer db.Close()
	var verdict string
	if err := db.QueryRow("PRAGMA quick_check(1)").Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return fmt.Errorf("it is damaged: %s", verdict)
	}
	format, err := formatOf(db, steps())
	if err == nil && format == 0 {
		return errors.New("it is not a relay's")
	}
	return err
}
