// Package backup copies all that a relay keeps into one zip file, and back.
package backup

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"linklings/online/relay/certificate"
	"linklings/online/relay/internal/folder"
	"linklings/online/relay/internal/store"
)

// isKept reports whether a file of a relay's folder, named with slashes, is kept beside the database.
func isKept(name string) bool {
	return name == folder.SigningKey || name == folder.Certificate || strings.HasPrefix(name, certificate.ACMEFolder+"/") ||
		strings.HasPrefix(name, folder.Carts+"/")
}

// Write backs up the relay in dir, which may be running, to a file that only its
// owner can read. An earlier backup there is replaced once the new one is whole.
func Write(dir, to string) error {
	database := filepath.Join(dir, folder.Database)
	if _, err := os.Stat(database); err != nil {
		return fmt.Errorf("there is no relay to back up in %s: %w", dir, err)
	}
	if err := checkReplaceable(to); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(to), ".backup-")
	if err != nil {
		return fmt.Errorf("cannot write beside %s: %w", to, err)
	}
	defer os.RemoveAll(scratch)
	snapshot, packed := filepath.Join(scratch, folder.Database), filepath.Join(scratch, "packed")
	if err := store.Snapshot(database, snapshot); err != nil {
		return fmt.Errorf("copying %s: %w", database, err)
	}
	if err := create(packed, func(w io.Writer) error { return pack(w, snapshot, dir) }); err != nil {
		return fmt.Errorf("writing %s: %w", to, err)
	}
	return os.Rename(packed, to)
}

// checkReplaceable keeps a slip from costing some other file.
func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return nil
	}
	archive, err := open(path)
	if err != nil {
		return fmt.Errorf("nothing was written: %w", err)
	}
	return archive.Close()
}

// open opens a backup, and refuses any other file.
func open(path string) (*zip.ReadCloser, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, fmt.Errorf("%s is not a relay's backup: %w", path, err)
	}
	isDatabase := func(f *zip.File) bool { return f.Name == folder.Database }
	isForeign := func(f *zip.File) bool {
		_, err := filepath.Localize(f.Name)
		return err != nil || !isDatabase(f) && !isKept(f.Name)
	}
	if !slices.ContainsFunc(archive.File, isDatabase) || slices.ContainsFunc(archive.File, isForeign) {
		return nil, errors.Join(fmt.Errorf("%s is not a relay's backup: it holds other files", path), archive.Close())
	}
	return archive, nil
}

func pack(w io.Writer, snapshot, dir string) error {
	archive := zip.NewWriter(w)
	if err := add(archive, folder.Database, snapshot); err != nil {
		return err
	}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && !isKept(name+"/"):
			return fs.SkipDir
		case entry.IsDir() || !isKept(name):
			return nil
		}
		err = add(archive, name, filepath.Join(dir, name))
		if errors.Is(err, fs.ErrNotExist) { // a challenge that has been answered since, or a cart that was dropped
			return nil
		}
		return err
	})
	return errors.Join(err, archive.Close())
}

func add(archive *zip.Writer, name, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: info.ModTime()}
	header.SetMode(0o600)
	w, err := archive.CreateHeader(header)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, file)
	return err
}

// create makes a file that only its owner can read, and syncs it.
func create(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Sync(), file.Close())
}
