package mods

import (
	"fmt"
	"image/png"
	"path"
	"slices"
	"strconv"
	"strings"

	"linklings/mods/document"
)

// The limits of one mod, and of one cart.
const (
	maxBytes     = 64 << 20 // packed, and unpacked
	maxTextBytes = 8 << 20  // in all of its text files
	maxFiles     = 2000
	// maxEntries leaves room for folders and litter beside maxFiles.
	maxEntries     = 4 * maxFiles
	maxPathBytes   = 400
	maxPathFolders = 16
	maxPictureSide = 1024
	maxPixels      = 16 << 20 // in all of its PNG files
)

// Memory is what loaded mods take, in bytes, as counted from their files before
// anything is decoded. The count is the same on every machine.
type Memory int

// MaxMemory is the limit for all the mods that are on, together.
const MaxMemory Memory = 112 << 20

// What each thing takes at most once it is loaded, with all that is made from it.
const (
	perTextByte Memory = 3
	perKey      Memory = 768
	perWord     Memory = 224 // an item of a list, or a word of a script in data/
	perFontByte Memory = 3
	perPixel    Memory = 4
	// leastPixels stands for what a picture takes besides its pixels.
	leastPixels = 128
)

// TextMemory is what a text of some length takes.
func TextMemory(length int) Memory { return Memory(length) * perTextByte }

// FieldMemory is what a field of a record takes, given its length and its words.
func FieldMemory(length, words int) Memory {
	return perKey + TextMemory(length) + Memory(words)*perWord
}

// PictureMemory is what a picture of some area takes.
func PictureMemory(pixels int) Memory { return Memory(max(pixels, leastPixels)) * perPixel }

// Check refuses more than MaxMemory.
func (m Memory) Check() error {
	if m > MaxMemory {
		return overLimit("mods.too_much_memory", "limit", sizeText(int64(MaxMemory)))
	}
	return nil
}

// sourceMemory counts a text file.
func sourceMemory(name, text string) (Memory, error) {
	if !hasExtension(name, ".toml") {
		return TextMemory(len(text)), nil
	}
	count, err := document.Measure(name, text)
	words := count.Items
	if !strings.HasPrefix(name, "text/") {
		words += count.Words
	}
	return TextMemory(len(text)) + Memory(count.Keys)*perKey + Memory(words)*perWord, err
}

// pixels gives a PNG's area from its header alone.
func (l listing) pixels(name string) (int, error) {
	file, err := l[name].open()
	if err != nil {
		return 0, refuse("mods.damaged", "file", name)
	}
	defer file.Close()
	size, err := png.DecodeConfig(file)
	if err != nil {
		return 0, refuse("mods.not_png", "file", name)
	}
	if max(size.Width, size.Height) > maxPictureSide {
		return 0, overLimit("mods.picture_too_big", "file", name, "limit", strconv.Itoa(maxPictureSide))
	}
	return size.Width * size.Height, nil
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

func isSource(name string) bool { return hasExtension(name, ".toml", ".art", ".score", ".lua") }

func sizeLimit(name string) int64 {
	switch {
	case name == manifestFile, hasExtension(name, ".lua", SetExtension, linkExtension):
		return 64 << 10
	case isSource(name):
		return 512 << 10
	}
	return maxBytes
}

func sizeText(bytes int64) string {
	if bytes >= 1<<20 {
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%d KiB", bytes>>10)
}

func tooBig(name string, limit int64) error {
	return overLimit("mods.too_big", "file", name, "limit", sizeText(limit))
}

func tooMany() error { return overLimit("mods.too_many_files", "limit", strconv.Itoa(maxFiles)) }
