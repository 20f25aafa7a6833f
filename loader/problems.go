package loader

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"linklings/game/world"
	"linklings/mods/document"
)

// Problems lists what the mod gets wrong without failing to load, and the
// editions do not get wrong already.
func (t *Trial) Problems() []error {
	var problems []error
	seen := map[string]bool{}
	for _, content := range t.boots {
		if plain, err := Edition(content.Edition); err == nil {
			for _, old := range plain.Problems() {
				seen[old.Error()] = true
			}
		}
		for _, problem := range slices.Concat(content.Problems(), content.Warnings) {
			if !seen[problem.Error()] {
				seen[problem.Error()], problems = true, append(problems, locate(problem, content.tried()))
			}
		}
	}
	first := t.boots[0]
	if mod := first.Loaded[len(first.Loaded)-1]; mod.ClaimsTranslation() {
		if err := checkTranslation(mod, first.tried()); err != nil {
			problems = append(problems, err)
		}
	}
	return slices.Concat(problems, t.mistranslations(), first.tried().fonts.faults, first.undrawnText())
}

// Problems lists the faults of the content that do not stop it from loading:
// missing pictures and text, lines that overflow in any language, places that
// cannot be reached and species that cannot be had.
func (c *Content) Problems() []error {
	var problems []error
	hasMusic := func(name string) bool { return c.fold.music[name].Path != "" }
	for _, language := range c.Languages() {
		resources := world.Resources{
			Picture: c.Picture, Text: c.Catalogue(language.Code).entry, BreakLine: c.setter(language.Code).BreakLine,
			Music: hasMusic, Scripted: c.Hooks != nil,
		}
		for _, problem := range c.World.Check(resources) {
			problems = append(problems, asRecordFault(problem))
		}
	}
	for _, kind := range []struct{ records, prefix string }{{"moves", "move."}, {"types", "type."}, {"rentals", "rental."}, {"rulesets", "ruleset."}} {
		for _, id := range slices.Sorted(maps.Keys(c.fold.records[kind.records])) {
			if !c.Catalogue(English).Has(kind.prefix + id) {
				problems = append(problems, &recordFault{kind: kind.records, id: id, reason: fmt.Sprintf("there is no text %q", kind.prefix+id)})
			}
		}
	}
	return problems
}

// mistranslations finds entries that translate nothing, or that ask for an
// argument which the game does not give.
func (t *Trial) mistranslations() []error {
	english := wording{}
	for _, content := range t.boots {
		maps.Copy(english, content.fold.text[English])
	}
	var problems []error
	for _, file := range t.boots[0].tried().textFiles {
		if languageOf(file) == English {
			continue
		}
		// The file has been read once already, so this walk cannot fail.
		_ = eachEntry(file, nil, file.Root, func(at document.Path, text string) error {
			original, known := english[at.String()]
			if !known && len(problems) < maxMistranslations {
				problems = append(problems, file.Faultf(at, "%s: unknown key%s", at, document.Suggest(at.String(), maps.Keys(english))))
			}
			for _, name := range arguments(text) {
				if known && !slices.Contains(arguments(original), name) && len(problems) < maxMistranslations {
					problems = append(problems, file.Faultf(at, "%s: the English entry has no {%s}", at, name))
				}
			}
			return nil
		})
	}
	return problems
}

const maxMistranslations = 50

var placeholder = regexp.MustCompile(`\{(?:[^:}]*:)?([^}]*)\}`)

// arguments lists the names of the arguments that an entry uses.
func arguments(text string) []string {
	var names []string
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	return names
}
