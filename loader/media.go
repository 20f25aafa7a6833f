package loader

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"linklings/assets/music"
	"linklings/mods"
	"linklings/mods/document"
)

// Music is a file under music/: an Ogg recording, or else a text score.
type Music struct {
	Path string

	// It is read from whichever of these is set.
	files fs.FS
	data  []byte
	inMod func(name string) ([]byte, error)
}

// Read returns the file's bytes, which the caller must not change. It may go to the disk.
func (m Music) Read() ([]byte, error) {
	switch {
	case m.files != nil:
		return fs.ReadFile(m.files, m.Path)
	case m.inMod != nil:
		return m.inMod(m.Path)
	}
	return m.data, nil
}

func (m Music) isScore() bool { return strings.EqualFold(path.Ext(m.Path), ".score") }

// stem is the name that a picture or a piece of music has from its file.
func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func listMusic(files fs.FS) (map[string]Music, error) {
	names, err := filesIn(files, "music", "")
	all := map[string]Music{}
	for _, name := range names {
		switch strings.ToLower(path.Ext(name)) {
		case ".txt", ".md": // credits
			continue
		case ".score", ".ogg":
		default:
			return nil, &document.Fault{File: name, Reason: "music is a .score or an .ogg file"}
		}
		if other, taken := all[stem(name)]; taken {
			return nil, &document.Fault{File: name, Reason: "has the same name as " + other.Path}
		}
		all[stem(name)] = Music{Path: name, files: files}
	}
	return all, err
}

// checkMusic opens each piece, so that a bad one fails its mod by name and does
// not just fall silent.
func checkMusic(pieces map[string]Music, archive *mods.Archive) error {
	for _, name := range slices.Sorted(maps.Keys(pieces)) {
		file := pieces[name].Path
		if _, err := music.Open(file, archive.Borrow(file)); err != nil {
			return musicFault(file, err)
		}
	}
	return nil
}

// Effects and cries must start at once, so short recordings are kept in memory.
const (
	shortRecording = 256 << 10 // bytes
	maxHeldSound   = 12 << 20  // of all mods
)

// detachMusic lets a mod's pieces be read once its archive has gone. It keeps
// scores, and up to room bytes of short recordings, and returns how many that was.
// The rest are read from the mod when they are played.
func detachMusic(pieces map[string]Music, mod *mods.Mod, archive *mods.Archive, room int) (held int) {
	for _, name := range slices.Sorted(maps.Keys(pieces)) {
		file := pieces[name].Path
		data := archive.Borrow(file)
		switch {
		case pieces[name].isScore():
			pieces[name] = Music{Path: file, data: bytes.Clone(data)}
		case len(data) <= min(shortRecording, room-held):
			pieces[name], held = Music{Path: file, data: bytes.Clone(data)}, held+len(data)
		default:
			pieces[name] = Music{Path: file, inMod: mod.ReadFile}
		}
	}
	return held
}

// addPNGs adds a mod's PNG files to the pictures that it draws.
func addPNGs(pictures map[string]*image.RGBA, files fs.FS) error {
	names, err := filesIn(files, "art", ".png")
	for _, name := range names {
		if pictures[stem(name)] != nil {
			return &document.Fault{File: name, Reason: fmt.Sprintf("the mod has another picture called %q", stem(name))}
		}
		if pictures[stem(name)], err = readPNG(files, name); err != nil {
			return &document.Fault{File: name, Reason: err.Error()}
		}
	}
	return err
}

func readPNG(files fs.FS, name string) (*image.RGBA, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoded, err := png.Decode(bufio.NewReader(file))
	if err != nil {
		return nil, err
	}
	img := image.NewRGBA(decoded.Bounds())
	draw.Draw(img, img.Rect, decoded, image.Point{}, draw.Src)
	return img, nil
}
