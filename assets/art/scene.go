package art

import (
	"image"
	"image/color"
	"maps"
	"slices"
	"strings"
)

// grid draws a picture from characters, one per pixel; "." is transparent.
func (lib *Library) grid(b *block, name string) *image.RGBA {
	if len(b.body) == 0 {
		b.head.fail("empty grid")
	}
	column := lib.columns[name]
	width := len(b.body[0].word(column))
	if max(width, len(b.body)) > maxNumber {
		b.head.exceed("%s is more than %d pixels across", name, maxNumber)
	}
	img := lib.newImage(b.head, image.Pt(width, len(b.body)))
	for y, l := range b.body {
		row := l.word(column)
		if len(row) != width {
			l.fail("%s: row is %d wide, want %d", name, len(row), width)
		}
		if lib.counting() {
			continue
		}
		for x, ch := range row {
			if b.key[ch] != "" {
				img.SetRGBA(x, y, lib.colour(l, b.key[ch]))
			} else if ch != '.' {
				l.fail("%s: %q is not in the key", name, ch)
			}
		}
	}
	return img
}

// scene composes other pictures: buildings, panels and whole screens.
func (lib *Library) scene(b *block) *image.RGBA {
	img := lib.newImage(b.head, b.head.size(maxNumber))
	legend := map[rune]string{}
	var rows []line
	for _, l := range b.body {
		switch verb := l.word(0); verb {
		case "put": // name, then positions, each optionally followed by flip
			for i := 2; i < len(l.words); i++ {
				if l.words[i] != "flip" {
					lib.blit(l, img, lib.image(l, l.word(1)), l.point(i), i+1 < len(l.words) && l.words[i+1] == "flip")
				}
			}
		case "rect": // colour, position, size
			c := lib.colour(l, l.word(1))
			lib.cover(l, img, l.point(2), l.point(3), func(int, int) color.RGBA { return c })
		case "fill", "box": // repeat a picture; a box keeps its outer thirds as a border
			src, size := lib.image(l, l.word(1)), l.point(3)
			var edge image.Point
			if verb == "box" {
				edge = src.Rect.Max.Div(3)
			}
			lib.cover(l, img, l.point(2), size, func(x, y int) color.RGBA {
				return src.RGBAAt(repeat(x, size.X, src.Rect.Dx(), edge.X), repeat(y, size.Y, src.Rect.Dy(), edge.Y))
			})
		case "text": // colour, position, words
			lib.text(img, l, l.point(2), lib.colour(l, l.word(1)), strings.Join(l.from(3).words, " "))
		case "swap": // repaints one ramp as another in everything drawn so far
			from, to := lib.ramp(l, l.word(1)), lib.ramp(l, l.word(2))
			lib.cover(l, img, image.Point{}, img.Rect.Max, func(x, y int) color.RGBA {
				if tone := slices.Index(from[:], img.RGBAAt(x, y)); tone >= 0 {
					return to[tone]
				}
				return color.RGBA{}
			})
		case "legend":
			maps.Copy(legend, pairs(l))
		case "row":
			rows = append(rows, l)
		case "tiles": // draws the rows so far, for these characters only
			lib.tiles(img, rows, legend, l.word(1))
		default:
			l.fail("unknown word %q", verb)
		}
	}
	return img
}

// repeat maps position i of n onto a source of the given size and fixed edges.
func repeat(i, n, size, edge int) int {
	switch {
	case i < edge:
		return i
	case i >= n-edge:
		return size - (n - i)
	}
	return edge + (i-edge)%(size-2*edge)
}

// tiles draws the map cells of the rows that hold one of the given characters.
func (lib *Library) tiles(img *image.RGBA, rows []line, legend map[rune]string, only string) {
	for ty, l := range rows {
		picture := func(name string) (*image.RGBA, bool) {
			if lib.blocks[name] == nil {
				return nil, false
			}
			return lib.image(l, name), true
		}
		lib.spend(l, float64(len(l.word(1))*(stepsPerLetter+len(only))))
		for tx, ch := range l.word(1) {
			if !strings.ContainsRune(only, ch) {
				continue
			}
			lib.image(l, legend[ch]) // fails, with the line, if there is no such tile
			if lib.counting() {
				lib.spend(l, FindTile(picture, legend[ch]).work())
				continue
			}
			PaintTile(img, picture, legend[ch], image.Pt(tx, ty), func(dx, dy int) bool {
				row := rows[min(max(ty+dy, 0), len(rows)-1)].word(1) // the map's border continues outwards
				return rune(row[min(max(tx+dx, 0), len(row)-1)]) == ch
			})
		}
	}
}

// text draws the grids named "font.A", "font.b" and so on in one colour.
func (lib *Library) text(img *image.RGBA, l line, at image.Point, c color.RGBA, s string) {
	for _, ch := range s {
		lib.spend(l, stepsPerLetter)
		if ch == ' ' {
			at.X += 3
			continue
		}
		glyph := lib.image(l, "font."+string(ch))
		lib.cover(l, img, at, glyph.Rect.Max, func(x, y int) color.RGBA {
			if glyph.RGBAAt(x, y).A == 0 {
				return color.RGBA{}
			}
			return c
		})
		at.X += glyph.Rect.Dx() + 1
	}
}

func (lib *Library) blit(l line, dst, src *image.RGBA, at image.Point, flip bool) {
	lib.cover(l, dst, at, src.Rect.Max, func(x, y int) color.RGBA {
		if flip {
			x = src.Rect.Dx() - 1 - x
		}
		return src.RGBAAt(x, y)
	})
}

func (lib *Library) cover(l line, dst *image.RGBA, at, size image.Point, pixel func(x, y int) color.RGBA) {
	lib.spend(l, float64(max(size.X, 1)*max(size.Y, 1))*stepsPerPixel)
	if lib.counting() {
		return
	}
	for y := range size.Y {
		for x := range size.X {
			blend(dst, at.X+x, at.Y+y, pixel(x, y))
		}
	}
}

func blend(dst *image.RGBA, x, y int, c color.RGBA) {
	d := dst.RGBAAt(x, y)
	over := func(top, under uint8) uint8 { return top + uint8(int(under)*int(255-c.A)/255) }
	dst.SetRGBA(x, y, color.RGBA{over(c.R, d.R), over(c.G, d.G), over(c.B, d.B), over(c.A, d.A)})
}
