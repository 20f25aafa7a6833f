//go:build !js

package loader

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"image"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"linklings/assets"
	"linklings/assets/art"
	"linklings/mods"
	"linklings/mods/document"
)

const (
	maxDrawnPixels = 2 << 20  // in all of a mod's .art files
	maxRendering   = 24 << 20 // bytes, unpacked: those pixels and the pictures' names
)

// A rendering is the pictures of a mod's .art files. Shading one figure takes
// longer than the rest of a boot, so the last rendering of each mod is kept on
// disk, and used only if every source is the same byte for byte.
type rendering struct {
	Sources  [sha256.Size]byte
	Pictures map[string]*image.RGBA
}

// renderArt draws the last of modFiles, which may use the ramps and parts of the edition and the
// others. It keeps the result in the file called cache, if that is not empty.
func renderArt(edition string, modFiles []fs.FS, cache string) (map[string]*image.RGBA, error) {
	if names, err := filesIn(modFiles[len(modFiles)-1], "art", ".art"); len(names) == 0 {
		return map[string]*image.RGBA{}, err
	}
	own, err := digestOwnArt()
	if err != nil {
		return nil, err
	}
	digest, err := digestArt(append(own[:], edition...), modFiles)
	if err != nil {
		return nil, err
	}
	if kept, err := readRendering(cache); err == nil && kept.Sources == digest && kept.Pictures != nil {
		return kept.Pictures, nil
	}
	beneath, err := assets.Layers(edition)
	if err != nil {
		return nil, err
	}
	pictures, err := render(slices.Concat(beneath, modFiles))
	if err == nil && cache != "" {
		_ = rendering{digest, pictures}.write(cache) // without it the next boot is only slower
	}
	return pictures, err
}

func render(sources []fs.FS) (map[string]*image.RGBA, error) {
	library, err := art.Load(sources...)
	if err != nil {
		return nil, err
	}
	defined := library.Defined(len(sources) - 1)
	var names, files []string
	for _, file := range slices.Sorted(maps.Keys(defined)) {
		for _, name := range defined[file] {
			names, files = append(names, name), append(files, file)
		}
	}
	sizes, err := library.Measure(names)
	if err != nil {
		return nil, err
	}
	pixels := 0
	for i, size := range sizes {
		pixels += size.X * size.Y
		if pixels > maxDrawnPixels {
			return nil, &document.Fault{File: files[i], Reason: fmt.Sprintf("a mod may draw at most %d million pixels", maxDrawnPixels>>20), OverLimit: true}
		}
	}
	pictures := map[string]*image.RGBA{}
	for _, name := range names {
		if pictures[name], err = library.Image(name); err != nil {
			return nil, err
		}
	}
	return pictures, nil
}

func outlineArt(sources ...fs.FS) (art.Outline, error) {
	library, err := art.Load(sources...)
	if err != nil {
		return art.Outline{}, err
	}
	return library.Outline(), nil
}

// digestOwnArt covers every edition's, which is far more than a mod's and never changes.
var digestOwnArt = sync.OnceValues(func() (digest [sha256.Size]byte, _ error) {
	var all []fs.FS
	for _, edition := range assets.Editions() {
		layers, err := assets.Layers(edition)
		if err != nil {
			return digest, err
		}
		all = append(all, layers...)
	}
	return digestArt(nil, all)
})

func digestArt(beneath []byte, sources []fs.FS) (digest [sha256.Size]byte, _ error) {
	sum := sha256.New()
	sum.Write(beneath)
	for _, source := range sources {
		names, err := filesIn(source, "art", ".art")
		if err != nil {
			return digest, err
		}
		fmt.Fprintln(sum, mods.GameVersion, len(names))
		for _, name := range names {
			text, err := fs.ReadFile(source, name)
			if err != nil {
				return digest, err
			}
			fmt.Fprintln(sum, name, len(text))
			sum.Write(text)
		}
	}
	return [sha256.Size]byte(sum.Sum(nil)), nil
}

func readRendering(name string) (kept rendering, _ error) {
	packed, err := os.Open(name)
	if err != nil {
		return kept, err
	}
	defer packed.Close()
	reader, err := gzip.NewReader(packed)
	if err != nil {
		return kept, err
	}
	whole, err := io.ReadAll(io.LimitReader(reader, maxRendering)) // which checks its sum
	if err != nil {
		return kept, err
	}
	err = gob.NewDecoder(bytes.NewReader(whole)).Decode(&kept)
	return kept, err
}

func (r rendering) write(name string) error {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	if err := cmp.Or(gob.NewEncoder(writer).Encode(r), writer.Close(), os.MkdirAll(filepath.Dir(name), 0o755)); err != nil {
		return err
	}
	return os.WriteFile(name, packed.Bytes(), 0o644)
}
