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

	"linklings/assets/art"
	"linklings/mods/document"
)

const maxDrawnPixels = 4 << 20 // in all of a mod's .art files

// Music is a file under music/: an Ogg recording, or else a text score.
type Music struct {
	Path  string
	files fs.FS
}

// IsOgg tells a recording from a score.
func (m Music) IsOgg() bool { return strings.EqualFold(path.Ext(m.Path), ".ogg") }

// Read returns the file's bytes.
func (m Music) Read() ([]byte, error) { return fs.ReadFile(m.files, m.Path) }

// stem is the name that a picture or a piece of music has from its file.
func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func listMusic(files fs.FS) (map[string]Music, error) {
	names, err := filesIn(files, "music", "")
	all := map[string]Music{}
	for _, name := range names {
		if other, taken := all[stem(name)]; taken {
			return nil, &document.Fault{File: name, Reason: "has the same name as " + other.Path}
		}
		music := Music{name, files}
		if music.IsOgg() {
			if data, _ := music.Read(); !bytes.HasPrefix(data, []byte("OggS")) {
				return nil, &document.Fault{File: name, Reason: "is not an Ogg file"}
			}
		}
		all[stem(name)] = music
	}
	return all, err
}

// readPictures renders a mod's .art files, which may use the ramps and parts of
// those beneath it, and decodes its PNG files.
func readPictures(beneath []fs.FS, files fs.FS) (map[string]*image.RGBA, error) {
	pictures, err := renderArt(beneath, files)
	if err != nil {
		return nil, err
	}
	names, err := filesIn(files, "art", ".png")
	for _, name := range names {
		if pictures[stem(name)] != nil {
			return nil, &document.Fault{File: name, Reason: fmt.Sprintf("the mod has another picture called %q", stem(name))}
		}
		if pictures[stem(name)], err = readPNG(files, name); err != nil {
			return nil, &document.Fault{File: name, Reason: err.Error()}
		}
	}
	return pictures, err
}

func renderArt(beneath []fs.FS, files fs.FS) (map[string]*image.RGBA, error) {
	pictures, pixels := map[string]*image.RGBA{}, 0
	if names, err := filesIn(files, "art", ".art"); len(names) == 0 {
		return pictures, err
	}
	library, err := art.Load(append(slices.Clip(beneath), files)...)
	if err != nil {
		return nil, err
	}
	defined := library.Defined(len(beneath))
	for _, file := range slices.Sorted(maps.Keys(defined)) {
		for _, name := range defined[file] {
			if pictures[name], err = library.Image(name); err != nil {
				return nil, err
			}
			if pixels += len(pictures[name].Pix) / 4; pixels > maxDrawnPixels {
				return nil, &document.Fault{File: file, Reason: fmt.Sprintf("a mod may draw at most %d million pixels", maxDrawnPixels>>20)}
			}
		}
	}
	return pictures, nil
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
