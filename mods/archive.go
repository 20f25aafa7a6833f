package mods

import (
	"archive/zip"
	"bytes"
	"cmp"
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

// Archive is a mod's files as they were when it was opened, held in memory.
type Archive struct {
	fs.FS
	Manifest Manifest
	// Memory is what it takes once loaded, less the pictures of its .art files.
	Memory Memory

	plain []byte            // a zip of the files, not compressed
	files map[string][]byte // parts of plain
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
func Open(parent fs.FS, name string) (*Archive, error) { return sourceAt(parent, name).archive() }

func (s source) archive() (archive *Archive, err error) {
	err = s(func(files listing) (err error) {
		archive, err = files.archive()
		return err
	})
	return archive, err
}

// manifest reads no more of a mod than that, so that mods which are off cost a
// boot next to nothing.
func (s source) manifest() (manifest Manifest, err error) {
	err = s(func(files listing) (err error) {
		manifest, err = files.manifest()
		return err
	})
	return manifest, err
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
	pictures, err := l.countPictures()
	if err != nil {
		return nil, err
	}
	files, sources, err := l.readSources()
	if err != nil {
		return nil, err
	}
	memory := pictures + sources + l.countFonts()
	if err := memory.Check(); err != nil {
		return nil, err
	}
	archive, err := files.inOnePiece()
	if err != nil {
		return nil, err
	}
	archive.Manifest, archive.Memory = manifest, memory
	return archive, nil
}

func (l listing) countPictures() (Memory, error) {
	var memory Memory
	pixels := 0
	for _, name := range l.names() {
		// A PNG elsewhere, such as a screenshot, is never decoded.
		if !strings.HasPrefix(name, "art/") || !hasExtension(name, ".png") {
			continue
		}
		area, err := l.pixels(name)
		if err != nil {
			return 0, err
		}
		memory, pixels = memory+PictureMemory(area), pixels+area
		if pixels > maxPixels {
			return 0, overLimit("mods.too_many_pixels", "limit", strconv.Itoa(maxPixels>>20))
		}
	}
	return memory, nil
}

func (l listing) countFonts() (memory Memory) {
	for name, file := range l {
		if hasExtension(name, ".ttf", ".otf", ".ttc", ".woff", ".woff2") {
			memory += Memory(file.size) * perFontByte
		}
	}
	return memory
}

// readSources gives the listing with each source in UTF-8 with plain line
// endings, however it was saved, and counts them.
func (l listing) readSources() (listing, Memory, error) {
	if l.sources().size() > maxTextBytes {
		return nil, 0, overLimit("mods.too_much_text", "limit", sizeText(maxTextBytes))
	}
	files := maps.Clone(l)
	var total Memory
	for _, name := range l.sources().names() {
		data, err := l.read(name)
		if err != nil {
			return nil, 0, err
		}
		text, err := document.Text(data)
		if err != nil {
			return nil, 0, err
		}
		memory, err := sourceMemory(name, text)
		if err != nil {
			return nil, 0, err
		}
		files[name], total = inMemory([]byte(text)), total+memory
		if err := cmp.Or(total.Check(), files.check(name)); err != nil { // UTF-8 may be longer than UTF-16
			return nil, 0, err
		}
	}
	return files, total, nil
}

func (l listing) sources() listing {
	sources := maps.Clone(l)
	maps.DeleteFunc(sources, func(name string, _ listed) bool { return !isSource(name) })
	return sources
}

// inOnePiece reads every file into memory, once.
func (l listing) inOnePiece() (*Archive, error) {
	plain, err := l.zipped(zip.Store)
	if err != nil {
		return nil, err
	}
	reader, err := zip.NewReader(bytes.NewReader(plain), int64(len(plain)))
	if err != nil {
		return nil, err
	}
	archive := &Archive{FS: reader, plain: plain, files: map[string][]byte{}}
	for _, file := range reader.File {
		start, err := file.DataOffset()
		if err != nil {
			return nil, err
		}
		archive.files[file.Name] = slices.Clip(plain[start : start+l[file.Name].size])
	}
	return archive, nil
}

func (a *Archive) listing() listing {
	files := listing{}
	for name, data := range a.files {
		files[name] = inMemory(data)
	}
	return files
}

// Size is what the archive itself takes while it is open.
func (a *Archive) Size() Memory { return Memory(len(a.plain)) }

// Borrow gives a file without copying it. The caller must not change the bytes,
// and for as long as it keeps them it keeps the whole archive in memory.
func (a *Archive) Borrow(name string) []byte { return a.files[name] }

// Sources gives a copy of the text files alone, for whoever must not keep the rest in memory.
func (a *Archive) Sources() (fs.FS, error) { return a.listing().sources().inOnePiece() }

// Pack gives the mod as a zip to share. The same files give the same bytes.
func (a *Archive) Pack() ([]byte, error) {
	packed, err := a.listing().zipped(zip.Deflate)
	if len(packed) > maxBytes {
		return nil, tooBig(a.Manifest.ID+".zip", maxBytes)
	}
	return packed, err
}
