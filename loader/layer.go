package loader

import (
	"cmp"
	"errors"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"linklings/mods"
	"linklings/mods/document"
)

// A layer is one folder of content, parsed: half an edition, a mod, or the
// rentals of a cart.
type layer struct {
	owner     string   // the mod's id; empty for an edition
	needs     []string // the mods that it builds on, at any remove
	writes    []*write
	text      map[string]wording
	textFiles []*document.File
	pictures  map[string]*image.RGBA
	wholes    map[string][]string // that each of its pictures is a part of
	commands  []string            // that its script serves
	music     map[string]Music
	fonts     fontFiles
	mapNotes  []error     // on what its Tiled maps cannot show in the game
	memory    mods.Memory // 0 for an edition

	// luaNames tells whether its Lua may use a name, or two with a space between. An edition has none.
	luaNames func(name string) bool

	convertsAll bool // its mod is a total conversion
}

// A tomlReader parses some of a layer's files. Its error is that of the first to have one.
type tomlReader func(files fs.FS, names []string) ([]*document.File, error)

func readLayer(owner string, files fs.FS, read tomlReader) (*layer, error) {
	l := &layer{owner: owner}
	data, err := parseFolder(files, "data", read)
	if err != nil {
		return nil, err
	}
	if l.writes, err = readWrites(owner, data); err != nil {
		return nil, err
	}
	if l.textFiles, err = parseFolder(files, "text", read); err != nil {
		return nil, err
	}
	if l.text, err = readText(l.textFiles); err != nil {
		return nil, err
	}
	l.music, err = listMusic(files)
	return l, err
}

// checkLayout refuses content that lies where it would be silently ignored.
func checkLayout(files fs.FS) error {
	homes := map[string][]string{".toml": {"data", "text"}, ".art": {"art"}, ".ogg": {"music"}, ".score": {"music"}}
	names, err := filesIn(files, ".", "")
	for _, name := range names {
		folder, _, _ := strings.Cut(name, "/")
		extension := strings.ToLower(path.Ext(name))
		home, isContent := homes[extension]
		switch {
		case extension == ".txt" && homes[path.Ext(stem(name))] != nil:
			return &document.Fault{File: name, Reason: "take .txt off the end of its name"}
		case extension == ".png" && folder != "art" && strings.EqualFold(folder, "art"):
			return &document.Fault{File: name, Reason: "the folder must be called art, in small letters"}
		case folder == "art" && slices.Contains([]string{".jpg", ".jpeg", ".gif", ".bmp", ".webp"}, extension):
			return &document.Fault{File: name, Reason: "a picture is a .png or an .art file"}
		case isContent && !slices.Contains(home, folder) && name != "mod.toml" && name != "cart.toml":
			if folder == name {
				return &document.Fault{File: name, Reason: "nothing reads a file here; move it into " + strings.Join(home, "/ or ") + "/"}
			}
			return &document.Fault{File: name, Reason: "nothing reads a file here" + document.Suggest(folder, slices.Values(home))}
		}
	}
	return err
}

// filesIn lists, in order, the files under a folder that have an extension, or
// all of them if it is empty.
func filesIn(files fs.FS, folder, extension string) ([]string, error) {
	var names []string
	err := fs.WalkDir(files, folder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && (extension == "" || strings.EqualFold(path.Ext(name), extension)) {
			names = append(names, name)
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return names, err
}

func parseFolder(files fs.FS, folder string, read tomlReader) ([]*document.File, error) {
	names, err := filesIn(files, folder, ".toml")
	if err != nil {
		return nil, err
	}
	return read(files, names)
}

// readModFiles uses several cores, as parsing is most of a mod's load.
func readModFiles(files fs.FS, names []string) ([]*document.File, error) {
	const atOnce = 4 // a file takes far more memory while it is parsed than afterwards
	parsed, faults := make([]*document.File, len(names)), make([]error, len(names))
	var readers sync.WaitGroup
	turns := make(chan struct{}, atOnce)
	for i, name := range names {
		turns <- struct{}{}
		readers.Go(func() {
			parsed[i], faults[i] = document.Read(files, name)
			<-turns
		})
	}
	readers.Wait()
	return parsed, cmp.Or(faults...)
}
