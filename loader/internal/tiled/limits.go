package tiled

import (
	"fmt"
	"strings"
	"unicode"

	"linklings/mods"
)

const (
	maxFileBytes = 4 << 20
	maxModBytes  = 32 << 20 // of all the maps, tilesets and templates that are read
	// maxParts is the elements of one map, or of all the tilesets and templates that are files.
	maxParts      = 100_000
	maxJSONMemory = 24 << 20
	maxDepth      = 64
	maxCells      = 4_000_000 // in all layers and under all objects
	maxTileSide   = 16        // cells
	maxNotes      = 10        // on one map
)

// A limitError tells input that is too large in some way from input that is wrong.
type limitError struct{ error }

func overLimit(format string, args ...any) error { return limitError{fmt.Errorf(format, args...)} }

// A budget counts what the reading of one mod has taken.
type budget struct {
	bytes, sharedParts, cells int
	memory                    mods.Memory // with that of all that was loaded before
}

func (b *budget) takeBytes(size int64) error {
	if size > maxFileBytes {
		return overLimit("a Tiled file may be %d MiB at most", maxFileBytes>>20)
	}
	b.bytes += int(size)
	if b.bytes > maxModBytes {
		return overLimit("a mod's Tiled files may be %d MiB in all at most", maxModBytes>>20)
	}
	return nil
}

func (b *budget) takeCells(cells int) error {
	b.cells += cells
	if b.cells > maxCells {
		return overLimit("the layers and objects of a mod's maps may cover %d cells in all at most", maxCells)
	}
	return nil
}

// takeField counts a field of a record as if it had been written in TOML.
func (b *budget) takeField(name, text string) error {
	words := 0
	for range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || r == ';' }) {
		words++
	}
	b.memory += mods.FieldMemory(len(name)+len(text), words)
	if b.memory > mods.MaxMemory {
		return overLimit("the mods would take more than %d MiB of memory", mods.MaxMemory>>20)
	}
	return nil
}

// depthOf is how deep JSON's lists and objects are nested.
func depthOf(text string) (deepest int) {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			depth++
			deepest = max(deepest, depth)
		case c == ']' || c == '}':
			depth--
		}
	}
	return deepest
}
