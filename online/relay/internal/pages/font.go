package pages

import (
	"encoding/binary"
	"image"
	"maps"
	"math/bits"
	"slices"
	"unicode"

	"linklings/assets"
	"linklings/assets/typeset"
)

// The font's measures. Text is crisp at sizes that are multiples of ten pixels.
const (
	pixel   = 100
	em      = 10 * pixel
	ascent  = (typeset.CapHeight + typeset.AccentRoom) * pixel
	descent = 3 * pixel
)

// A letter is rectangles of ink, in font units with y upwards from the baseline.
type letter struct {
	code    rune
	ink     []image.Rectangle
	advance int
}

func (l letter) bounds() (all image.Rectangle) {
	for _, r := range l.ink {
		all = all.Union(r)
	}
	return all
}

// gameLetters gives the missing glyph, which is blank, and then all that the game draws from pictures.
func gameLetters() []letter {
	const last = '✓'
	setter := typeset.New(typeset.Config{Picture: assets.Picture})
	letters := []letter{{advance: em / 2}}
	for code := ' '; code <= last; code++ {
		if !unicode.IsGraphic(code) || unicode.IsMark(code) || setter.Covers(code) != typeset.Drawn {
			continue
		}
		glyphs, advance := setter.Glyphs(string(code))
		if len(glyphs) == 1 {
			letters = append(letters, letter{code, inkOf(glyphs[0].Picture), advance * pixel})
		}
	}
	return letters
}

// inkOf gives a rectangle for each run of pixels in a row.
func inkOf(picture *image.RGBA) (ink []image.Rectangle) {
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
		top := (typeset.CapHeight - y) * pixel
		for x := picture.Rect.Min.X; x < picture.Rect.Max.X; x++ {
			start := x
			for picture.RGBAAt(x, y).A > 0 {
				x++
			}
			if x > start {
				ink = append(ink, image.Rect(start*pixel, top-pixel, x*pixel, top))
			}
		}
	}
	return ink
}

// A fontTable is big-endian data under construction.
type fontTable []byte

func (t fontTable) words(values ...int) fontTable {
	for _, v := range values {
		t = binary.BigEndian.AppendUint16(t, uint16(v))
	}
	return t
}

func (t fontTable) long(value int) fontTable { return t.words(value>>16, value) }
func (t fontTable) zeros(n int) fontTable    { return append(t, make([]byte, n)...) }
func (t fontTable) padded() fontTable        { return t.zeros(-len(t) & 3) }

func (t fontTable) checksum() (sum uint32) {
	for word := range slices.Chunk(t.padded(), 4) {
		sum += binary.BigEndian.Uint32(word)
	}
	return sum
}

// outline gives a letter's entry in the table glyf: a clockwise contour for each rectangle.
func (l letter) outline() fontTable {
	const onCurve = 1
	if len(l.ink) == 0 {
		return nil
	}
	box := l.bounds()
	head := fontTable{}.words(len(l.ink), box.Min.X, box.Min.Y, box.Max.X, box.Max.Y)
	var flags, xs, ys fontTable
	var pen image.Point
	for i, r := range l.ink {
		head = head.words(4*i + 3)
		for _, corner := range []image.Point{r.Min, {r.Min.X, r.Max.Y}, r.Max, {r.Max.X, r.Min.Y}} {
			flags, xs, ys = append(flags, onCurve), xs.words(corner.X-pen.X), ys.words(corner.Y-pen.Y)
			pen = corner
		}
	}
	return slices.Concat(head.words(0), flags, xs, ys).padded()
}

// pixelFont gives the game's letters as a TrueType font, so that a page's text is
// still text. The fields of each table are in the order that OpenType gives them.
func pixelFont() []byte {
	letters := gameLetters()
	var glyf, loca, hmtx, groups fontTable
	var box image.Rectangle
	mostInk := 0
	for i, l := range letters {
		loca, glyf = loca.long(len(glyf)), append(glyf, l.outline()...)
		hmtx = hmtx.words(l.advance, l.bounds().Min.X)
		box, mostInk = box.Union(l.bounds()), max(mostInk, len(l.ink))
		if i > 0 {
			groups = groups.long(int(l.code)).long(int(l.code)).long(i)
		}
	}
	first, last := int(letters[1].code), int(letters[len(letters)-1].code)
	return fontFile(map[string]fontTable{
		"glyf": glyf, "loca": loca.long(len(glyf)), "hmtx": hmtx, "name": fontNames(),
		"cmap": append(fontTable{}.words(0, 1, 3, 10).long(12).words(12, 0).long(16+len(groups)).long(0).long(len(letters)-1), groups...),
		"head": fontTable{}.words(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, em).zeros(16).words(box.Min.X, box.Min.Y, box.Max.X, box.Max.Y, 0, 8, 2, 1, 0),
		"hhea": fontTable{}.words(1, 0, ascent, -descent, 0, box.Max.X+pixel, box.Min.X, 0, box.Max.X, 1).zeros(14).words(len(letters)),
		"maxp": fontTable{}.words(1, 0, len(letters), 4*mostInk, mostInk, 0, 0, 1).zeros(16),
		"post": fontTable{}.words(3, 0, 0, 0, -pixel, pixel).zeros(20),
		"OS/2": fontTable{}.words(2, em/2, 400, 5, 0).zeros(16).words(pixel, 3*pixel).zeros(32).
			words(0x40, first, last, ascent, -descent, 0, ascent, descent).long(1).long(0).words(5*pixel, typeset.CapHeight*pixel, 0, ' ', 1),
	})
}

func fontNames() fontTable {
	names := []struct {
		id   int
		text string
	}{{1, "Linklings"}, {2, "Regular"}, {3, "Linklings"}, {4, "Linklings"}, {6, "Linklings"}}
	records := fontTable{}.words(0, len(names), 6+12*len(names))
	var texts fontTable
	for _, name := range names {
		records = records.words(3, 1, 0x409, name.id, 2*len(name.text), len(texts))
		for _, c := range name.text {
			texts = texts.words(int(c))
		}
	}
	return append(records, texts...)
}

func fontFile(tables map[string]fontTable) []byte {
	const entrySize, wholeChecksum = 16, 0xb1b0afba
	power := bits.Len(uint(len(tables))) - 1
	index := fontTable{}.words(1, 0, len(tables), entrySize<<power, power, entrySize*len(tables)-entrySize<<power)
	start, headAt := len(index)+entrySize*len(tables), 0
	var data fontTable
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		if tag == "head" {
			headAt = start + len(data)
		}
		index = append(index, tag...).long(int(tables[tag].checksum())).long(start + len(data)).long(len(tables[tag]))
		data = append(data, tables[tag].padded()...)
	}
	file := slices.Concat(index, data)
	binary.BigEndian.PutUint32(file[headAt+8:], wholeChecksum-file.checksum())
	return file
}
