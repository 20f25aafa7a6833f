package mods

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// The limits of one mod, and of one cart.
const (
	maxBytes = 64 << 20 // packed, and unpacked
	maxFiles = 2000
	// maxEntries leaves room for folders and litter beside maxFiles.
	maxEntries = 4 * maxFiles
)

// A listing is the files of a folder or zip by path: vetted, but not yet read.
type listing map[string]listed

type listed struct {
	size int64
	open func() (io.ReadCloser, error)
}

// list lists the folder or zip called name, less litter and wrapping folders.
func list(parent fs.FS, name string) (listing, error) {
	if info, err := fs.Stat(parent, name); err == nil && info.IsDir() {
		return listFolder(parent, name)
	}
	data, err := readLimited(parent, name)
	if err != nil {
		return nil, err
	}
	return listZip(name, data)
}

// readLimited reads a file that is in no archive.
func readLimited(parent fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(parent, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, refuse("mods.no_file", "file", name)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, refuse("mods.not_file", "file", name)
	case info.Size() > sizeLimit(name):
		return nil, tooBig(name, sizeLimit(name))
	}
	return fs.ReadFile(parent, name)
}

func listFolder(parent fs.FS, root string) (listing, error) {
	files := listing{}
	err := fs.WalkDir(parent, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == root:
			return err
		case isLitter(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir():
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		return files.add(strings.TrimPrefix(name, root+"/"), info, func() (io.ReadCloser, error) { return parent.Open(name) })
	})
	if err != nil {
		return nil, err
	}
	return files.unwrapped(root)
}

func listZip(name string, data []byte) (listing, error) {
	return listZipAt(name, bytes.NewReader(data), int64(len(data)))
}

func listZipAt(name string, data io.ReaderAt, size int64) (listing, error) {
	archive, err := zip.NewReader(data, size)
	if err != nil {
		return nil, refuse("mods.not_zip", "file", name)
	}
	if len(archive.File) > maxEntries {
		return nil, tooMany()
	}
	files := listing{}
	for _, file := range archive.File {
		// Some Windows tools write backslashes.
		inner := strings.ReplaceAll(file.Name, `\`, "/")
		if strings.HasSuffix(inner, "/") {
			continue
		}
		if err := files.add(strings.TrimPrefix(inner, "./"), file.FileInfo(), file.Open); err != nil {
			return nil, err
		}
	}
	return files.unwrapped(name)
}

func (l listing) add(name string, info fs.FileInfo, open func() (io.ReadCloser, error)) error {
	_, repeated := l[name]
	switch {
	case !fs.ValidPath(name) || strings.Contains(name, ":"):
		return refuse("mods.bad_path", "file", name)
	case slices.ContainsFunc(strings.Split(name, "/"), isLitter):
		return nil
	case !info.Mode().IsRegular():
		return refuse("mods.link", "file", name)
	case repeated:
		return refuse("mods.repeated_file", "file", name)
	case info.Size() < 0 || info.Size() > maxBytes:
		return tooBig(name, maxBytes)
	case len(l) == maxFiles:
		return tooMany()
	}
	l[name] = listed{info.Size(), open}
	return nil
}

func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") ||
		slices.Contains([]string{"__macosx", "icon\r", "thumbs.db", "desktop.ini"}, strings.ToLower(name))
}

func (l listing) names() []string { return slices.Sorted(maps.Keys(l)) }

func (l listing) size() (total int64) {
	for _, file := range l {
		total += file.size
	}
	return total
}

// unwrapped checks the total size, and steps into a folder that holds everything.
// There may be two, as when a zip is extracted to a folder of its own name.
func (l listing) unwrapped(name string) (listing, error) {
	if l.size() > maxBytes {
		return nil, tooBig(name, maxBytes)
	}
	return l.inside().inside(), nil
}

func (l listing) inside() listing {
	if len(l) == 0 {
		return l
	}
	wrapper, _, _ := strings.Cut(l.names()[0], "/")
	inside := listing{}
	for name, file := range l {
		inner, wrapped := strings.CutPrefix(name, wrapper+"/")
		if !wrapped {
			return l
		}
		inside[inner] = file
	}
	return inside
}

// read returns a file's bytes, if it has no more than its kind may have.
func (l listing) read(name string) ([]byte, error) {
	file, ok := l[name]
	if !ok {
		return nil, refuse("mods.no_file", "file", name)
	}
	if limit := sizeLimit(name); file.size > limit {
		return nil, tooBig(name, limit)
	}
	reader, err := file.open()
	if err != nil {
		return nil, refuse("mods.damaged", "file", name)
	}
	defer reader.Close()
	data, err := io.ReadAll(io.LimitReader(reader, file.size+1))
	if err != nil || int64(len(data)) != file.size {
		return nil, refuse("mods.damaged", "file", name)
	}
	return data, nil
}

func sizeLimit(name string) int64 {
	switch strings.ToLower(path.Ext(name)) {
	case ".lua":
		return 64 << 10
	case ".toml", ".art", ".score", SetExtension:
		return 512 << 10
	}
	return maxBytes
}

func tooBig(name string, limit int64) error {
	size := fmt.Sprintf("%d KiB", limit>>10)
	if limit >= 1<<20 {
		size = fmt.Sprintf("%d MiB", limit>>20)
	}
	return refuse("mods.too_big", "file", name, "limit", size)
}

func tooMany() error { return refuse("mods.too_many_files", "limit", strconv.Itoa(maxFiles)) }
