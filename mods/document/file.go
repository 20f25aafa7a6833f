// Package document reads the TOML files that people write by hand. It is strict
// about keys and types, and every fault names its file and line.
package document

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Table is a TOML table whose schema is not known yet.
type Table = map[string]any

// File is a parsed TOML file.
type File struct {
	Name string
	Root Table
	Text string
	// Place is set for records that were not typed as text, and so have no
	// lines. It words where a fault lies, if it can.
	Place func(path Path, reason string) string
}

// Fault is a mistake at a place in a file. Line is 0 if it has none.
type Fault struct {
	File   string
	Line   int
	Reason string
	// OverLimit tells a file that is too large in some way from one that is wrong.
	OverLimit bool
}

func (f *Fault) Error() string {
	switch {
	case f.File == "":
		return f.Reason
	case f.Line == 0:
		return f.File + ": " + f.Reason
	}
	return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Reason)
}

// Text turns a file's bytes into text, obeying a byte order mark.
func Text(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), err
}

// Read parses the named file.
func Read(files fs.FS, name string) (*File, error) {
	data, err := fs.ReadFile(files, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, &Fault{File: name, Reason: "the file is missing"}
	}
	if err != nil {
		return nil, &Fault{File: name, Reason: err.Error()}
	}
	return Parse(name, data)
}

// Parse parses the bytes of a file called name.
func Parse(name string, data []byte) (*File, error) {
	text, err := Text(data)
	if err != nil {
		return nil, &Fault{File: name, Reason: err.Error()}
	}
	if !utf8.ValidString(text) {
		line := slices.IndexFunc(strings.Split(text, "\n"), func(row string) bool { return !utf8.ValidString(row) })
		return nil, &Fault{File: name, Line: line + 1, Reason: "the file is not UTF-8; save it again with that encoding"}
	}
	if _, err := Measure(name, text); err != nil {
		return nil, err
	}
	file := &File{Name: name, Text: text}
	if _, err := toml.Decode(text, &file.Root); err != nil {
		fault := &Fault{File: name, Reason: err.Error()}
		if syntax, ok := errors.AsType[toml.ParseError](err); ok {
			fault.Line, fault.Reason = syntax.Position.Line, syntax.Message
			// It looks like a space, so the library's words for it help nobody.
			if strings.Contains(fault.Reason, `'\u00a0'`) {
				fault.Reason = "there is a no-break space, as text from a web page may have; type the line's spaces again"
			}
		}
		return nil, fault
	}
	return file, nil
}

// Faultf reports a mistake at the value that path leads to.
func (f *File) Faultf(path Path, format string, args ...any) *Fault {
	fault := &Fault{File: f.Name, Line: f.line(path), Reason: fmt.Sprintf(format, args...)}
	if f.Place == nil {
		return fault
	}
	if place := f.Place(path, fault.Reason); place != "" {
		fault.Reason = place + ": " + fault.Reason
	}
	return fault
}

// Decode fills the struct that into points to from the whole file.
func (f *File) Decode(into any) error {
	if bad := Decode(f.Root, into); bad != nil {
		return f.Faultf(bad.Path, "%s", bad.describe(nil))
	}
	return nil
}
