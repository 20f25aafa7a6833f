package loader

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"path"
	"strings"

	"linklings/mods/document"
)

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
