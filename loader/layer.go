package loader

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync"

	"linklings/mods/document"
)

// A layer is one folder of content, parsed: half an edition, or a mod.
type layer struct {
	data []*document.File
	text map[string]wording
}

func readLayer(files fs.FS) (*layer, error) {
	data, err := parseFolder(files, "data")
	if err != nil {
		return nil, err
	}
	texts, err := parseFolder(files, "text")
	if err != nil {
		return nil, err
	}
	text, err := readText(texts)
	return &layer{data: data, text: text}, err
}

// filesIn lists, in order, the files under a folder that have an extension.
func filesIn(files fs.FS, folder, extension string) ([]string, error) {
	var names []string
	err := fs.WalkDir(files, folder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.EqualFold(path.Ext(name), extension) {
			names = append(names, name)
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return names, err
}

// parseFolder parses on every core, as this is most of the game's start-up.
func parseFolder(files fs.FS, folder string) ([]*document.File, error) {
	names, err := filesIn(files, folder, ".toml")
	if err != nil {
		return nil, err
	}
	parsed, faults := make([]*document.File, len(names)), make([]error, len(names))
	var parsers sync.WaitGroup
	for i, name := range names {
		parsers.Go(func() { parsed[i], faults[i] = document.Read(files, name) })
	}
	parsers.Wait()
	return parsed, cmp.Or(faults...)
}
