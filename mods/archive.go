package mods

import (
	"archive/zip"
	"bytes"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"linklings/mods/document"
)

const (
	maxPictureSide = 1024
	maxPixels      = 16 << 20 // in all of a mod's PNG files
)

// Archive is a mod's files as they were when it was opened, held in memory.
type Archive struct {
	fs.FS
	Manifest Manifest
	files    map[string][]byte
}

// Split gives a path on disk as the folder that holds it and its name there,
// which is also the form of a file dropped on the window.
func Split(diskPath string) (parent fs.FS, name string) {
	if absolute, err := filepath.Abs(diskPath); err == nil {
		diskPath = absolute
	}
	return os.DirFS(filepath.Dir(diskPath)), filepath.Base(diskPath)
}

// Open reads the mod in the folder or zip called name.
func Open(parent fs.FS, name string) (*Archive, error) {
	files, err := list(parent, name)
	if err != nil {
		return nil, err
	}
	return files.archive()
}

// readManifest reads no more of a mod on disk than its manifest, so that mods
// which are off cost a boot next to nothing.
func readManifest(diskPath string) (Manifest, error) {
	parent, name := Split(diskPath)
	var files listing
	info, err := os.Stat(diskPath)
	if err == nil && info.Mode().IsRegular() && info.Size() <= maxBytes {
		var file *os.File
		if file, err = os.Open(diskPath); err != nil {
			return Manifest{}, err
		}
		defer file.Close()
		files, err = listZipAt(name, file, info.Size())
	} else {
		files, err = list(parent, name)
	}
	if err != nil {
		return Manifest{}, err
	}
	return files.manifest()
}

func (l listing) manifest() (Manifest, error) {
	if _, ok := l[manifestFile]; !ok {
		for _, name := range l.names() {
			if strings.HasPrefix(strings.ToLower(path.Base(name)), manifestFile) {
				return Manifest{}, refuse("mods.misplaced_manifest", "file", name)
			}
		}
		return Manifest{}, refuse("mods.no_manifest")
	}
	data, err := l.read(manifestFile)
	if err != nil {
		return Manifest{}, err
	}
	return parseManifest(data)
}

func (l listing) archive() (*Archive, error) {
	manifest, err := l.manifest()
	if err != nil {
		return nil, err
	}
	archive, pixels := &Archive{Manifest: manifest, files: map[string][]byte{}}, 0
	for _, name := range l.names() {
		if archive.files[name], err = l.readPlain(name); err != nil {
			return nil, err
		}
		// A PNG elsewhere, such as a screenshot, is never decoded.
		if !strings.HasPrefix(name, "art/") || !strings.EqualFold(path.Ext(name), ".png") {
			continue
		}
		area, err := measure(name, archive.files[name])
		if err != nil {
			return nil, err
		}
		if pixels += area; pixels > maxPixels {
			return nil, refuse("mods.too_many_pixels", "limit", strconv.Itoa(maxPixels>>20))
		}
	}
	plain, err := zipped(archive.files, zip.Store)
	if err != nil {
		return nil, err
	}
	archive.FS, err = zip.NewReader(bytes.NewReader(plain), int64(len(plain)))
	return archive, err
}

// readPlain reads a file, and gives a source in UTF-8 with plain line endings
// however it was saved.
func (l listing) readPlain(name string) ([]byte, error) {
	data, err := l.read(name)
	if err != nil || !slices.Contains([]string{".toml", ".art", ".score", ".lua"}, strings.ToLower(path.Ext(name))) {
		return data, err
	}
	text, err := document.Text(data)
	return []byte(text), err
}

// measure gives a PNG's area from its header alone.
func measure(name string, data []byte) (int, error) {
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return 0, refuse("mods.not_png", "file", name)
	}
	if max(size.Width, size.Height) > maxPictureSide {
		return 0, refuse("mods.picture_too_big", "file", name, "limit", strconv.Itoa(maxPictureSide))
	}
	return size.Width * size.Height, nil
}

// Pack gives the mod as a zip to share. The same files give the same bytes.
func (a *Archive) Pack() ([]byte, error) { return zipped(a.files, zip.Deflate) }

func zipped(files map[string][]byte, method uint16) ([]byte, error) {
	const firstDOSDate = 1<<5 | 1 // 1 January 1980
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method, ModifiedDate: firstDOSDate}) //nolint:staticcheck // Modified would add a field to every entry
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(files[name]); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
