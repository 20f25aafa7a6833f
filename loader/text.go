package loader

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"linklings/mods/document"
)

// wording is the entries of one language, by key.
type wording = map[string]string

// readText flattens the files under text/LANGUAGE/ into entries by language.
func readText(files []*document.File) (map[string]wording, error) {
	languages := map[string]wording{}
	for _, file := range files {
		language := languageOf(file)
		if language == "" {
			return nil, &document.Fault{File: file.Name, Reason: "text belongs in a language's folder, such as text/en/"}
		}
		if len(language) > maxLanguage {
			return nil, &document.Fault{File: file.Name, Reason: fmt.Sprintf("the name of a language's folder may be %d bytes long at most", maxLanguage), OverLimit: true}
		}
		if languages[language] == nil {
			languages[language] = wording{}
		}
		entries := languages[language]
		err := eachEntry(file, nil, file.Root, func(at document.Path, text string) error {
			if isUnfilled(language, text) {
				return nil
			}
			key := at.String()
			if _, taken := entries[key]; taken {
				return file.Faultf(at, "%s is written twice", key)
			}
			entries[key] = text
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return languages, nil
}

// isUnfilled tells an entry that waits for its translator, and so is no entry yet.
func isUnfilled(language, text string) bool { return text == "" && language != English }

// isFlavour reports whether a key is that of a move's or an item's flavour text.
func isFlavour(key string) bool {
	return strings.HasPrefix(key, "about.move.") || strings.HasPrefix(key, "about.item.")
}

func languageOf(file *document.File) string {
	if parts := strings.Split(file.Name, "/"); len(parts) > 2 {
		return parts[1]
	}
	return ""
}

func eachEntry(file *document.File, path document.Path, table document.Table, visit func(document.Path, string) error) (err error) {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		switch at := path.Join(name); value := table[name].(type) {
		case document.Table:
			err = eachEntry(file, at, value, visit)
		case string:
			err = visit(at, value)
		default:
			err = file.Faultf(at, "%s: expected text in quotes", at)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Catalogue returns the catalogue of a language, named like its folder under
// text/. A language that is not there reads as English.
func (c *Content) Catalogue(language string) *Catalogue {
	return &Catalogue{language: language, entries: c.fold.text[language], english: c.fold.text[English], underlay: c.underlay}
}

// Language is one that the content can be read in.
type Language struct {
	Code string
	Name string // in the language itself
}

// Languages lists the languages: English, then those whose text has the entry
// language.name, by code.
func (c *Content) Languages() []Language {
	languages := []Language{{English, c.fold.text[English]["language.name"]}}
	names := map[string]string{}
	if c.underlay != nil {
		c.underlay.translated.nameLanguages(names)
	}
	c.nameLanguages(names)
	for _, code := range slices.Sorted(maps.Keys(names)) {
		languages = append(languages, Language{code, names[code]})
	}
	return languages
}

func (c *Content) nameLanguages(names map[string]string) {
	for code, entries := range c.fold.text {
		if name := entries["language.name"]; name != "" && code != English {
			names[code] = name
		}
	}
}
