//go:build !js

package typeset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// A Font is a TrueType or OpenType font. Goroutines may share it.
type Font struct{ tables *font.Font }

var errDamagedFont = errors.New("the font is damaged")

// ParseFont reads a .ttf or an .otf file.
func ParseFont(data []byte) (parsed *Font, err error) {
	if len(data) > MaxFontBytes {
		return nil, fmt.Errorf("a font may have at most %d MiB", MaxFontBytes>>20)
	}
	if err := checkDirectory(data); err != nil {
		return nil, err
	}
	defer func() {
		if recover() != nil { // the file is anyone's, and the library indexes by what it says
			parsed, err = nil, errDamagedFont
		}
	}()
	if table := rawTable(data, "CFF "); len(table) > 0 {
		if err := checkPostScript(table); err != nil {
			return nil, err
		}
	}
	face, err := font.ParseTTF(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errDamagedFont, err)
	}
	if err := checkComposites(data); err != nil {
		return nil, err
	}
	const notDef = 0 // the one glyph that every font has
	if _, ok := face.GlyphDataOutline(notDef); !ok {
		return nil, errors.New("the font has no outlines")
	}
	return &Font{face.Font}, nil
}

// checkDirectory refuses a file whose tables overrun it, since the library sets
// aside as much memory as a table claims.
func checkDirectory(data []byte) error {
	const headerSize, entrySize = 12, 16
	if len(data) < headerSize || !slices.Contains([]string{"\x00\x01\x00\x00", "true", "OTTO"}, string(data[:4])) {
		return errors.New("this is not a TrueType (.ttf) or OpenType (.otf) font")
	}
	end := headerSize + entrySize*int(binary.BigEndian.Uint16(data[4:]))
	if end > len(data) {
		return errDamagedFont
	}
	for entry := range slices.Chunk(data[headerSize:end], entrySize) {
		offset, length := binary.BigEndian.Uint32(entry[8:]), binary.BigEndian.Uint32(entry[12:])
		if uint64(offset)+uint64(length) > uint64(len(data)) {
			return errDamagedFont
		}
	}
	return nil
}

// checkComposites refuses a glyph that is built from too many others. Twenty
// glyphs that each hold ten of the next would take for ever to draw.
func checkComposites(data []byte) error {
	const mostParts = 256
	glyphs := trueTypeGlyphs(data)
	var within func(id int, parts *int) bool
	within = func(id int, parts *int) bool {
		*parts++
		if *parts > mostParts || id >= len(glyphs) {
			return *parts <= mostParts
		}
		composite, _ := glyphs[id].Data.(tables.CompositeGlyph)
		return !slices.ContainsFunc(composite.Glyphs, func(part tables.CompositeGlyphPart) bool { return !within(int(part.GlyphIndex), parts) })
	}
	for id := range glyphs {
		if !within(id, new(0)) {
			return errDamagedFont
		}
	}
	return nil
}

// trueTypeGlyphs reads a font that has parsed. One with PostScript outlines has none.
func trueTypeGlyphs(data []byte) tables.Glyf {
	table := func(name string) []byte { return rawTable(data, name) }
	head, _, _ := tables.ParseHead(table("head"))
	profile, _, _ := tables.ParseMaxp(table("maxp"))
	offsets, err := tables.ParseLoca(table("loca"), int(profile.NumGlyphs), head.IndexToLocFormat == 1)
	if err != nil {
		return nil
	}
	glyphs, _ := tables.ParseGlyf(table("glyf"), offsets)
	return glyphs
}

// rawTable gives nil for a table that the font lacks.
func rawTable(data []byte, name string) []byte {
	file, _ := opentype.NewLoader(bytes.NewReader(data)) // checkDirectory has passed it
	raw, _ := file.RawTable(opentype.MustNewTag(name))
	return raw
}

func (f *Font) has(r rune) (has bool) {
	defer func() { _ = recover() }() // a damaged font lacks what it cannot look up
	glyph, has := f.tables.NominalGlyph(r)
	return has && glyph != 0
}
