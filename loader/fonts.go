package loader

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"linklings/assets/typeset"
	"linklings/mods/document"
)

const maxFonts = 4 // in one mod

// fontFiles are a mod's fonts. One that cannot be used is a fault for the mod's
// author, and does not stop the mod: its text can still be read in the system's fonts.
type fontFiles struct {
	usable []*typeset.Font
	faults []error
}

func readFonts(files fs.FS) (fonts fontFiles, _ error) {
	names, err := filesIn(files, ".", "")
	for _, name := range names {
		// The last three are read only to be told apart from a font that can be used.
		if !slices.Contains([]string{".ttf", ".otf", ".ttc", ".woff", ".woff2"}, strings.ToLower(path.Ext(name))) {
			continue
		}
		if len(fonts.usable) == maxFonts {
			fonts.faults = append(fonts.faults, &document.Fault{File: name, Reason: fmt.Sprintf("a mod may bring at most %d fonts", maxFonts)})
			continue
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return fonts, err
		}
		if font, err := typeset.ParseFont(data); err != nil {
			fonts.faults = append(fonts.faults, &document.Fault{File: name, Reason: err.Error()})
		} else {
			fonts.usable = append(fonts.usable, font)
		}
	}
	return fonts, err
}

// Fonts lists the mods' fonts, first those of the mods that have text in a
// language, since Chinese and Japanese draw the same characters differently.
// Otherwise, as with pictures, a later mod comes before an earlier one.
func (c *Content) Fonts(language string) []*typeset.Font {
	var own, others []*typeset.Font
	layers := c.layers
	if c.underlay != nil {
		layers = slices.Concat(c.underlay.translated.layers, layers)
	}
	for _, l := range slices.Backward(layers) {
		if l.text[language] != nil {
			own = append(own, l.fonts.usable...)
		} else {
			others = append(others, l.fonts.usable...)
		}
	}
	return append(own, others...)
}

// setter lays out text as on a computer with no fonts of its own.
func (c *Content) setter(language string) *typeset.Setter {
	return typeset.New(typeset.Config{Picture: c.Picture, Fonts: c.Fonts(language), Language: language})
}

// undrawnText finds, in each text file of the mod on trial, the characters that
// neither the pixel font nor a mod's font has.
func (c *Content) undrawnText() (problems []error) {
	const mostShown = 12
	for _, file := range c.tried().textFiles {
		setter := c.setter(languageOf(file))
		var first document.Path
		var shown []rune
		seen := map[rune]bool{}
		// The file has been read once already, so this walk cannot fail.
		_ = eachEntry(file, nil, file.Root, func(at document.Path, text string) error {
			for _, r := range text {
				if seen[r] || setter.Covers(r) == typeset.Drawn {
					continue
				}
				seen[r] = true
				if first == nil {
					first = at
				}
				if len(shown) < mostShown {
					shown = append(shown, r)
				}
			}
			return nil
		})
		if first != nil {
			problems = append(problems, file.Faultf(first,
				"%s: nothing that the mod brings can draw %q (characters lacking in this file: %d); put a .ttf or .otf font that has them in fonts/",
				first, string(shown), len(seen)))
		}
	}
	return problems
}
