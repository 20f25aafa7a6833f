package art

import (
	"maps"
	"slices"
	"strings"
)

// A Place is a line of an .art file.
type Place struct {
	File string
	Line int
}

// An Outline is what some sources define, and what each picture is made of.
type Outline struct {
	Pictures map[string]Place
	// Wholes lists, for each picture that is a part of others, those others.
	Wholes map[string][]string
	// IdleRamps are the ramps that nothing is painted with.
	IdleRamps map[string]Place
}

// Outline draws nothing, so the sources that the library builds on need not be in it.
func (lib *Library) Outline() Outline {
	outline := Outline{map[string]Place{}, map[string][]string{}, map[string]Place{}}
	for ramp, at := range lib.rampsAt {
		outline.IdleRamps[ramp.name] = Place{at.file, at.number}
	}
	paintsWith := func(word string) {
		delete(outline.IdleRamps, word)
		delete(outline.IdleRamps, word[:len(word)-1]) // less its tone
	}
	read := map[*block]bool{}
	for _, name := range slices.Sorted(maps.Keys(lib.blocks)) {
		b := lib.blocks[name]
		outline.Pictures[name] = Place{b.file, b.head.where.number}
		if read[b] {
			continue
		}
		read[b] = true
		for _, colour := range b.key {
			paintsWith(colour)
		}
		for _, l := range b.body {
			for _, word := range l.words {
				paintsWith(word)
			}
			for _, part := range lib.partsOn(l) {
				if wholes := outline.Wholes[part]; len(wholes) == 0 || wholes[len(wholes)-1] != name {
					outline.Wholes[part] = append(wholes, name)
				}
			}
		}
	}
	return outline
}

// partsOn lists the pictures that a line of a figure or a scene may draw.
func (lib *Library) partsOn(l line) (parts []string) {
	switch verb := l.words[0]; {
	case verb == "stamp" && len(l.words) > 2:
		return []string{l.words[2], l.words[2] + ".icon"}
	case (verb == "put" || verb == "fill" || verb == "box") && len(l.words) > 1:
		return l.words[1:2]
	case verb == "legend":
		for _, pair := range l.words[1:] {
			tile := pair[strings.LastIndex(pair, "=")+1:]
			for _, view := range TileViews() {
				if lib.blocks[tile+view] != nil {
					parts = append(parts, tile+view)
				}
			}
		}
	}
	return parts
}
