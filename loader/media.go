package loader

import (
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
	"linklings/mods/document"
)

// Music is a file under music/: an Ogg recording, or else a text score.
type Music struct {
	Path    string
	files   fs.FS
	patched []byte // in place of the file, once a mod has patched it
}

// Read returns the file's bytes.
func (m Music) Read() ([]byte, error) {
	if m.patched != nil {
		return m.patched, nil
	}
	return fs.ReadFile(m.files, m.Path)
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
func checkMusic(pieces map[string]Music) error {
	for _, name := range slices.Sorted(maps.Keys(pieces)) {
		data, err := pieces[name].Read()
		if err == nil {
			_, err = music.Open(pieces[name].Path, data)
		}
		if err != nil {
			return &document.Fault{File: pieces[name].Path, Reason: err.Error()}
		}
	}
	return nil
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
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	img := image.NewRGBA(decoded.Bounds())
	draw.Draw(img, img.Rect, decoded, image.Point{}, draw.Src)
	return img, nil
}
