//go:build !js

package loader

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"linklings/mods/document"
)

// A Worksheet is a text file of empty entries, each under its English.
type Worksheet struct {
	Name    string // of the English file that it follows, less folder and extension
	Entries int
	Text    string
}

// Unfilled counts, by file, the entries of a language that are written but still empty.
func (t *Translation) Unfilled(code string) map[string]int {
	counts := map[string]int{}
	for key, file := range t.written(code) {
		if t.english[key] != "" && t.text[code][key] == "" {
			counts[file]++
		}
	}
	return counts
}

// written gives the file of each key that the mod has in a language, filled in or not.
func (t *Translation) written(code string) map[string]string {
	files := map[string]string{}
	for _, file := range t.own {
		if languageOf(file) != code {
			continue
		}
		// The file has been read once already, so this walk cannot fail.
		_ = eachEntry(file, nil, file.Root, func(at document.Path, _ string) error {
			files[at.String()] = file.Name
			return nil
		})
	}
	return files
}

// Worksheets lays out the entries that the mod does not have at all in a language.
func (t *Translation) Worksheets(code string) (sheets []Worksheet, _ error) {
	sources, err := t.englishFiles()
	if err != nil {
		return nil, err
	}
	written := t.written(code)
	toDo := map[string][]toml.Key{} // by the name of a file, which several layers may have
	for _, source := range sources {
		meta, err := toml.Decode(source.Text, &document.Table{}) // for the order of the keys
		if err != nil {
			return nil, err
		}
		sheet := strings.TrimSuffix(path.Base(source.Name), path.Ext(source.Name))
		for _, key := range meta.Keys() {
			name := strings.Join(key, ".")
			if meta.Type(key...) == "String" && t.english[name] != "" && t.text[code][name] == "" && written[name] == "" {
				toDo[sheet], written[name] = append(toDo[sheet], key), source.Name
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(toDo)) {
		sheets = append(sheets, t.worksheet(code, name, toDo[name]))
	}
	return sheets, nil
}

func (t *Translation) worksheet(code, name string, keys []toml.Key) Worksheet {
	var body strings.Builder
	heading, hasPlural := "", false
	for _, key := range underHeadings(keys) {
		english := t.english[strings.Join(key, ".")]
		hasPlural = hasPlural || strings.Contains(english, pluralMark+",")
		if len(key) > 1 && key[:1].String() != heading {
			heading = key[:1].String()
			fmt.Fprintf(&body, "\n[%s]\n", heading)
		}
		fmt.Fprintf(&body, "\n# %s\n%s = \"\"\n", asComment(english), key[min(1, len(key)-1):])
	}
	head := "# Write each translation between the quotes, keeping what is in {braces}.\n# An entry that is left empty is read in English.\n"
	if hasPlural {
		head += pluralHelp(code)
	}
	return Worksheet{name, len(keys), head + body.String()}
}

// underHeadings brings together the keys that begin alike, as TOML opens a
// heading only once. Keys of one word have no heading, and so come first.
func underHeadings(keys []toml.Key) []toml.Key {
	places := map[string]int{}
	for i, key := range slices.Backward(keys) {
		if len(key) > 1 {
			places[key[0]] = i + 1
		}
	}
	return slices.SortedStableFunc(slices.Values(keys), func(a, b toml.Key) int { return places[a[0]] - places[b[0]] })
}

// asComment shows a text on one line, with the escapes that it needs between quotes.
func asComment(text string) string {
	quoted := toml.Key{text + " "}.String() // the space makes sure of the quotes
	return quoted[1 : len(quoted)-len(` "`)]
}

func pluralHelp(code string) string {
	var forms, uses []string
	samples := formSamples(code)
	for _, name := range formsOf(code) {
		forms = append(forms, name+" {# …}")
		if samples[name] != nil {
			uses = append(uses, fmt.Sprintf("#   %-5s  as for %s\n", name, strings.Join(samples[name], ", ")))
		}
	}
	return fmt.Sprintf("# A plural in this language is {n, plural, %s}, where # is the number:\n%s", strings.Join(forms, " "), strings.Join(uses, ""))
}
