//go:build !js

package loader

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"linklings/battle"
	"linklings/game/world"
	"linklings/mods"
	"linklings/mods/document"
)

// Check is Try, and also lists what the mod gets wrong without failing to load,
// and the editions do not get wrong already.
func Check(dataDir string, archive *mods.Archive) (problems []error, _ error) {
	t, err := newTrial(dataDir, archive)
	if err != nil {
		return nil, err
	}
	seen, english := map[string]bool{}, wording{}
	err = t.bootEach(func(content *Content) {
		if plain, err := Edition(content.Edition); err == nil {
			for _, old := range plain.Problems() {
				seen[old.Error()] = true
			}
		}
		for _, problem := range slices.Concat(content.Problems(), content.Warnings, content.tried().mapNotes) {
			if !seen[problem.Error()] {
				seen[problem.Error()], problems = true, append(problems, locate(problem, content.tried()))
			}
		}
		maps.Copy(english, content.fold.text[English])
		if content.Edition == t.editions[len(t.editions)-1] {
			problems = append(problems, content.textProblems(english)...)
		}
	})
	return problems, err
}

// textProblems checks the words and fonts of the mod on trial, given every edition's English.
func (c *Content) textProblems(english wording) (problems []error) {
	if mod := c.Loaded[len(c.Loaded)-1]; mod.ClaimsTranslation() {
		if err := checkTranslation(mod, c.tried()); err != nil {
			problems = append(problems, err)
		}
	}
	return slices.Concat(problems, c.tried().mistranslations(english), c.tried().pluralProblems(), c.tried().fonts.faults, c.undrawnText())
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
	for _, kind := range []struct{ records, prefix string }{{"moves", "move."}, {"types", "type."}, {"conditions", "condition."}, {"rentals", "rental."}, {"rulesets", "ruleset."}} {
		for _, id := range slices.Sorted(maps.Keys(c.fold.records[kind.records])) {
			if !c.Catalogue(English).Has(kind.prefix + id) {
				problems = append(problems, &recordFault{kind: kind.records, id: id, reason: fmt.Sprintf("there is no text %q", kind.prefix+id)})
			}
		}
	}
	return slices.Concat(problems, c.conditionProblems(), c.animationProblems(), c.mannerProblems())
}

// conditionProblems finds the conditions that can never be in force.
func (c *Content) conditionProblems() (problems []error) {
	// Engine 1 leaves the items out, and a mod for both editions is not to blame for that.
	dataset := c.data.battle.dataset()
	if c.Rules.Engine() == 1 && slices.ContainsFunc(dataset.Items, func(i battle.Item) bool { return i.Rules != nil }) {
		return nil
	}
	for _, id := range c.Rules.IdleConditions() {
		problems = append(problems, &recordFault{kind: "conditions", id: id, reason: "no rule starts it"})
	}
	return problems
}

// mistranslations finds entries that translate nothing, or that ask for an
// argument which the game does not give.
func (l *layer) mistranslations(english wording) []error {
	var problems []error
	for _, file := range l.textFiles {
		if languageOf(file) == English {
			continue
		}
		// The file has been read once already, so this walk cannot fail.
		_ = eachEntry(file, nil, file.Root, func(at document.Path, text string) error {
			if isUnfilled(languageOf(file), text) {
				return nil
			}
			original, known := english[at.String()]
			// A language may have flavour text for a record that has none in English.
			_, named := english[strings.TrimPrefix(at.String(), "about.")]
			if !known && (!named || !isFlavour(at.String())) && len(problems) < maxMistranslations {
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
