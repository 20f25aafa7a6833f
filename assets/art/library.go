// Package art renders pictures from the text format of docs/art.md.
package art

import (
	"image"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// A block runs from a "grid", "figure" or "scene" line to "end".
type block struct {
	head   line
	body   []line
	key    map[rune]string // grid characters in force where the block began
	source int
	file   string
}

type rampPlace struct {
	source int
	name   string
}

// Library holds every ramp and picture, and renders pictures on demand.
// It is not safe for concurrent use.
type Library struct {
	ramps   map[string]*ramp
	rampsAt map[rampPlace]location
	blocks  map[string]*block
	columns map[string]int // of the pictures that share a grid
	images  map[string]*image.RGBA
	posed   *block // the last figure whose strip was drawn
	poses   map[pose]canvas
	words   int     // in the sources so far
	budget  *budget // only while it measures
}

// Load reads every .art file of each source. A later source may use the ramps
// and pictures of an earlier one, or replace them.
func Load(sources ...fs.FS) (lib *Library, err error) {
	defer catch(&err)
	lib = &Library{
		ramps: map[string]*ramp{}, rampsAt: map[rampPlace]location{},
		blocks: map[string]*block{}, columns: map[string]int{}, images: map[string]*image.RGBA{},
	}
	for i, source := range sources {
		err := fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || !strings.HasSuffix(strings.ToLower(path), ".art") {
				return err
			}
			text, err := fs.ReadFile(source, path)
			lib.parse(i, path, strings.TrimPrefix(string(text), "\ufeff"))
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return lib, nil
}

// Defined lists, by file, the sorted names of the pictures that one of Load's
// sources defines. A creature, which is a figure with a back, has an icon too,
// and a figure with an "idle" line has its two strips.
func (lib *Library) Defined(source int) map[string][]string {
	files := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(lib.blocks)) {
		b := lib.blocks[name]
		if b.source != source {
			continue
		}
		files[b.file] = append(files[b.file], name)
		if b.head.word(0) == "figure" && lib.blocks[name+".back"] != nil && lib.blocks[name+".icon"] == nil {
			files[b.file] = append(files[b.file], name+".icon")
		}
		for _, strip := range []string{name + Idle, name + Asleep} {
			if lib.blocks[strip] == nil && lib.stripOf(strip) != nil {
				files[b.file] = append(files[b.file], strip)
			}
		}
	}
	return files
}

func (lib *Library) parse(source int, path, text string) {
	key := map[rune]string{}
	var open *block
	for n, raw := range strings.Split(text, "\n") {
		raw, _, _ = strings.Cut(raw, "//")
		words := strings.Fields(raw)
		if len(words) == 0 {
			continue
		}
		l := line{location{path, n + 1}, words}
		lib.countWords(l, len(words))
		switch verb := l.word(0); {
		case verb == "end":
			open = nil
		case open != nil:
			open.body = append(open.body, l)
		case verb == "ramp":
			place := rampPlace{source, l.word(1)}
			if first, twice := lib.rampsAt[place]; twice {
				l.fail("ramp %s is defined twice (first at %s)", place.name, first)
			}
			lib.rampsAt[place] = l.where
			r := new(ramp)
			for i := range r {
				r[i] = lib.colour(l, "#"+l.word(2+i))
			}
			lib.ramps[l.word(1)] = r
		case verb == "key":
			key = maps.Clone(key) // earlier blocks share the old one
			lib.countWords(l, len(key))
			maps.Copy(key, pairs(l))
		case verb == "grid" || verb == "figure" || verb == "scene":
			open = &block{head: l, key: key, source: source, file: path}
			// A grid may hold several pictures side by side, one name each.
			for column, name := range l.from(1).words {
				if old := lib.blocks[name]; old != nil && old.source == source {
					l.fail("%s is defined twice (first at %s)", name, old.head.where)
				}
				lib.blocks[name], lib.columns[name] = open, column
				if verb != "grid" {
					break
				}
			}
		default:
			l.fail("unknown word %q", verb)
		}
	}
	if open != nil {
		open.head.fail("missing end")
	}
}

func (lib *Library) countWords(l line, words int) {
	lib.words += words
	if lib.words > maxWords {
		l.exceed("the .art files, with those that they build on, may have %d words at most", maxWords)
	}
}

// Image renders the named picture. NAME.icon is figure NAME at half size,
// unless a picture of that name has been drawn.
func (lib *Library) Image(name string) (img *image.RGBA, err error) {
	defer catch(&err)
	return lib.image(line{}, name), nil
}

func (lib *Library) image(from line, name string) *image.RGBA {
	img, started := lib.images[name]
	if img != nil {
		return img
	}
	if started {
		from.fail("%s contains itself", name)
	}
	defer lib.nest(from)()
	lib.images[name] = nil
	defer func() {
		if img == nil { // failed: allow another try
			delete(lib.images, name)
		}
	}()
	b, full := lib.blocks[name], lib.blocks[strings.TrimSuffix(name, ".icon")]
	switch {
	case b == nil && full != nil && full.head.word(0) == "figure":
		img = lib.figure(full, halved(full))
	case b == nil && lib.stripOf(name) != nil:
		img = lib.strip(lib.stripOf(name), strings.HasSuffix(name, Asleep))
	case b == nil:
		from.fail("no picture %q", name)
	case b.head.word(0) == "grid":
		img = lib.grid(b, name)
	case b.head.word(0) == "figure":
		img = lib.figure(b, whole(b))
	default:
		img = lib.scene(b)
	}
	lib.images[name] = img
	return img
}
