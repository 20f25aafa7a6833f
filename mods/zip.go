package mods

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// maxIndexBytes is room for maxEntries in a zip's index, which the library
// reads whole before it can be counted.
const maxIndexBytes = 4 << 20

var errLongIndex = errors.New("the zip's index is too long")

// An indexReader fails once more than maxIndexBytes have been read of a zip.
type indexReader struct {
	io.ReaderAt
	read int
	done bool // the index has been read, so the limit is off
}

func (r *indexReader) ReadAt(into []byte, offset int64) (int, error) {
	if !r.done {
		r.read += len(into)
	}
	if r.read > maxIndexBytes {
		return 0, errLongIndex
	}
	return r.ReaderAt.ReadAt(into, offset)
}

func sectionOf(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

func listZip(name string, data *io.SectionReader) (listing, error) {
	index := &indexReader{ReaderAt: data}
	archive, err := zip.NewReader(index, data.Size())
	index.done = true
	switch {
	case errors.Is(err, errLongIndex), err == nil && len(archive.File) > maxEntries:
		return nil, tooMany()
	case err != nil:
		return nil, refuse("mods.not_zip", "file", name)
	}
	files, unclaimed := listing{}, uint64(data.Size())
	for _, file := range archive.File {
		// Entries that share their bytes could take for ever to unpack.
		if file.CompressedSize64 > unclaimed {
			return nil, refuse("mods.damaged", "file", name)
		}
		unclaimed -= file.CompressedSize64
		inner := entryName(file)
		if strings.HasSuffix(inner, "/") || file.Mode().IsDir() {
			continue
		}
		const encrypted = 1
		if file.Flags&encrypted != 0 || file.Method != zip.Store && file.Method != zip.Deflate {
			return nil, refuse("mods.unusual_zip", "file", name)
		}
		if err := files.add(inner, file.FileInfo(), file.Open); err != nil {
			return nil, err
		}
	}
	return files.unwrapped(name)
}

// Some Windows tools write backslashes, and in Japanese and Chinese code pages a letter may end in one.
var backslashes = strings.NewReplacer(`\/`, "/", `\`, "/")

func entryName(file *zip.File) string {
	name := file.Name
	// A name that is not marked as UTF-8 is code page 437 by the specification,
	// but macOS and Linux write UTF-8 without the mark.
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte is a letter
	}
	return strings.TrimPrefix(backslashes.Replace(name), "./")
}

// zipped makes a zip of the files. The same files give the same bytes.
func (l listing) zipped(method uint16) ([]byte, error) {
	const firstDOSDate = 1<<5 | 1 // 1 January 1980
	// Room for all of it at once, as a buffer that doubles would hold it three times.
	const perFile, perStoredBlock = 256, 1024
	room := perFile + l.size() + l.size()/perStoredBlock
	for name := range l {
		room += int64(perFile + 2*len(name))
	}
	out := bytes.NewBuffer(make([]byte, 0, room))
	archive := zip.NewWriter(out)
	for _, name := range l.names() {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method, ModifiedDate: firstDOSDate}) //nolint:staticcheck // Modified would add a field to every entry
		if err != nil {
			return nil, err
		}
		if err := l.copy(file, name); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
