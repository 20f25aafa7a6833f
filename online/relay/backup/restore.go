package backup

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"linklings/online/relay/internal/folder"
	"linklings/online/relay/internal/store"
)

// Restore makes the relay in dir, which must not be running, what it was at a
// backup. Nothing changes until all of the backup has been read and checked.
// What it replaces is moved to a folder, whose path it gives; "" if nothing was.
func Restore(dir, from string) (replaced string, err error) {
	archive, err := open(from)
	if err != nil {
		return "", err
	}
	defer archive.Close()
	lock, err := folder.Lock(dir)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	unpacked, err := os.MkdirTemp(dir, "restoring-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(unpacked)
	for _, f := range archive.File {
		if err := unpack(f, filepath.Join(unpacked, f.Name)); err != nil {
			return "", fmt.Errorf("unpacking %s from %s: %w", f.Name, from, err)
		}
	}
	if err := store.CheckSnapshot(filepath.Join(unpacked, folder.Database)); err != nil {
		return "", fmt.Errorf("the database in %s: %w", from, err)
	}
	replaced, err = swapIn(unpacked, dir)
	if err != nil {
		return replaced, err
	}
	return replaced, inheritOwner(dir)
}

func unpack(f *zip.File, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	contents, err := f.Open()
	if err != nil {
		return err
	}
	defer contents.Close()
	return create(to, func(w io.Writer) error {
		_, err := io.Copy(w, contents)
		return err
	})
}

func swapIn(unpacked, dir string) (replaced string, err error) {
	entries, err := os.ReadDir(unpacked)
	if err != nil {
		return "", err
	}
	// SQLite would apply the old write-ahead log to the new database.
	outgoing := []string{folder.Database + "-wal", folder.Database + "-shm"}
	for _, entry := range entries {
		outgoing = append(outgoing, entry.Name())
	}
	replaced, err = setAside(dir, outgoing)
	if err != nil {
		return replaced, err
	}
	for _, entry := range entries {
		if err := os.Rename(filepath.Join(unpacked, entry.Name()), filepath.Join(dir, entry.Name())); err != nil {
			return replaced, err
		}
	}
	return replaced, nil
}

// setAside moves those of the names that dir has into a new folder there.
func setAside(dir string, names []string) (string, error) {
	aside, err := os.MkdirTemp(dir, time.Now().Format("replaced-2006-01-02-"))
	if err != nil {
		return "", err
	}
	moved := false
	for _, name := range names {
		err := os.Rename(filepath.Join(dir, name), filepath.Join(aside, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return aside, err
		}
		moved = moved || err == nil
	}
	if !moved {
		return "", os.Remove(aside)
	}
	return aside, nil
}
