//go:build !js

package document

import (
	"errors"
	"io/fs"

	"github.com/pelletier/go-toml/v2"
)

// ReadOwn is Read for the game's own files, which every start parses. Its library is
// several times as fast as the one whose messages and limits mods have come to rely on.
func ReadOwn(files fs.FS, name string) (*File, error) {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, &Fault{File: name, Reason: err.Error()}
	}
	file := &File{Name: name, Text: string(data), Root: Table{}}
	if err := toml.Unmarshal(data, &file.Root); err != nil {
		fault := &Fault{File: name, Reason: err.Error()}
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			fault.Line, _ = syntax.Position()
		}
		return nil, fault
	}
	return file, nil
}
