//go:build !js

package loader

import (
	"cmp"
	"io/fs"
	"maps"
	"regexp"
	"slices"

	"linklings/assets"
	"linklings/mods"
	"linklings/mods/document"
)

// Coverage is how far a mod has got with one language.
type Coverage struct {
	Language
	Done, Total int // entries
}

// Percent rounds down, so that 100 means finished.
func (c Coverage) Percent() int { return c.Done * 100 / max(c.Total, 1) }

// A Translation is a mod's text, beside the English that it is there to translate.
// That is the mod's own and, if it has language = true, that of the editions and
// of the mods that it depends on.
type Translation struct {
	english  wording
	text     map[string]wording // its own and its dependencies', by language
	own      []*document.File
	editions []string         // whose English it translates
	sources  []*document.File // the rest of its English
}

// nothingToTranslate matches an entry that is empty, or only stands for an argument.
var nothingToTranslate = regexp.MustCompile(`^(\{[^{}]*\})?$`)

// ReadTranslation reads only text, so the mod need not load.
func ReadTranslation(dataDir string, archive *mods.Archive) (*Translation, error) {
	tried, err := newTrial(dataDir, archive)
	if err != nil {
		return nil, err
	}
	t := &Translation{english: wording{}, text: map[string]wording{}}
	entries := withDependencies(archive.Mod(), tried.installed)
	if archive.Manifest.Language {
		t.editions = tried.editions
	} else {
		entries = entries[:1]
	}
	if err := t.addEditions(); err != nil {
		return nil, err
	}
	for _, e := range slices.Backward(entries) { // so the mod itself is last
		files, err := e.Open()
		if err == nil {
			err = t.addMod(files)
		}
		if err != nil {
			return nil, &mods.Within{Name: e.Name, Err: err}
		}
	}
	return t, nil
}

// addEditions leaves out an entry that differs between them, as one translation would be wrong in the other.
func (t *Translation) addEditions() error {
	differs := map[string]bool{}
	for _, edition := range t.editions {
		content, err := Edition(edition)
		if err != nil {
			return err
		}
		for key, text := range content.fold.text[English] {
			differs[key] = differs[key] || cmp.Or(t.english[key], text) != text
			t.english[key] = text
		}
	}
	maps.DeleteFunc(t.english, func(key, _ string) bool { return differs[key] })
	return nil
}

func (t *Translation) addMod(files fs.FS) (err error) {
	if t.own, err = parseFolder(files, "text", readModFiles); err != nil {
		return err
	}
	languages, err := readText(t.own)
	for code, entries := range languages {
		if t.text[code] == nil {
			t.text[code] = wording{}
		}
		maps.Copy(t.text[code], entries)
	}
	maps.Copy(t.english, languages[English])
	maps.DeleteFunc(t.english, func(_, text string) bool { return nothingToTranslate.MatchString(text) })
	t.sources = append(t.sources, t.own...)
	return err
}

// Coverages lists the languages that the mod has a folder for, other than English.
func (t *Translation) Coverages() (all []Coverage) {
	codes := map[string]bool{}
	for _, file := range t.own {
		codes[languageOf(file)] = true
	}
	delete(codes, English)
	for _, code := range slices.Sorted(maps.Keys(codes)) {
		if coverage := t.Coverage(code); coverage.Total > 0 {
			all = append(all, coverage)
		}
	}
	return all
}

// Coverage counts the entries of a language. Its Name is empty until language.name is filled in.
func (t *Translation) Coverage(code string) Coverage {
	coverage := Coverage{Language: Language{code, t.text[code]["language.name"]}, Total: len(t.english)}
	for key := range t.english {
		if t.text[code][key] != "" {
			coverage.Done++
		}
	}
	return coverage
}

// englishFiles parses the files that the English comes from, in the order that they load.
func (t *Translation) englishFiles() (all []*document.File, _ error) {
	for _, edition := range t.editions {
		folders, err := assets.Layers(edition)
		if err != nil {
			return nil, err
		}
		for _, folder := range folders {
			files, err := parseFolder(folder, "text", readModFiles)
			if err != nil {
				return nil, err
			}
			all = append(all, files...)
		}
	}
	return slices.DeleteFunc(append(all, t.sources...), func(file *document.File) bool { return languageOf(file) != English }), nil
}
