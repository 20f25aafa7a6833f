//go:build !js

package loader

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"linklings/battle"
	"linklings/game/world"
	"linklings/mods"
	"linklings/mods/document"
)

// Check is Try, and also lists what the mod holds that has no effect or will look wrong.
func Check(dataDir string, archive *mods.Archive) ([]error, error) {
	t, err := newTrial(dataDir, archive)
	if err != nil {
		return nil, err
	}
	held, err := readHoldings(archive)
	if err != nil {
		return nil, err
	}
	var all report
	var unread error
	english := wording{}
	err = t.bootEach(func(content *Content) {
		found, err := content.audit(held)
		unread = cmp.Or(unread, err)
		maps.Copy(english, content.fold.text[English])
		isLast := content.Edition == t.editions[len(t.editions)-1]
		if isLast {
			found.wrong = append(found.wrong, content.textProblems(english)...)
		}
		all.add(found, isLast)
	})
	return all.shown, cmp.Or(err, unread)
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
// missing pictures and text, pictures of the wrong size, lines that overflow in
// any language, places that cannot be reached and species that cannot be had.
func (c *Content) Problems() []error {
	problems, _ := c.problems(func(string) bool { return c.Hooks != nil })
	return problems
}

// problems is told which names a mod's Lua may use. It also gives all that the records use.
func (c *Content) problems(scripted func(name string) bool) (problems []error, _ *demand) {
	d := newDemand(c)
	for _, language := range c.Languages() {
		words, setter := c.Catalogue(language.Code), c.setter(language.Code)
		resources := world.Resources{
			Picture: d.show, Music: d.music, BreakLine: setter.BreakLine, Scripted: scripted,
			Pictures: slices.Values(c.fold.names(kindPictures)), Pieces: maps.Keys(c.fold.music),
			Text: func(key string) (string, bool) {
				d.want(kindText, key)
				return words.entry(key)
			},
		}
		for _, problem := range c.World().Check(resources) {
			problems = append(problems, asRecordFault(problem))
		}
		problems = append(problems, c.nameProblems(resources)...)
	}
	problems = slices.Concat(problems, c.conditionProblems(), d.battle(), c.mannerProblems())
	for _, name := range slices.Sorted(maps.Keys(d.misfits)) {
		problems = append(problems, d.misfits[name])
	}
	return problems, d
}

// nameProblems covers the records that the adventure does not check.
func (c *Content) nameProblems(res world.Resources) (problems []error) {
	for _, kind := range []struct {
		records, prefix string
		width           int
	}{
		{"moves", "move.", world.LabelWidth}, {"types", "type.", world.LabelWidth}, {"conditions", "condition.", world.LabelWidth},
		{"rentals", "rental.", world.NoteWidth}, {"rulesets", "ruleset.", world.NoteWidth},
	} {
		for _, id := range slices.Sorted(maps.Keys(c.fold.records[kind.records])) {
			report := func(format string, args ...any) {
				problems = append(problems, &recordFault{kind: kind.records, id: id, reason: fmt.Sprintf(format, args...)})
			}
			name, named := res.Text(kind.prefix + id)
			if _, rest := res.BreakLine(name, kind.width); !named {
				report("there is no text %q", kind.prefix+id)
			} else if rest != "" {
				report("text %q is wider than its %d pixels", kind.prefix+id, kind.width)
			}
			if isFlavour("about." + kind.prefix + id) {
				res.Text("about." + kind.prefix + id) // which it may do without
			}
		}
	}
	return problems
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
				given := slices.Contains(arguments(original), name) || name == "player" && isGivenPlayer(at.String())
				if known && !given && len(problems) < maxMistranslations {
					problems = append(problems, file.Faultf(at, "%s: the English entry has no {%s}", at, name))
				}
			}
			return nil
		})
	}
	return problems
}

const maxMistranslations = 50
